#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/additive/dense_simplex.hpp"
#include "rankwise/detail/additive/parameter_runs.hpp"
#include "rankwise/detail/tolerances.hpp"

// Under the general model, a run of parameters may put its whole sum on any one of its steps. So a question
// about a pair, or about one alternative against all, is a program with a variable for each run.
namespace rankwise::detail {

/// Rows of features as the number of steps that each has climbed in each run, and the compatible set on the
/// runs' sums. That is taken a little inside its strict rows, so that each of its points is compatible.
class StepTable {
 public:
  /// Null unless the model is the general one, with few enough statements.
  static std::shared_ptr<const StepTable> of(const CompatibleSet& set, const FeatureRows& rows) {
    const AdditiveProblem& problem = set.problem();
    if (!problem.has_marginals() || problem.feature_map().kind() != FeatureMap<>::Kind::stepwise ||
        problem.options().min_margin > 0 || depth * set.margin() < tolerance::clear_gap ||
        !DenseSimplex::suits(problem.rows().count(), 1))
      return nullptr;
    const ParameterRuns runs{problem, irregular_steps(rows)};
    if (!DenseSimplex::suits(problem.rows().count() + 1, runs.count())) return nullptr;
    return std::make_shared<const StepTable>(set, rows, runs);
  }

  StepTable(const CompatibleSet& set, const FeatureRows& rows, const ParameterRuns& runs)
      : climbed_(rows.rows(), runs.count()),
        steps_(runs.count()),
        statements_{runs.merged(set.problem().rows())},
        margin_{depth * set.margin()} {
    for (Index run = 0; run < runs.count(); ++run) {
      steps_[run] = static_cast<double>(runs.size(run));
      climbed_.col(run) = rows.times_part(Vector::Ones(runs.size(run)), runs.first(run));
    }
  }

  Index rows() const { return climbed_.rows(); }
  Index runs() const { return climbed_.cols(); }

  /// The least that U(a) − U(b) can gain from a unit in a run.
  double least_lead(Index a, Index b, Index run) const {
    const double lead = climbed_(a, run) - climbed_(b, run);
    return steps_[run] == 1 ? lead : lead < 0 ? -1 : lead == steps_[run] ? 1 : 0;
  }

  /// What b gains from a unit in a run, on the step that suits a best against all: the last that a climbed.
  double gain_at_best_for(Index a, Index b, Index run) const {
    if (steps_[run] == 1) return climbed_(b, run);
    return climbed_(b, run) >= (climbed_(a, run) > 0 ? climbed_(a, run) : steps_[run]) ? 1 : 0;
  }

  /// The statements' rows come first. There is one further variable, from −2 to 2.
  DenseSimplex program() const {
    List<lp::Bounds> variables(runs(), {0, 2});
    variables.push_back({-2, 2});
    DenseSimplex simplex{variables};
    for (const PreferenceRow& row : statements_) {
      simplex.add_row(row.terms, row.sense == Sense::strict ? lp::at_least(row.value + margin_ * row.scale())
                                                            : row.bounds());
    }
    simplex.add_row(lp::terms_of(Vector::Ones(runs())), lp::exactly(1));
    return simplex;
  }

  struct Floor {
    double on_closure = 0;  ///< No compatible function has a lower objective.
    double slope = 0;       ///< It is above that by this much for each unit of margin on the strict rows.
  };
  Floor floor_of(const DenseSimplex& solved) const {
    double slope = 0;
    for (Index i = 0; i < statements_.count(); ++i) {
      if (solved.dual(i) > 0 && statements_[i].sense == Sense::strict)
        slope += solved.dual(i) * statements_[i].scale();
    }
    return {solved.bound() - margin_ * slope, slope};
  }

 private:
  /// How far inside the strict rows the program lies, as a share of the set's margin.
  static constexpr double depth = 1e-3;

