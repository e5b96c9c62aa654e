#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "rankwise/detail/polytope/reflection_kernel.hpp"
#include "rankwise/detail/polytope/walk_kernel.hpp"

namespace rankwise::oracle {

/// One chain of a group from the centre, in double precision and on the same random bits.
inline Vector plain_walk(const Matrix& facets, double distance, const List<Index>& sweep,
                         const detail::ChainGroup& group, int lane, Index sweeps) {
  const auto word = [&](int k) { return group.generator.words[k].lane[lane]; };
  std::uint32_t a = word(0), b = word(1), c = word(2), d = word(3);
  Vector x = Vector::Zero(facets.cols());
  Vector slacks = Vector::Constant(facets.rows(), distance);
  for (Index step = 0; step < sweeps * sweep.count(); ++step) {
    const Index axis = sweep[step % sweep.count()];
    double low = -infinity;
    double high = infinity;
    for (Index i = 0; i < facets.rows(); ++i) {
      if (facets(i, axis) > 0) high = std::min(high, slacks[i] / facets(i, axis));
      if (facets(i, axis) < 0) low = std::max(low, slacks[i] / facets(i, axis));
    }
    const double noise = static_cast<double>((a + d) >> 9) * 0x1p-23 - 0.5;
    const std::uint32_t shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 11);
    const double wanted = high + low + (high - low) * noise * double{detail::step_noise_width};
    const double move = wanted > high ? 2 * high - wanted : wanted < low ? 2 * low - wanted : wanted;
    x[axis] += move;
    slacks -= move * facets.col(axis);
  }
  return x;
}

/// out = offset + matrix × in, one lane after another.
inline void plain_affine(const RowMatrix& matrix, const Vector& offset, const List<detail::Lanes<double>>& in,
                         List<detail::Lanes<double>>& out) {
  for (int l = 0; l < detail::lanes; ++l) {
    for (Index r = 0; r < matrix.rows(); ++r) {
      double sum = offset[r];
      for (Index j = 0; j < matrix.cols(); ++j) sum += matrix(r, j) * in[j].lane[l];
      out[r].lane[l] = sum;
    }
  }
}

/// A random input for the steps of a sign search. Both methods return the state that they reach from 0.
class Reflections {
 public:
  Reflections(RandomStream random, Index facets, Index axes)
      : facets_{facets},
        axes_{axes},
        by_facet_{Eigen::MatrixXf::Zero(Kernel::padded(axes), Kernel::padded(facets))},
        function_{Eigen::VectorXf::Zero(by_facet_.rows())} {
    for (Index k = 0; k < axes; ++k) {
      function_[k] = static_cast<float>(random.normal());
      for (Index i = 0; i < facets; ++i)
        by_facet_(k, i) = static_cast<float>(random.uniform(-1, 1) / std::sqrt(facets));
    }
    by_axis_ = by_facet_.transpose();
  }

  Eigen::VectorXf plainly(Index steps) const {
    Eigen::VectorXf state = Eigen::VectorXf::Zero(facets_);
    Eigen::VectorXf residual(axes_);
    for (Index step = 0; step < steps; ++step) {
      for (Index k = 0; k < axes_; ++k) {
        float sum = function_[k];
        for (Index i = 0; i < facets_; ++i) sum += by_axis_(i, k) * std::abs(state[i]);
        residual[k] = sum;
      }
      for (Index i = 0; i < facets_; ++i) {
        float mix = std::abs(state[i]);
        for (Index k = 0; k < axes_; ++k) mix -= by_facet_(k, i) * residual[k];
        state[i] += Kernel::over_relaxation * (mix - std::max(state[i], 0.0F));
      }
    }
    return state;
  }

  Eigen::VectorXf by_kernel(Index steps, SimdWidth width) const {
    Eigen::MatrixXf work = Eigen::MatrixXf::Zero(std::max(by_facet_.rows(), by_facet_.cols()), 5);
    detail::run_vectorised(
        width, Kernel{by_facet_.data(), by_axis_.data(), facets_, axes_, function_.data(), &work(0, 0),
                      &work(0, 1), &work(0, 2), &work(0, 3), &work(0, 4), steps});
    return work.col(0).head(facets_);
  }

 private:
  using Kernel = detail::ReflectionKernel;

  Index facets_;
  Index axes_;
  Eigen::MatrixXf by_facet_;
  Eigen::MatrixXf by_axis_;
  Eigen::VectorXf function_;
};

}  // namespace rankwise::oracle
