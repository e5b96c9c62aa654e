#pragma once

#include <algorithm>
#include <utility>
#include <variant>

#include "rankwise/core/conflict.hpp"
#include "rankwise/detail/additive/reference_order.hpp"
#include "rankwise/detail/additive/row_probe.hpp"

namespace rankwise::detail {

/// UTA's linear program. Its variables are θ, then each reference alternative's errors.
class UtaProgram {
 public:
  /// With `two_sided` errors it is UTASTAR.
  UtaProgram(const AdditiveProblem& problem, const ReferenceOrder& order, bool two_sided, double delta)
      : parameters_{problem.parameters()},
        sides_{two_sided ? 2 : 1},
        region_{Region::of_model(problem)},
        soft_(problem.statements().count()) {
    const AdditiveProblem others = without_comparisons(problem);
    hard_ = rows_by_statement(others);
    hard_rows_hold_ = others.widest_margin().has_value();
    for (Index k = 0; k < sides_ * order.alternatives().count(); ++k)
      total_error_.push_back({region_.base.add_variable(lp::at_least(0)), 1});
    for (const auto& [left, sense, right, statement] : order.links()) {
      PreferenceRow row =
          problem.comparison(order.alternatives()[left], sense == Sense::equal ? Sense::equal : Sense::weak,
                             order.alternatives()[right]);
      row.value = sense == Sense::strict ? delta : 0;
      for (Index side = 0; side < sides_; ++side) {
        const double sign = side == 0 ? 1 : -1;
        row.terms.push_back({parameters_ + sides_ * left + side, sign});
        row.terms.push_back({parameters_ + sides_ * right + side, -sign});
      }
      soft_[statement].push_back(std::move(row));
    }
  }

  /// The comparisons, errors included, in the base; the other statements as rows.
  Region region() const {
    Region all = region_;
    for (const Rows& rows : soft_) {
      for (const PreferenceRow& row : rows) all.base.add_row(row.terms, row.bounds());
    }
    for (const Rows& rows : hard_) all.rows.insert(all.rows.end(), rows.begin(), rows.end());
    return all;
  }

  const lp::Terms& total_error() const { return total_error_; }
  bool is_two_sided() const { return sides_ == 2; }
  bool hard_rows_hold() const { return hard_rows_hold_; }

  /// The sum of U′ − U.
  lp::Terms net_error() const {
    lp::Terms net = total_error_;
    for (Index k = 0; k < net.count(); ++k) net[k].coefficient = k % sides_ == 0 ? 1 : -1;
    return net;
  }

  /// U′ − U of the reference alternative at a position.
  double error(const Vector& solution, Index position) const {
    const Index first = parameters_ + sides_ * position;
    return solution[first] - (sides_ == 2 ? solution[first + 1] : 0);
  }

  /// No errors can mend a cycle of comparisons, or a conflict among the other statements.
  Conflict conflict(const Statements& said) const {
    List<Rows> bundles = soft_;
    for (Index i = 0; i < bundles.count(); ++i)
      bundles[i].insert(bundles[i].end(), hard_[i].begin(), hard_[i].end());
    List<Index> core = RowProbe{region_, bundles}.check(List<bool>(bundles.count(), true)).core;
    std::ranges::sort(core);
    return {{std::move(core), said}};
  }

 private:
  static AdditiveProblem without_comparisons(const AdditiveProblem& problem) {
    if (!problem.rank_rows().empty()) {
      refuse(problem.statements().describe(problem.rank_rows()[0].statement),
             ": UTA cannot fit a rank requirement; state comparisons in its place");
    }
    Statements others;
    for (Statement statement : problem.statements()) {
      std::erase_if(statement.claims,
                    [](const Claim& claim) { return std::holds_alternative<Comparison>(claim); });
      others.add(std::move(statement));
    }
    return problem.with(std::move(others));
  }

  Index parameters_;
  Index sides_;
  Region region_;
  List<Rows> soft_;
  List<Rows> hard_;
  bool hard_rows_hold_ = false;
  lp::Terms total_error_;
};

}  // namespace rankwise::detail
