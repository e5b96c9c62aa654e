#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/groups.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/detail/additive/both_controls.hpp"
#include "rankwise/detail/additive/part_draws.hpp"
#include "rankwise/detail/additive/starting_function.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/ranking/rank_tally_error.hpp"

namespace rankwise::detail {

/// A group's view. That of the whole table has already found the ends of its cells.
inline View view_of_group(const View& whole, Index group) {
  const AdditiveProblem& problem = whole.set().problem();
  const auto is_bounded = [&](Index a) { return whole.has_floor(a) && whole.has_ceiling(a); };
  if (!whole.is_uncertain() || !std::ranges::all_of(indices(whole.count()), is_bounded))
    return View{whole.set(), {problem.table().tree().names()[group]}};
  const Vector is_inside = problem.full_value_row(group);
  const auto inside = [&](const RowMatrix& rows) -> RowMatrix { return rows * is_inside.asDiagonal(); };
  return {whole.set(), whole.labels(), inside(whole.expected()), inside(whole.least()),
          inside(whole.greatest())};
}

/// Counts the ranks of some groups over one run of draws.
class GroupTallies {
 public:
  GroupTallies(const Labels& names, Index groups, const TallyOptions& options) : count_{names.count()} {
    for (Index g = 0; g < groups; ++g) {
      tallies_.emplace_back(names, options);
      errors_.emplace_back(chain_groups);
    }
  }

  double nanoseconds() const {
    return tallies_[0].counting_nanoseconds() * static_cast<double>(tallies_.count());
  }
  Index draws() const { return tallies_[0].draws(); }

  double half_width() const {
    return std::ranges::max_element(errors_, {}, &RankTallyError::half_width)->half_width();
  }

  /// Draws until the precision or the fixed count is reached, and returns what stopped it before that.
  Stopped count(PartDraws& source, double precision, int threads) {
    constexpr Index first_aim = 8 * chain_count;
    Index wanted = source.fixed_count().value_or(first_aim);
    while (source.rounds().done(draws()) < wanted) {
      const Index slots = source.run(
          draws(), wanted, [](auto&&...) {}, [&](PartDraws::Drawn& drawn) { stage(drawn); });
      if (slots == 0) return source.rounds().reason();
      const int useful = threads_worth_starting(threads, nanoseconds() * static_cast<double>(slots * lanes));
      parallel_for(tallies_.count(), useful, [&](Index g) {
        tallies_[g].commit(slots);
        errors_[g].observe(tallies_[g], slots, true);
      });
      if (source.rounds().done(draws()) < wanted) continue;
      if (!source.is_sound()) return source.rounds().reason();
      if (source.fixed_count() || half_width() <= precision) break;
      wanted = next_aim(precision);
      if (wanted <= draws()) return Stopped::work_limit;
    }
    return Stopped::no;
  }

  RankAcceptability finish(Index g) { return std::move(tallies_[g]).finish().first; }

 private:
  void stage(PartDraws::Drawn& drawn) {
    // Beside this, values are rounded to 3e-11, so that those which are equal on paper tie.
    constexpr double coarsening = 0x1p17;
    for (Lanes<double>& values : drawn.values) {
      for (double& value : values.lane) value += coarsening;
    }
    for (Index g = 0; g < tallies_.count(); ++g)
      tallies_[g].stage(drawn.slot, &drawn.values[g * count_], drawn.kept, drawn.scratch);
  }

  /// The first estimates of the error run high, so the count at most doubles.
  Index next_aim(double precision) const {
    double needed = 0;
    for (const RankTallyError& error : errors_) needed = std::max(needed, error.draws_needed(precision));
    const auto aim = static_cast<Index>(std::min(needed, 2 * static_cast<double>(draws())));
    return std::min(chain_count * ceil_div(std::max(aim, draws() + 1), chain_count), limits::samples);
  }

  Index count_;
  List<RankTally> tallies_;
  List<RankTallyError> errors_;
};

/// A tally holds a round of ranks, so a great many groups are counted in several runs with one seed.
inline void add_group_odds(const CompatibleSet& set, const SmaaOptions& options, GroupResults& found) {
  constexpr Index most_probabilities = 10'000'000;
  constexpr Index most_rows_at_once = 6'000;
  const Table& table = set.problem().table();
  const List<Index> groups = table.tree().groups();
  Labels names;
  for (const Index a : rows_among(table, options.among)) names.push_back(table.alternatives()[a]);
  const Index ranks =
      options.ranks.value_or(std::max<Index>(1, most_probabilities / (groups.count() * names.count())));
  const Index batch = std::max<Index>(1, most_rows_at_once / names.count());
  Watch watch{options.control};
  for (Index first = 0; first < groups.count(); first += batch) {
    List<List<Index>> parts;
    for (Index g = first; g < std::min(first + batch, groups.count()); ++g)
      parts.push_back(support_of(set.problem().full_value_row(groups[g])));
    GroupTallies tallies{names, parts.count(), {ranks, false, options.indifference, options.simd}};
    PartDraws source{set, options, parts, tallies.nanoseconds(), watch};
    const Stopped stopped = tallies.count(source, options.precision, watch.threads());
    if (stopped != Stopped::no) found.stopped = stopped;
    if (tallies.draws() == 0) return;
    const bool is_exact = set.dimension() == 0 && !table.has_distributions();
    found.max_error = std::max(found.max_error, !source.is_sound() ? 1 : is_exact ? 0 : tallies.half_width());
    found.samples = std::max(found.samples, tallies.draws());
    for (Index g = 0; g < parts.count(); ++g) found.groups[first + g].rank_acceptability = tallies.finish(g);
  }
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE GroupResults group_results(const CompatibleSet& set, const Vector& theta,
                                           const GroupOptions& options) {
  options.smaa.validate();
  const Watch watch{options.control};
  const AdditiveProblem& problem = set.problem();
  const List<Index> groups = problem.table().tree().groups();
  GroupResults found{detail::group_scores(problem, theta)};
  if (groups.empty()) return found;
  if (options.odds) {
    SmaaOptions sampling = options.smaa;
    sampling.control =
        detail::both_controls(watch.remaining(options.relations ? 0.5 : 1), options.smaa.control);
    detail::add_group_odds(set, sampling, found);
  }
  if (!options.relations) return found;
  const View whole{set};
  Watch comparing{watch.remaining()};
  for (Index g = 0; g < groups.count(); ++g) {
    if (!comparing.keep_going("groups", detail::share(g, groups.count()))) {
      found.stopped = comparing.stopped();
      break;
    }
    RobustRelations robust =
        robust_relations(detail::view_of_group(whole, groups[g]), {comparing.remaining()});
    if (robust.stopped != Stopped::no) found.stopped = robust.stopped;
    found.groups[g].robust = std::move(robust);
  }
  return found;
}

}  // namespace rankwise