  /// Within a run, each row must be some ones and then zeros.
  static List<bool> irregular_steps(const FeatureRows& rows) {
    List<bool> starts(rows.cols() + 1, false);
    for (Index a = 0; a < rows.rows(); ++a) {
      for (const auto& [first, end, value] : rows.stretches(a)) {
        starts[first] = true;
        if (value != 1) std::fill(starts.begin() + first, starts.begin() + end + 1, true);
      }
    }
    return starts;
  }

  RowMatrix climbed_;
  List<double> steps_;
  List<PreferenceRow> statements_;
  double margin_;
};

/// Finds the least U(a) − U(b) for pair after pair, and keeps the latest useful counter-examples. One for
/// each thread.
class StepPairs {
 public:
  explicit StepPairs(std::shared_ptr<const StepTable> table)
      : table_{std::move(table)}, program_{table_->program()}, leads_(table_->runs()) {}

  struct Least {
    double attained = 0;  ///< By a compatible function.
    StepTable::Floor floor = {-infinity, 0};
  };

  /// It may stop at any value below `low_enough`. Nothing if rounding defeats the program.
  std::optional<Least> least(Index a, Index b, double low_enough) {
    for (Index k = 0; k < kept_.count(); ++k) {
      double gap = 0;
      for (const auto& [run, sum] : kept_[k]) gap += sum * table_->least_lead(a, b, run);
      if (gap >= low_enough) continue;
      std::swap(kept_[k], kept_[k / 2]);
      return Least{gap};
    }
    for (Index run = 0; run < leads_.size(); ++run) leads_[run] = table_->least_lead(a, b, run);
    program_.set_objective(leads_);
    ++programs_;
    if (program_.solve() != DenseSimplex::Status::optimal) return std::nullopt;
    if (program_.objective() < low_enough) {
      if (kept_.count() == most_kept) kept_.pop_back();
      kept_.insert(kept_.begin() + kept_.count() / 2, lp::terms_of(program_.values().head(leads_.size())));
    }
    return Least{program_.objective(), table_->floor_of(program_)};
  }

  std::int64_t programs_solved() const { return programs_; }

 private:
  static constexpr Index most_kept = 256;

  std::shared_ptr<const StepTable> table_;
  DenseSimplex program_;
  Vector leads_;
  List<lp::Terms> kept_;
  std::int64_t programs_ = 0;
};

/// Whether a row can be at least as good as all the `rivals` rows at once. Nothing if that is too close to
/// call. A rival joins the program when a solution first puts it on top.
inline std::optional<bool> can_lead_by_steps(const StepTable& table, Index a, const List<Index>& rivals) {
  const Index lead = table.runs();
  DenseSimplex program = table.program();
  program.set_objective(-Vector::Unit(lead + 1, lead));
  List<bool> has_row(table.rows(), false);
  while (program.solve() == DenseSimplex::Status::optimal) {
    if (table.floor_of(program).on_closure > tolerance::clear_gap) return false;
    const lp::Terms sums = lp::terms_of(program.values().head(lead));
    const auto value_of = [&](Index b) {
      double value = 0;
      for (const auto& [run, sum] : sums) value += sum * table.gain_at_best_for(a, b, run);
      return value;
    };
    Index leader = a;
    double highest = value_of(a) + tolerance::tie;
    for (const Index b : rivals) {
      const double value = value_of(b);
      if (value > highest) leader = b;
      highest = std::max(highest, value);
    }
    if (leader == a) return true;
    if (has_row[leader] || !DenseSimplex::suits(program.rows(), 1)) break;
    has_row[leader] = true;
    Vector row = -Vector::Ones(lead + 1);
    for (Index run = 0; run < lead; ++run)
      row[run] = table.gain_at_best_for(a, a, run) - table.gain_at_best_for(a, leader, run);
    program.add_row(lp::terms_of(row), lp::at_least(0));
  }
  return std::nullopt;
}

}  // namespace rankwise::detail
