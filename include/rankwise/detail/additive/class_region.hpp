#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/sorting_problem.hpp"
#include "rankwise/core/conflict.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/additive/piece_search.hpp"

namespace rankwise::detail {

/// Rows on θ and the thresholds, which are the variables after it. Both problems must outlive it.
class ClassRegion {
 public:
  ClassRegion(const SortingProblem& sorting, const AdditiveProblem& problem)
      : sorting_{sorting}, problem_{problem} {
    // Net flows are the only scores below 0.
    if (problem.features().minCoeff() < -rounding_tolerance) values_.low = -1;
  }

  const SortingProblem& sorting() const { return sorting_; }
  const AdditiveProblem& problem() const { return problem_; }
  Index classes() const { return sorting_.classes().count(); }
  /// The variable at which class h begins, for h from 1.
  Index threshold(Index h) const { return problem_.parameters() + h - 1; }
  Index variables() const { return threshold(classes()); }

  /// Features whose value reaches class h.
  PreferenceRow reaches(const Vector& features, Index h, Index statement = PreferenceRow::structural) const {
    PreferenceRow row{lp::terms_of(features), Sense::weak, 0, statement};
    row.terms.push_back({threshold(h), -1});
    return row;
  }

  /// That a value between those of two rows of features lies in the classes from `worst` to `best`.
  Rows within(const Vector& least, const Vector& greatest, Index worst, Index best,
              Index statement = PreferenceRow::structural) const {
    Rows rows;
    if (worst > 0) rows.push_back(reaches(greatest, worst, statement));
    if (best + 1 < classes()) rows.push_back(reaches(least, best + 1, statement).negated());
    return rows;
  }

  Rows rows_of(const ClassExample& example) const {
    const Vector features = problem_.features().row(example.alternative);
    return within(features, features, example.worst, example.best, example.statement);
  }

  /// The thresholds ascend strictly within the scale of values.
  Rows order() const {
    Rows rows{{{{threshold(1), 1}}, Sense::strict, values_.low}};
    for (Index h = 2; h < classes(); ++h)
      rows.push_back({{{threshold(h), 1}, {threshold(h - 1), -1}}, Sense::strict});
    rows.push_back({{{threshold(classes() - 1), -1}}, Sense::strict, -values_.high});
    return rows;
  }

  /// What the model allows before any statement.
  Region of_model() const { return with_thresholds(Region::of_model(problem_)); }

  /// What the problem's statements allow, ranks aside, with the examples for which takes(example) holds.
  template <class Takes>
  Region with_examples(const Takes& takes) const {
    Region region = with_thresholds(Region::of_statements(problem_));
    for (const ClassExample& example : sorting_.examples()) {
      if (!takes(example)) continue;
      for (PreferenceRow& row : rows_of(example)) region.rows.push_back(std::move(row));
    }
    return region;
  }

  Region with_all_examples() const {
    return with_examples([](const ClassExample&) { return true; });
  }
  Region with_true_examples() const {
    return with_examples(
        [&](const ClassExample& example) { return !sorting_.is_doubtful(example.statement); });
  }

  /// The rows of each statement, with the examples only of those before `end`.
  List<Rows> bundles(Index end) const {
    List<Rows> all = rows_by_statement(problem_);
    for (const ClassExample& example : sorting_.examples()) {
      if (example.statement >= end) continue;
      for (PreferenceRow& row : rows_of(example)) all[example.statement].push_back(std::move(row));
    }
    return all;
  }

  /// A point of the region that meets the rank requirements too.
  std::optional<Vector> point_in(Region region) const {
    if (problem_.rank_rows().empty()) return RowProbe{region, {}}.check({}).point;
    Watch unlimited{{}};
    auto [piece, proved] = PieceSearch{problem_, std::move(region)}.find({}, unlimited);
    return piece ? std::optional{std::move(piece->theta)} : std::nullopt;
  }

  /// A minimal conflict, if there is one. Many noisy labels hold one early, so ever longer beginnings are
  /// tried.
  std::optional<Conflict> conflict(Watch& watch) const {
    constexpr Index shortest = 50;
    const Index count = sorting_.statements().count();
    for (Index end = shortest;; end *= 2) {
      if (!point_in(with_examples([&](const ClassExample& example) { return example.statement < end; }))) {
        auto members = minimal_obstacle(problem_, of_model(), bundles(end), watch);
        if (members && members->empty())
          refuse("min_margin = ", problem_.options().min_margin, " leaves no room for ", classes(),
                 " classes");
        if (members) return Conflict{{std::move(*members), sorting_.statements()}, watch.stopped()};
      }
      if (end >= count) return std::nullopt;
    }
  }

 private:
  Region with_thresholds(Region region) const {
    for (Index h = 1; h < classes(); ++h) region.base.add_variable({values_.low, values_.high});
    for (PreferenceRow& row : order()) region.rows.push_back(std::move(row));
    return region;
  }

  const SortingProblem& sorting_;
  const AdditiveProblem& problem_;
  Interval values_{0, 1};
};

}  // namespace rankwise::detail
