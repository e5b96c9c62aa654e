#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "rankwise/core/conflict.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/row_probe.hpp"
#include "rankwise/detail/additive/uta_error.hpp"

namespace rankwise::detail {

/// UTA's linear program. Its variables are θ, then the errors of each reference alternative or comparison.
/// Where it can, a large one has a single variable for the total error instead, and leaves its rows to cuts.
/// The order must outlive it.
class UtaProgram {
 public:
  /// Fewer comparisons are solved as quickly with a row each.
  static constexpr Index comparisons_for_cuts = 500;

  UtaProgram(const AdditiveProblem& problem, const ReferenceOrder& order, UtaMethod method, double delta,
             Index most_without_cuts = comparisons_for_cuts)
      : parameters_{problem.parameters()}, method_{method}, region_{Region::of_model(problem)} {
    constexpr Index comparisons_for_a_parameter = 15;
    const AdditiveProblem others = hard_part(problem);
    hard_ = rows_by_statement(others);
    hard_rows_hold_ = others.widest_margin().has_value();
    // The search for a margin on strict rows takes no cuts.
    const Index comparisons = order.links().count();
    if (comparisons > most_without_cuts && comparisons >= comparisons_for_a_parameter * parameters_ &&
        UtaError::serves(order, method) && !others.has_strict_rows()) {
      leave_to_cuts(problem, order, delta);
    } else {
      add_comparisons(problem, order, delta);
    }
  }

  /// The comparisons, errors included, in the base; the other statements as rows.
  Region region() const {
    Region all = region_;
    for (const Rows& rows : hard_) all.rows.insert(all.rows.end(), rows.begin(), rows.end());
    return all;
  }

  /// For every solve of the region.
  lp::Options options(bool known_feasible) {
    lp::Options options{.known_feasible = known_feasible};
    if (cuts_) options.lazy_rows = [this](const Vector& solution) { return cuts_->against(solution); };
    return options;
  }

  const std::optional<ErrorCuts>& cuts() const { return cuts_; }
  /// With cuts, it is less their offset.
  const lp::Terms& total_error() const { return total_error_; }
  /// Whether a solution's errors are only some of those that are optimal for its θ.
  bool has_loose_errors() const { return method_ == UtaMethod::utastar && !cuts_; }
  bool hard_rows_hold() const { return hard_rows_hold_; }

  /// The sum of U′ − U, under UTASTAR.
  lp::Terms net_error() const {
    lp::Terms net = total_error_;
    for (Index k = 0; k < net.count(); ++k) net[k].coefficient = k % 2 == 0 ? 1 : -1;
    return net;
  }

  /// U′ − U of each reference alternative. It is empty if the errors are the comparisons' own.
  Vector errors(const Vector& solution) const {
    if (method_ == UtaMethod::pairs) return {};
    if (cuts_) return cuts_->at(solution).errors;
    Vector found(total_error_.count() / sides());
    for (Index k = 0; k < found.size(); ++k) {
      const Index first = parameters_ + sides() * k;
      found[k] = solution[first] - (sides() == 2 ? solution[first + 1] : 0);
    }
    return found;
  }

  /// No errors can mend a conflict among the hard statements.
  Conflict conflict(const AdditiveProblem& problem) const {
    List<Index> core = RowProbe{Region::of_model(problem), hard_}.check(List<bool>(hard_.count(), true)).core;
    std::ranges::sort(core);
    return {{std::move(core), problem.statements()}};
  }

 private:
  Index sides() const { return method_ == UtaMethod::utastar ? 2 : 1; }

  AdditiveProblem hard_part(const AdditiveProblem& problem) const {
    if (!problem.rank_rows().empty()) {
      refuse(problem.statements().describe(problem.rank_rows()[0].statement),
             ": UTA cannot fit a rank requirement; state comparisons in its place");
    }
    Statements others;
    for (Statement statement : problem.statements()) {
      const bool may_be_outvoted = !statement.certain || method_ != UtaMethod::pairs;
      std::erase_if(statement.claims, [&](const Claim& claim) {
        return may_be_outvoted && std::holds_alternative<Comparison>(claim);
      });
      others.add(std::move(statement));
    }
    return problem.with(std::move(others));
  }

  Index add_error() {
    total_error_.push_back({region_.base.add_variable(lp::at_least(0)), 1});
    return total_error_.back().variable;
  }

  void add_comparisons(const AdditiveProblem& problem, const ReferenceOrder& order, double delta) {
    const bool is_by_pair = method_ == UtaMethod::pairs;
    for (Index k = 0; !is_by_pair && k < sides() * order.alternatives().count(); ++k) add_error();
    for (const auto& [left, sense, right, statement] : order.links()) {
      lp::Terms terms =
          lp::terms_of(problem.difference(order.alternatives()[left], order.alternatives()[right]));
      if (is_by_pair) terms.push_back({add_error(), 1});
      if (is_by_pair && sense == Sense::equal) terms.push_back({add_error(), -1});
      for (Index side = 0; !is_by_pair && side < sides(); ++side) {
        const double sign = side == 0 ? 1 : -1;
        terms.push_back({parameters_ + sides() * left + side, sign});
        terms.push_back({parameters_ + sides() * right + side, -sign});
      }
      region_.base.add_row(std::move(terms), sense == Sense::equal
                                                 ? lp::exactly(0)
                                                 : lp::at_least(sense == Sense::strict ? delta : 0));
    }
  }

  void leave_to_cuts(const AdditiveProblem& problem, const ReferenceOrder& order, double delta) {
    const ErrorCuts& cuts = cuts_.emplace(problem, order, method_, delta);
    total_error_ = {{region_.base.add_variable(lp::at_least(-cuts.offset())), 1}};
    // A row that binds nothing, from which FunctionDistance learns which segments the comparisons tell apart.
    RandomStream random{0};
    Vector mixture = Vector::Zero(parameters_);
    for (const auto& [left, sense, right, statement] : order.links())
      mixture +=
          random.uniform() * problem.difference(order.alternatives()[left], order.alternatives()[right]);
    region_.base.add_row(lp::terms_of(mixture), lp::unrestricted);
  }

  Index parameters_;
  UtaMethod method_;
  Region region_;
  List<Rows> hard_;
  bool hard_rows_hold_ = false;
  lp::Terms total_error_;
  std::optional<ErrorCuts> cuts_;
};

}  // namespace rankwise::detail
