#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise::srmp::detail {

/// A row as terms on variables 0, 1, ..., scaled so that its largest factor is 1.
inline lp::Terms weight_terms(const WeightRow& row) {
  lp::Terms terms;
  for (Index j = 0; j < limits::srmp_criteria; ++j) {
    if (row.factor[j] != 0) terms.push_back({j, static_cast<double>(row.factor[j])});
  }
  const double largest = lp::largest_coefficient(terms);
  for (lp::Term& term : terms) term.coefficient /= largest;
  return terms;
}

/// Gives a model positive whole weights that meet the rows exactly, and returns nothing. If there are no such
/// weights, returns the positions of at most criteria + 1 rows that prove it.
inline std::optional<List<Index>> fit_weights(const List<WeightRow>& rows, int criteria, Candidate& model) {
  constexpr double most_multiples = 1e7;
  // Zero weights meet every row with no margin, so the duals of a zero optimum are the proof.
  lp::Model program;
  lp::Terms total;
  for (int j = 0; j < criteria; ++j) total.push_back({program.add_variable(lp::unrestricted), 1});
  const Index margin = program.add_variable(lp::unrestricted);
  for (const WeightRow& row : rows) {
    lp::Terms terms = weight_terms(row);
    if (row.sense == Sense::strict) terms.push_back({margin, -1});
    program.add_row(std::move(terms), row.sense == Sense::equal ? lp::exactly(0) : lp::at_least(0));
  }
  for (int j = 0; j < criteria; ++j) program.add_row({{j, 1}, {margin, -1}}, lp::at_least(0));
  program.add_row(std::move(total), lp::at_most(1));
  program.set_objective(lp::Goal::maximize, {{margin, 1}});
  const lp::Result best = lp::solve(std::move(program)).expect_optimal("SRMP weights");

  if (best.objective() <= rounding_tolerance) {
    List<Index> proof = indices(rows.count());
    std::erase_if(proof, [&](Index r) { return std::abs(best.duals()[r]) <= tolerance::tie; });
    return proof;
  }
  // A vertex is rational, so some multiple of it is whole.
  const auto most = std::min<double>(limits::srmp_total_weight * best.objective() / 2, most_multiples);
  for (int multiple = 1; multiple <= most; ++multiple) {
    for (int j = 0; j < criteria; ++j)
      model.weight[j] = static_cast<int>(std::lround(best.values()[j] / best.objective() * multiple));
    if (std::ranges::all_of(rows, [&](const WeightRow& row) { return row.holds(model.weight); })) return {};
  }
  throw SolverError{"the SRMP weights that fit are too large to store as whole numbers"};
}

/// Rounds weights to the least total, from `least` up, at which the model still fits, if that makes them
/// smaller.
inline void shorten_weights(const Constraints& constraints, Candidate& model, int least) {
  constexpr int steps_per_doubling = 8;
  const int exact_total = model.total_weight();
  Candidate rounded = model;
  for (int total = least; total < exact_total; total += 1 + total / steps_per_doubling) {
    for (int j = 0; j < constraints.criteria; ++j)
      rounded.weight[j] =
          std::max(1, static_cast<int>(std::lround(share(model.weight[j], exact_total) * total)));
    if (!constraints.fit(rounded)) continue;
    model = rounded;
    return;
  }
}

}  // namespace rankwise::srmp::detail
