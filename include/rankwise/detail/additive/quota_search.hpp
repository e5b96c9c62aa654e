#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/dense_simplex.hpp"
#include "rankwise/detail/additive/selection_problem.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/work_budget.hpp"

namespace rankwise::detail {

/// Solves a SelectionProblem by cutting its region in two along one option after another: the option holds on
/// one side, and is given up on the other. A part is dropped once it is empty or has given up too many. In a
/// few dimensions there are few parts, and each costs a pivot or two. In many it gives up, and the MIP of
/// Selector takes over. The problem must outlive it.
class QuotaSearch {
 public:
  /// Nothing unless the problem is small and on the simplex, each option is one inequality, and no quota has
  /// a guard.
  static std::optional<QuotaSearch> of(const SelectionProblem& problem) {
    const auto is_simple = [](const SelectionProblem::Option& option) {
      return option.rows.count() == 1 && option.rows[0].sense != Sense::equal;
    };
    const auto has_guard = [](const SelectionProblem::Quota& quota) { return quota.guard.has_value(); };
    const Region& region = problem.region;
    if (!problem.is_on_simplex || region.min_margin > 0 || !std::ranges::all_of(problem.options, is_simple) ||
        std::ranges::any_of(problem.quotas, has_guard) ||
        !DenseSimplex::suits(region.rows.count() + 1, region.base.variables().count()))
      return std::nullopt;
    std::optional<DenseSimplex> root = DenseSimplex::of(region.base, {{-1, 1}});
    if (!root) return std::nullopt;
    return QuotaSearch{problem, std::move(*root)};
  }

  struct Outcome {
    std::optional<Selection> best;
    bool is_complete = false;  ///< Whether it is proved that none is worth more.
    std::int64_t parts = 0;
  };

  /// Adds a weak row that every selection is known to meet. It drops parts sooner.
  void learn(const PreferenceRow& row) { learned_.push_back(cut_of(row)); }

  /// The best selection under which the `extra` rows hold too. `start` is one to beat.
  Outcome run(const Rows& extra, WorkBudget& budget, std::optional<Selection> start = {}) {
    outcome_ = {std::move(start), true};
    budget_ = &budget;
    is_open_.assign(problem_->options.size(), true);
    spare_.clear();
    for (const SelectionProblem::Quota& quota : problem_->quotas)
      spare_.push_back(quota.options.count() - quota.at_least);
    worth_left_ = 0;
    for (const SelectionProblem::Option& option : problem_->options) worth_left_ += option.worth;
    programs_[1] = programs_[0];
    for (const PreferenceRow& row : extra) impose(cut_of(row), programs_[1]);
    budget.spend(1);
    explore(1);
    return std::move(outcome_);
  }

 private:
  /// This many parts count as one program of the budget.
  static constexpr std::int64_t parts_in_a_program = 32;

  /// With more variables than this, parts multiply so fast that only a short try pays.
  static constexpr Index few_variables = 12;
  static constexpr std::int64_t most_parts_if_few = 50'000;
  static constexpr std::int64_t most_parts_otherwise = 300;

  /// A row at scale 1. A strict one must hold by the margin, which is the last variable.
  struct Cut {
    lp::Terms terms;
    lp::Bounds bounds;
  };

  QuotaSearch(const SelectionProblem& problem, DenseSimplex root)
      : problem_{&problem},
        variables_{problem.region.base.variables().count()},
        rows_{Matrix::Zero(problem.options.count(), variables_)},
        values_(problem.options.count()),
        quotas_of_(problem.options.count()) {
    for (Index k = 0; k < problem.options.count(); ++k) {
      const PreferenceRow& row = problem.options[k].rows[0];
      PreferenceRow opposite = row.negated();
      opposite.sense = Sense::weak;  // The two sides overlap, so that nothing falls between them.
      held_.push_back(cut_of(row));
      given_up_.push_back(cut_of(opposite));
      const double scale = row.scale();
      for (const auto& [j, coefficient] : row.terms) rows_(k, j) += coefficient / scale;
      values_[k] =
          row.value / scale + (row.sense == Sense::strict ? tolerance::clear_gap : -tolerance::drift);
    }
    for (Index q = 0; q < problem.quotas.count(); ++q) {
      for (const Index k : problem.quotas[q].options) quotas_of_[k].push_back(q);
    }
    for (const PreferenceRow& row : problem.region.rows) impose(cut_of(row), root);
    root.set_objective(-Vector::Unit(variables_ + 1, variables_));
    root.solve();
    programs_.assign(2, root);
  }

  Cut cut_of(PreferenceRow row) const {
    const double scale = row.scale();
    for (lp::Term& term : row.terms) term.coefficient /= scale;
    row.value /= scale;
    if (row.sense == Sense::strict) row.terms.push_back({variables_, -1});
    const lp::Bounds bounds = row.bounds();
    return {std::move(row.terms), bounds};
  }

