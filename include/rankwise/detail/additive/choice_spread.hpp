#pragma once

#include <Eigen/Cholesky>
#include <cmath>

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::detail {

/// The covariance of people's log-factors, under the prior of Huang and Wand (2013): a half-t on each
/// standard deviation, with correlations that favour no sign. It is an inverse Wishart whose diagonal scale
/// has a gamma prior, so both have exact Gibbs steps.
class ChoiceSpread {
 public:
  static constexpr Index degrees_of_freedom = 4;

  explicit ChoiceSpread(Index criteria)
      : root_{Matrix::Identity(criteria, criteria)}, precision_{root_}, scales_{Vector::Ones(criteria)} {}

  const Matrix& precision() const { return precision_; }

  /// Sets `deviation` to a draw of one person's log-factors.
  void draw(RandomStream& random, Vector& deviation) const {
    deviation.setZero();
    for (Index j = 0; j < size(); ++j) {
      const double z = random.normal();
      for (Index i = j; i < size(); ++i) deviation[i] += root_(i, j) * z;
    }
  }

  /// Draws the covariance given all people's log-factors, a column each.
  void update(RandomStream& random, const Matrix& deviations) {
    Matrix scatter = deviations.lazyProduct(deviations.transpose());
    for (Index j = 0; j < size(); ++j) scatter(j, j) += 2 * degrees_of_freedom * scales_[j];
    const Eigen::LLT<Matrix> factor{scatter};
    if (factor.info() != Eigen::Success) return;
    Matrix bartlett = Matrix::Zero(size(), size());
    for (Index i = 0; i < size(); ++i) {
      for (Index j = 0; j < i; ++j) bartlett(i, j) = random.normal();
      bartlett(i, i) = std::sqrt(chi_square(random, degrees_of_freedom + deviations.cols() + i));
    }
    const Matrix whitener = bartlett.lazyProduct(inverse_of_lower(factor.matrixLLT()));
    root_ = inverse_of_lower(whitener);
    precision_ = whitener.transpose().lazyProduct(whitener);
    for (Index j = 0; j < size(); ++j) {
      scales_[j] =
          chi_square(random, degrees_of_freedom + size()) / (2 * (degrees_of_freedom * precision_(j, j) + 1));
    }
  }

  /// The log of the prior's ratio, Jacobian included, if one criterion's log-factors were all stretched.
  double log_ratio_of_stretch(Index criterion, double stretch) const {
    return std::log(stretch) - scales_[criterion] * (stretch * stretch - 1);
  }

  void stretch(Index criterion, double by) {
    root_.row(criterion) *= by;
    precision_.row(criterion) /= by;
    precision_.col(criterion) /= by;
    scales_[criterion] *= by * by;
  }

 private:
  Index size() const { return scales_.size(); }

  static double chi_square(RandomStream& random, Index degrees) {
    double sum = degrees % 2 == 1 ? std::pow(random.normal(), 2) : 0;
    for (Index pair = 0; pair < degrees / 2; ++pair) sum += 2 * random.exponential();
    return sum;
  }

  /// It reads only the lower triangle.
  static Matrix inverse_of_lower(const Matrix& lower) {
    Matrix inverse = Matrix::Zero(lower.rows(), lower.rows());
    for (Index j = 0; j < lower.rows(); ++j) {
      for (Index i = j; i < lower.rows(); ++i) {
        double rest = i == j ? 1 : 0;
        for (Index k = j; k < i; ++k) rest -= lower(i, k) * inverse(k, j);
        inverse(i, j) = rest / lower(i, i);
      }
    }
    return inverse;
  }

  Matrix root_;  // Lower triangular.
  Matrix precision_;
  Vector scales_;
};

}  // namespace rankwise::detail
