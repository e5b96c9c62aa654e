#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/additive/problem.hpp"

// Whether rows can hold together, in rational arithmetic and without the library's solver.
namespace rankwise::oracle {

using Fractions = List<mpq_class>;

/// The first convergent within rounding of x: a third on paper is a third again.
inline mpq_class on_paper(double x) {
  const mpq_class exact{x};
  mpq_class rest = exact;
  mpz_class numerators[2] = {0, 1};
  mpz_class denominators[2] = {1, 0};
  while (true) {
    mpz_class whole;
    mpz_fdiv_q(whole.get_mpz_t(), rest.get_num_mpz_t(), rest.get_den_mpz_t());
    for (mpz_class* pair : {numerators, denominators}) {
      pair[0] += whole * pair[1];
      pair[0].swap(pair[1]);
    }
    mpq_class convergent{numerators[1], denominators[1]};
    if (abs(convergent - exact) <= 4e-15) return convergent;
    rest = 1 / (rest - whole);
  }
}

/// Whether some x >= 0 makes every row · (x, 1) >= 0. The dual simplex method, with Bland's rule.
inline bool has_solution(List<Fractions> rows) {
  const Index columns = rows[0].count() - 1;
  List<Index> names = detail::indices(columns + rows.count());  // Of the columns' variables, then the rows'.
  const auto first_named = [&](Index offset, Index count, const auto& qualifies) {
    Index first = -1;
    for (Index k = 0; k < count; ++k) {
      if (qualifies(k) && (first < 0 || names[offset + k] < names[offset + first])) first = k;
    }
    return first;
  };
  while (true) {
    const Index r = first_named(columns, rows.count(), [&](Index i) { return rows[i].back() < 0; });
    if (r < 0) return true;
    const Index c = first_named(0, columns, [&](Index j) { return rows[r][j] > 0; });
    if (c < 0) return false;
    std::swap(names[c], names[columns + r]);
    const mpq_class pivot = std::exchange(rows[r][c], -1);
    for (mpq_class& entry : rows[r]) entry /= -pivot;
    for (Index i = 0; i < rows.count(); ++i) {
      if (i == r || rows[i][c] == 0) continue;
      const mpq_class factor = std::exchange(rows[i][c], 0);
      for (Index j = 0; j <= columns; ++j) rows[i][j] += factor * rows[r][j];
    }
  }
}

/// How to read a row whose truth turns on less than `blur`: of a statement's own size, or else of all value.
enum class Reading { exact, lenient, demanding };

/// The variables are θ, plus 1 where it may be negative, and a scale by which strict rows come to hold by 1.
inline bool exactly_can_hold(const AdditiveProblem& problem, const List<PreferenceRow>& rows,
                             Reading reading = Reading::exact, double blur = 0) {
  const Index scale = problem.parameters();
  const bool has_signs = problem.feature_map().interacts();
  List<Fractions> system{Fractions(scale + 2)};
  system[0][scale] = 1;
  system[0].back() = -1;
  const auto add = [&](const PreferenceRow& whole, Reading how) {
    for (const PreferenceRow& half : whole.inequalities()) {
      const bool is_strict = half.sense == Sense::strict;
      const bool is_stated = half.statement != PreferenceRow::structural;
      const double shift = is_stated ? blur * half.scale() + 1e-13 : blur;
      Fractions& row = system.emplace_back(scale + 2);
      row[scale] = -on_paper(half.value);
      if (how == Reading::lenient) row[scale] += shift;
      if (how == Reading::demanding && is_strict) row[scale] -= shift;
      for (const auto& [k, coefficient] : half.terms) {
        row[k] = on_paper(coefficient);
        if (has_signs) row[scale] -= row[k];
      }
      row.back() = is_strict ? -1 : 0;
    }
  };
  const Polytope model = problem.model_polytope();
  for (const auto& [terms, value] : model.equalities()) add({terms, Sense::equal, value}, Reading::exact);
  for (const auto& [terms, value] : model.inequalities()) {
    if (has_signs) add(PreferenceRow{terms, Sense::strict, value}.negated(), Reading::exact);
  }
  for (const PreferenceRow& row : rows) add(row, reading);
  return has_solution(std::move(system));
}

}  // namespace rankwise::oracle
