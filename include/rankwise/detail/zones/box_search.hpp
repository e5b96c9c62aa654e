#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/zones/box_climber.hpp"

namespace rankwise::detail::zoning {

/// Looks for the best box for each of some aims, by climbing from many starts. Every summit is offered to
/// every aim, so neighbours on the trade-off help each other.
class BoxSearch {
 public:
  BoxSearch(const SearchSpace& space, const RecordSet& searched, Index fewest, List<Aim> aims,
            RandomStream& random, Watch& watch)
      : space_{space},
        moments_{searched, space.gains},
        fewest_{fewest},
        climber_{space, searched},
        aims_{std::move(aims)},
        best_(aims_.count(), Candidate{{}, {moments_.count, moments_.sum}}),
        order_{indices(space.inputs.count())},
        random_{random},
        watch_{watch} {
    members_.resize(static_cast<std::size_t>(searched.list(members_)));
    // The order of the columns then has no say in the result.
    std::ranges::sort(order_, {},
                      [&](Index j) -> const std::string& { return space.inputs[j].column->name; });
    // Few records make a rugged landscape, but also cheap climbs.
    const double cells = moments_.count * static_cast<double>(order_.count());
    kicks_ =
        static_cast<Index>(std::ceil(space.effort * std::clamp(cells_for_one_kick / cells, 1.0, most_kicks)));
  }

  /// For each aim, the best box found, if any meets it.
  List<std::optional<Candidate>> run() {
    if (moments_.count > static_cast<double>(fewest_) && moments_.variance() > tolerance::tie) {
      for (aim_ = 0; aim_ < aims_.count(); ++aim_) pursue();
      for (aim_ = 0; aim_ < aims_.count(); ++aim_) {
        if (merit(aims_[aim_]).of(best_[aim_]) > 0) climb(best_[aim_].spans, aims_[aim_]);
      }
    }
    List<std::optional<Candidate>> found(aims_.count());
    for (Index a = 0; a < aims_.count(); ++a) {
      if (!best_[a].spans.empty() && merit(aims_[a]).of(best_[a]) > 0) found[a] = best_[a];
    }
    return found;
  }

 private:
  static constexpr double cells_for_one_kick = 2e5;
  static constexpr double most_kicks = 30;
  static constexpr double kick_size = 0.08;         ///< A standard deviation, as a share of an input's bins.
  static constexpr double start_reach = 0.25;       ///< On each side of a record, as such a share.
  static constexpr double density_in_reach = 0.05;  ///< Above the best that was found.
  static constexpr double shrinking = 0.6;          ///< Of the support, at each step.
  static constexpr double few_records = 30;
  static constexpr int records_compared = 30;

  Merit merit(Aim aim) const { return {space_, moments_, fewest_, aim}; }

  Candidate climb(List<Span> start, Aim aim) {
    if (!watch_.keep_going("searching for zones", share(aim_, aims_.count()))) return {};
    random_.shuffle(order_);
    Candidate summit = climber_.climb(std::move(start), merit(aim), order_);
    for (Index a = 0; a < aims_.count(); ++a) {
      const Merit judge = merit(aims_[a]);
      if (judge.of(summit) > judge.of(best_[a])) best_[a] = summit;
    }
    densest_ = std::max(densest_, summit.totals.sum / std::max(summit.totals.count, merit({}).fewest()));
    return summit;
  }

  void pursue() {
    const Aim aim = aims_[aim_];
    if (aim.kind == Aim::contrast) {
      climb({}, aim);
      for (Index start = 0; start < 4 + kicks_ / 2; ++start) climb(around(promising_record()), aim);
      return;
    }
    if (aim.kind == Aim::support) shrink_patiently(aim);
    climb(best_[aim_].spans, aim);
    for (Index kick = 0; kick < kicks_; ++kick) {
      if (aim.kind == Aim::density && aim_ > 0 && densest_ < aim.level - density_in_reach)
        return;  // Out of reach.
      climb(climb(kicked(best_[aim_].spans), softened(aim)).spans, aim);
    }
  }

