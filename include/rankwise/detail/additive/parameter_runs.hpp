#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/additive/problem.hpp"

namespace rankwise::detail {

/// Runs of neighbouring parameters that no statement tells apart, for θ on the simplex. The statements see
/// only each run's sum. Under the general model a run reaches from one value that they mention to the next,
/// so there are few, however long the table is.
class ParameterRuns {
 public:
  /// `starts` marks further parameters that are to begin a run.
  explicit ParameterRuns(const AdditiveProblem& problem, List<bool> starts = {}) {
    const Index parameters = problem.parameters();
    starts.resize(static_cast<std::size_t>(parameters) + 1);
    for (Index j = 0; j < problem.feature_map().criteria(); ++j)
      starts[problem.feature_map().first_parameter(j)] = true;
    for (const PreferenceRow& row : problem.rows()) mark_changes(row.terms, starts);
    for (Index k = 0; k < parameters; ++k) {
      if (starts[k]) first_.push_back(k);
      run_of_.push_back(first_.count() - 1);
    }
    first_.push_back(parameters);
  }

  /// Whether a problem has runs, and so many parameters that dense algebra on all of them would be felt.
  static bool pay_for(const AdditiveProblem& problem) {
    constexpr Index few_parameters = 200;
    return problem.has_marginals() && problem.feature_map().kind() == FeatureMap<>::Kind::stepwise &&
           problem.parameters() > few_parameters;
  }

  Index count() const { return first_.count() - 1; }
  Index first(Index run) const { return first_[run]; }
  Index size(Index run) const { return first_[run + 1] - first_[run]; }

  /// The problem's rows on the runs' sums.
  List<PreferenceRow> merged(const List<PreferenceRow>& rows) const {
    List<PreferenceRow> shorter;
    for (const PreferenceRow& row : rows) {
      lp::Terms terms;
      for (const auto& [k, coefficient] : row.terms) {
        if (first_[run_of_[k]] == k) terms.push_back({run_of_[k], coefficient});
      }
      shorter.push_back({std::move(terms), row.sense, row.value, row.statement});
    }
    return shorter;
  }

  /// The θ that shares each run's sum evenly.
  Vector spread(const Vector& sums) const {
    Vector theta(run_of_.count());
    for (Index k = 0; k < theta.size(); ++k)
      theta[k] = sums[run_of_[k]] / static_cast<double>(size(run_of_[k]));
    return theta;
  }

 private:
  static void mark_changes(const lp::Terms& terms, List<bool>& starts) {
    for (Index t = 0; t < terms.count(); ++t) {
      const auto [k, coefficient] = terms[t];
      if (t == 0 || terms[t - 1] != lp::Term{k - 1, coefficient}) starts[k] = true;
      if (t + 1 == terms.count() || terms[t + 1] != lp::Term{k + 1, coefficient}) starts[k + 1] = true;
    }
  }

  List<Index> first_;
  List<Index> run_of_;
};

}  // namespace rankwise::detail
