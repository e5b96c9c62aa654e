#pragma once

#include "rankwise/core/names.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// A pairwise comparison matrix of the analytic hierarchy process: how many times each weight is each other.
///
///     const RatioMatrix judged{{"price", "speed", "care"}, {{1, 3, 5}, {1. / 3, 1, 2}, {0.2, 0.5, 1}}};
///     const Analysis found = analyze({shops, Linear{}, judged.statements()});
///     std::cout << judged.consistency_ratio();
class RatioMatrix {
 public:
  /// Above this consistency ratio, it is usual to go over the judgements again.
  static constexpr double usual_limit = 0.1;

  /// The names are of criteria or groups. Throws, naming the cell, unless the matrix is square and positive,
  /// with 1 on its diagonal, and with cells opposite each other that are reciprocal to within 15%. Of two
  /// such cells, the greater counts.
  RatioMatrix(Labels names, const List<List<double>>& rows);

  /// The complete matrices, of three names or more, that statements such as w(a) = 3 * w(b) make up. A ratio
  /// that is stated several times counts with its geometric mean.
  static List<RatioMatrix> among(const Statements& said);

  const Labels& names() const { return names_; }
  const Matrix& ratios() const { return ratios_; }

  /// One statement for each pair, which may err.
  Statements statements() const;
  /// The principal eigenvector, adding up to 1.
  Vector weights() const;
  /// (λ − n) / (n − 1) for the principal eigenvalue λ, over the mean of that for random matrices.
  double consistency_ratio() const;

 private:
  Labels names_;
  Matrix ratios_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/ahp.ipp"
#endif