  /// A box that shrinks in small steps keeps all its inputs in balance.
  void shrink_patiently(Aim aim) {
    Candidate box = best_[aim_];
    for (double level = shrinking * box.totals.count / moments_.count; level > aim.level;
         level *= shrinking) {
      box = climb(box.spans, {Aim::support, level});
    }
    climb(box.spans, aim);
    if (merit(aim).fewest() > few_records) return;
    // So small a zone may sit on a narrow peak that no wider box leads to.
    const Index top = *std::ranges::max_element(members_, {}, [&](Index i) { return space_.gains[i]; });
    List<Span> point;
    for (const Index j : order_) add_span(point, j, top, 0);
    climb(point, aim);
  }

  /// A hard bound blocks every trade between two inputs, so a climb first goes by a nearby aim.
  Aim softened(Aim aim) {
    if (aim.kind == Aim::support) return {aim.kind, aim.level * std::exp(random_.uniform(-0.5, 0.7))};
    if (random_.below(2) == 0) return {Aim::surplus, aim.level * random_.uniform(0.3, 0.9)};
    return {aim.kind, std::min(1.0, aim.level + random_.uniform(-0.15, 0.1))};
  }

  List<Span> kicked(List<Span> spans) {
    if (spans.empty() || random_.below(6) == 0) return around(promising_record());
    for (Index left = 1 + random_.below(2); left > 0; --left) {
      if (spans.empty()) break;
      const auto span = spans.begin() + random_.below(spans.count());
      const Index bins = space_.inputs[span->input].count();
      Index& side =
          span->low == 0 || (span->high + 1 < bins && random_.below(2) == 0) ? span->high : span->low;
      side += std::lround(kick_size * random_.normal() * static_cast<double>(bins));
      const bool is_valid = span->levels.empty() && span->low >= 0 && span->low <= span->high &&
                            span->high < bins && span->high - span->low + 1 < bins;
      if (!is_valid || !climber_.is_wide_enough(*span) || random_.below(4) == 0) spans.erase(span);
    }
    return spans;
  }

  Index promising_record() {
    Index best = members_[random_.below(members_.count())];
    for (int draw = 0; draw < records_compared; ++draw) {
      const Index other = members_[random_.below(members_.count())];
      if (space_.gains[other] > space_.gains[best]) best = other;
    }
    return best;
  }

  /// Limits a few inputs to the neighbourhood of a record.
  List<Span> around(Index record) {
    random_.shuffle(order_);
    List<Span> spans;
    for (Index k = 0; k < std::min<Index>(3, order_.count()); ++k)
      add_span(spans, order_[k], record, start_reach);
    return spans;
  }

  void add_span(List<Span>& spans, Index j, Index record, double reach) const {
    const BinnedInput& input = space_.inputs[j];
    const Index bin = input.bins[record];
    const auto bins = static_cast<Index>(reach * static_cast<double>(input.count()));
    Span span{j, std::max<Index>(0, bin - bins), std::min(input.count() - 1, bin + bins)};
    if (input.column->is_categorical()) {
      span.levels = List<char>(input.count());
      span.levels[bin] = 1;
    }
    const auto is_whole = [&] { return span.high - span.low + 1 == input.count(); };
    while (span.levels.empty() && !is_whole() && !climber_.is_wide_enough(span)) {
      span = {j, std::max<Index>(0, span.low - 1), std::min(input.count() - 1, span.high + 1)};
    }
    if (!is_whole()) spans.push_back(std::move(span));
  }

  const SearchSpace& space_;
  Moments moments_;
  Index fewest_;  ///< Records in a box.
  BoxClimber climber_;
  List<Aim> aims_;
  List<Candidate> best_;
  List<Index> order_;
  List<std::uint32_t> members_;
  RandomStream& random_;
  Watch& watch_;
  Index aim_ = 0;  ///< The one being pursued.
  Index kicks_ = 1;
  double densest_ = 0;
};

}  // namespace rankwise::detail::zoning
