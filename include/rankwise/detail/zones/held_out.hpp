#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/detail/zones/box_merit.hpp"
#include "rankwise/zones/score.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise::detail::zoning {

/// What one search found: a place for each aim, of which the first is region 1, then one for each further
/// region.
using Found = List<std::optional<Candidate>>;

/// What the boxes in one place hold of the records that their searches did not see.
struct Trial {
  Moments inside, all;
  Moments fresh_inside, fresh;  ///< Without the records of earlier regions.
  Index found_again = 0;        ///< The folds with a region that overlaps this one by half their union.

  /// Whether the zone beats the rest by a chi-squared statistic of `bar` or more.
  bool holds_up(bool is_share, double bar) const {
    const double rest = fresh.count - fresh_inside.count;
    if (fresh_inside.count == 0 || rest == 0 || fresh_inside.mean() <= fresh.mean()) return false;
    if (!is_share) {
      const double variance = std::max(fresh.variance(), fresh_inside.variance());
      const double lead = fresh_inside.mean() - fresh.mean();
      return lead * lead * fresh_inside.count * fresh.count / (rest * variance) >= bar;
    }
    const auto fit = [](double good, double count) {
      const auto term = [&](double part) { return part > 0 ? part * std::log(part / count) : 0; };
      return 2 * (term(good) + term(count - good));
    };
    return fit(fresh_inside.sum, fresh_inside.count) + fit(fresh.sum - fresh_inside.sum, rest) -
               fit(fresh.sum, fresh.count) >=
           bar;
  }
};

inline void try_on(const RecordSet& unseen, const SearchSpace& space, const Found& found, Index aims,
                   List<Trial>& trials) {
  const Moments all{unseen, space.gains};
  RecordSet left = unseen;
  for (Index place = 0; place < found.count(); ++place) {
    const auto& box = found[place];
    if (!box) continue;
    const bool is_region = place == 0 || place >= aims;
    RecordSet inside = unseen.within(space.inputs, box->spans);
    Trial& trial = trials[place];
    trial.all += all;
    trial.inside += {inside, space.gains};
    trial.fresh += is_region ? Moments{left, space.gains} : all;
    if (is_region) inside.keep_only(left);
    trial.fresh_inside += {inside, space.gains};
    if (is_region) left.remove(inside);
  }
}

/// The records that each fold holds out. For a share, the good ones are dealt evenly.
inline List<RecordSet> held_out_folds(const ZoneScore& score, const ZoneOptions& options, Index& held_out) {
  constexpr Index enough_held_out = 2000;
  const Index records = score.values.count();
  const Index folds = std::min<Index>(options.folds, records);
  List<RecordSet> sets(std::min(folds, ceil_div(enough_held_out * folds, records)), RecordSet{records});
  if (sets.empty()) return sets;
  RandomStream random{options.seed, 1000};
  List<List<Index>> decks(2);
  for (Index i = 0; i < records; ++i) {
    List<Index>& deck = decks[score.is_share && score.values[i] == 1 ? 1 : 0];
    if (deck.empty()) random.shuffle(deck = indices(folds));
    if (deck.back() < sets.count()) {
      sets[deck.back()].insert(i);
      ++held_out;
    }
    deck.pop_back();
  }
  return sets;
}

/// Regions of about equal merit can come in any order, so those of a fold move to the places of their likes.
inline void align_regions(const Found& reported, Found& fold, const Binned& inputs, const RecordSet& records,
                          Index aims, List<Trial>& trials) {
  const auto next_region = [&](Index place) { return place == 0 ? aims : place + 1; };
  for (Index place = 0; place < reported.count(); place = next_region(place)) {
    const auto& box = reported[place];
    if (!box || aims == reported.count()) return;
    const RecordSet inside = records.within(inputs, box->spans);
    for (Index other = place; other < fold.count(); other = next_region(other)) {
      const auto& like = fold[other];
      if (!like) continue;
      const Index shared = inside.within(inputs, like->spans).count();
      if (3 * shared < inside.count() + records.within(inputs, like->spans).count()) continue;
      std::swap(fold[place], fold[other]);
      ++trials[place].found_again;
      break;
    }
  }
}

}  // namespace rankwise::detail::zoning
