#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/repair.hpp"
#include "rankwise/additive/sorting.hpp"
#include "rankwise/detail/additive/class_explanation.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

inline void add_exact_classes(const ClassRegion& classes, const SortingOptions& options, const Watch& whole,
                              Sorting& found) {
  constexpr Index most_labels_to_repair = 200;
  Watch watch{whole.remaining(0.5)};
  found.conflict = classes.conflict(watch);
  if (!found.conflict) {
    found.exact = ClassSearch{classes, watch}.run();
    return;
  }
  const SortingProblem& problem = classes.sorting();
  const bool has_labels = problem.has_doubtful_statements();
  if (has_labels && problem.examples().count() > most_labels_to_repair) return;
  // Labels are expected to conflict, so they get one repair and a short search.
  constexpr std::int64_t work_for_labels = 200;
  RepairOptions repairing{.most = has_labels ? 1 : options.repairs, .control = watch.remaining()};
  if (has_labels) repairing.work_limit = work_for_labels;
  found.repairs = repairs_within(classes.problem(), classes.of_model(),
                                 classes.bundles(problem.statements().count()), repairing);
}

/// If what was to be true conflicts, the odds allow for errors in it.
inline void add_class_odds(const SortingProblem& problem, const SortingOptions& options, const Watch& watch,
                           Sorting& found) {
  const double part = options.utadis || !options.explained.empty() ? 0.6 : 1;
  for (const bool estimates : {false, true}) {
    try {
      found.odds = class_odds(estimates ? problem.with_errors_estimated() : problem, options.odds,
                              watch.remaining(part));
      if (!found.odds)
        found.stopped = watch.seconds_left() < infinity ? Stopped::time_limit : Stopped::work_limit;
      return;
    } catch (const InconsistentStatements& error) {
      const auto is_certain = [&](Index i) { return problem.statements()[i].certain; };
      if (std::ranges::all_of(error.conflict().statements, is_certain)) throw;
      if (!found.inconsistent) found.conflict = error.conflict();
      found.inconsistent = true;
    }
  }
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE PossibleClasses possible_classes(const SortingProblem& problem, const Control& control) {
  Watch watch{control};
  const std::optional<AdditiveProblem> functions = problem.exact_problem();
  if (!functions) detail::refuse("the labels cut the general model too often for exact classes");
  const detail::ClassRegion classes{problem, *functions};
  if (auto conflict = classes.conflict(watch)) throw InconsistentStatements{std::move(*conflict)};
  return detail::ClassSearch{classes, watch}.run();
}

RANKWISE_INLINE Sorting sort_into_classes(const SortingProblem& problem, const SortingOptions& options) {
  if (options.repairs < 1)
    detail::refuse("the number of repairs to list must be at least 1, not ", options.repairs);
  List<Index> explained;
  for (const std::string& name : options.explained)
    explained.push_back(problem.table().alternatives().index_of(name));
  Watch watch{options.control};
  const std::optional<AdditiveProblem> functions = options.exact ? problem.exact_problem() : std::nullopt;
  std::optional<detail::ClassRegion> classes;
  if (functions) classes.emplace(problem, *functions);

  Sorting found{.table = problem.table(),
                .statements = problem.statements(),
                .classes = problem.classes().labels(),
                .model = problem.model_name(),
                .examples = problem.examples().count(),
                .exact_out_of_reach = options.exact && !functions};
  if (classes) detail::add_exact_classes(*classes, options, watch, found);
  detail::add_class_odds(problem, options, watch, found);
  if (options.utadis) found.utadis = utadis(problem, *options.utadis, watch.remaining());
  if (!found.odds) return found;
  for (const Index a : explained) {
    ClassExplanation& why = found.explanations.emplace_back(
        detail::explain_by_mean(problem, *found.odds, a, !problem.scores_depend_on_all_rows()));
    if (!found.exact || !classes) continue;
    detail::add_class_reasons(*classes, detail::ClassBounds{*classes}, *found.exact, why, watch);
    detail::add_sure_lifts(*classes, why, watch);
  }
  return found;
}

}  // namespace rankwise