  static void impose(const Cut& cut, DenseSimplex& program) { program.add_row(cut.terms, cut.bounds); }

  Index worth_needed() const { return outcome_.best ? outcome_.best->worth + 1 : problem_->least_worth; }

  bool can_succeed() const {
    return worth_left_ >= worth_needed() &&
           std::ranges::none_of(spare_, [](Index spare) { return spare < 0; });
  }

  bool may_go_on() {
    if (++outcome_.parts % parts_in_a_program == 0) {
      budget_->spend(1);
      const std::int64_t most = variables_ <= few_variables ? most_parts_if_few : most_parts_otherwise;
      if (outcome_.parts > most || !budget_->keep_going()) outcome_.is_complete = false;
    }
    return outcome_.is_complete;
  }

  void give_up(Index option, Index times) {
    worth_left_ -= times * problem_->options[option].worth;
    for (const Index q : quotas_of_[option]) spare_[q] -= times;
  }

  /// Offers the part's point as a selection. Returns the open option that fails by most there, among those
  /// that keep the point from being the best of the part.
  std::optional<Index> judge(const DenseSimplex& program) {
    point_ = program.values().head(variables_);
    slacks_ = -values_;
    for (Index j = 0; j < variables_; ++j) {
      if (point_[j] != 0) slacks_ += point_[j] * rows_.col(j);
    }
    Index worth = 0;
    for (Index k = 0; k < slacks_.size(); ++k) {
      if (slacks_[k] >= 0) worth += problem_->options[k].worth;
    }
    std::optional<Index> worst;
    const auto consider = [&](Index k) {
      if (is_open_[k] && slacks_[k] < (worst ? slacks_[*worst] : 0)) worst = k;
    };
    bool meets_quotas = true;
    for (const SelectionProblem::Quota& quota : problem_->quotas) {
      if (std::ranges::count_if(quota.options, [&](Index k) { return slacks_[k] >= 0; }) >= quota.at_least)
        continue;
      meets_quotas = false;
      std::ranges::for_each(quota.options, consider);
    }
    if (!meets_quotas) return worst;
    if (worth >= worth_needed() && -program.objective() > tolerance::clear_gap) {
      outcome_.best = Selection{List<bool>(slacks_.size()), point_, worth};
      for (Index k = 0; k < slacks_.size(); ++k) outcome_.best->chosen[k] = slacks_[k] >= 0;
    }
    for (Index k = 0; k < slacks_.size(); ++k) {
      if (problem_->options[k].worth > 0) consider(k);
    }
    return worst;
  }

  /// Adds the learned row that the part's point breaks most, if there is one.
  bool impose_learned(DenseSimplex& program) const {
    const Cut* worst = nullptr;
    double least = -tolerance::clear_gap;
    const double* const point = program.values().data();
    for (const Cut& cut : learned_) {
      double slack = -cut.bounds.lower;
      for (const auto& [j, coefficient] : cut.terms) slack += coefficient * point[j];
      if (slack < least) worst = &cut;
      least = std::min(least, slack);
    }
    if (worst != nullptr) impose(*worst, program);
    return worst != nullptr;
  }

  void explore(std::size_t depth) {
    if (!can_succeed() || !may_go_on()) return;
    DenseSimplex& program = programs_[depth];
    const DenseSimplex::Status status = program.solve();
    if (status == DenseSimplex::Status::infeasible) return;
    if (status == DenseSimplex::Status::optimal && -program.bound() <= rounding_tolerance) return;
    if (status == DenseSimplex::Status::optimal && impose_learned(program)) return explore(depth);
    constexpr Index none = -1;
    const Index option = status == DenseSimplex::Status::optimal ? judge(program).value_or(none) : none;
    if (!can_succeed()) return;
    if (option == none) {  // Too close to call.
      outcome_.is_complete = false;
      return;
    }
    is_open_[option] = false;
    if (programs_.size() == depth + 1) programs_.push_back(program);
    programs_[depth + 1] = program;
    impose(held_[option], programs_[depth + 1]);
    explore(depth + 1);
    give_up(option, 1);
    impose(given_up_[option], program);
    explore(depth);
    give_up(option, -1);
    is_open_[option] = true;
  }

  const SelectionProblem* problem_;
  Index variables_;
  Matrix rows_;    // The options' rows, at scale 1.
  Vector values_;  // Each clearly holds from here on.
  List<Cut> held_;
  List<Cut> given_up_;
  List<Cut> learned_;
  List<List<Index>> quotas_of_;
  std::deque<DenseSimplex> programs_;  // The region's, and then one for each depth.

  Outcome outcome_;
  WorkBudget* budget_ = nullptr;
  List<bool> is_open_;
  List<Index> spare_;  // How many more options each quota can give up.
  Index worth_left_ = 0;
  Vector point_;
  Vector slacks_;
};

}  // namespace rankwise::detail
