#pragma once

#include <Eigen/Cholesky>
#include <cmath>
#include <rankwise/core/error.hpp>
#include <rankwise/core/types.hpp>

namespace rankwise::study {

struct Fit {
  Vector coefficients;
  /// Standard errors that allow for the dependence between the rows of one cluster.
  Vector errors;
  double quality = 0;  ///< R² of a linear fit, and the AIC of a logistic one.
  Index rows = 0;
};

enum class Link { linear, logistic };

/// Maximum likelihood by Newton's method. for_each_row(cluster, visit) calls visit(x, y) for a cluster's
/// rows, of which the first `terms` entries count. So millions of rows need no memory.
template <class Rows>
Fit regress(Link link, Index terms, Index clusters, const Rows& for_each_row) {
  Fit fit{Vector::Zero(terms), Vector::Zero(terms)};
  for (int iteration = 0; iteration < 50; ++iteration) {
    Matrix information = Matrix::Zero(terms, terms);
    Matrix scores = Matrix::Zero(terms, clusters);
    double deviance = 0, sum = 0, squares = 0;
    fit.rows = 0;
    for (Index cluster = 0; cluster < clusters; ++cluster) {
      for_each_row(cluster, [&](const double* x, double y) {
        double mean = 0;
        for (Index j = 0; j < terms; ++j) mean += fit.coefficients[j] * x[j];
        if (link == Link::logistic) mean = 1 / (1 + std::exp(-mean));
        const double weight = link == Link::logistic ? mean * (1 - mean) : 1;
        for (Index j = 0; j < terms; ++j) {
          if (x[j] == 0) continue;
          scores(j, cluster) += x[j] * (y - mean);
          for (Index i = j; i < terms; ++i) information(i, j) += weight * x[i] * x[j];
        }
        deviance += link == Link::logistic ? -2 * std::log(y > 0 ? mean : 1 - mean) : (y - mean) * (y - mean);
        sum += y;
        squares += y * y;
        ++fit.rows;
      });
    }
    const Eigen::LLT<Matrix> factor{information};
    if (factor.info() != Eigen::Success) break;
    factor.solveInPlace(scores);  // Each cluster's share of the step.
    const Vector step = scores.rowwise().sum();
    fit.coefficients += step;
    if (step.norm() > 1e-7) continue;
    fit.errors = scores.rowwise().norm();
    fit.quality = link == Link::logistic
                      ? deviance + 2 * static_cast<double>(terms)
                      : 1 - deviance / (squares - sum * sum / static_cast<double>(fit.rows));
    return fit;
  }
  throw SolverError{"a regression has no unique solution; the study needs more repeats"};
}

}  // namespace rankwise::study
