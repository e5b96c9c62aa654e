#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/detail/polytope/hit_and_run.hpp"

namespace rankwise::detail {

using Block = HitAndRun::Block;

/// A source of θ under some prior, in groups of chains. It hands out `outputs` × θ, for a matrix fixed at the
/// start.
class ParameterWalk {
 public:
  virtual ~ParameterWalk() = default;

  /// Picks the thinning, given what else a draw costs, and returns what it then costs in all.
  virtual double plan(double other_nanoseconds) = 0;
  /// The draws numbered from `first`. Threads may draw for different groups at once.
  virtual void draw(Index group, Index first, Block& out) = 0;

 protected:
  static double product_nanoseconds(const RowMatrix& map) { return 0.02 * static_cast<double>(map.size()); }

  static void apply(const RowMatrix& outputs, const Block& theta, Block& out, SimdWidth width) {
    const Vector none = Vector::Zero(outputs.rows());
    run_vectorised(width, AffineKernel{outputs.data(), none.data(), outputs.rows(), outputs.cols(),
                                       theta.data(), out.data()});
  }
};

class UniformWalk final : public ParameterWalk {
 public:
  UniformWalk(const WalkAxes& course, const RowMatrix& outputs, const SmaaOptions& options, Watch& watch)
      : walk_{course, options.seed, watch, options.simd},
        map_{outputs * course.body.axes},
        offset_{outputs * course.body.centre} {}

  double plan(double other_nanoseconds) override {
    const double others = other_nanoseconds + product_nanoseconds(map_);
    thinning_ = walk_.thinning(others);
    return others + static_cast<double>(thinning_) * walk_.sweep_nanoseconds();
  }

  void draw(Index group, Index, Block& out) override {
    walk_.advance(group, thinning_);
    walk_.place(group, map_, offset_, out);
  }

 private:
  HitAndRun walk_;
  RowMatrix map_;
  Vector offset_;
  Index thinning_ = 1;
};

/// The user's own draws. The options must outlive it.
class GivenDraws final : public ParameterWalk {
 public:
  GivenDraws(const CompatibleSet& set, RowMatrix outputs, const SmaaOptions& options)
      : thetas_{options.parameter_draws}, outputs_{std::move(outputs)}, width_{options.simd} {
    const Index joint = set.problem().table().joint_draws();
    if (joint > 0 && joint != thetas_.rows())
      refuse("there are ", thetas_.rows(), " draws of the parameters, but ", joint, " of the cells");
    if (options.samples.value_or(0) > thetas_.rows())
      refuse("there are only ", thetas_.rows(), " draws of the parameters");
    for (Index s = 0; s < thetas_.rows(); ++s) {
      if (!set.polytope().contains(thetas_.row(s), 1e-6))
        refuse("draw ", s + 1, " of the parameters does not fit the model and the statements");
    }
  }

  double plan(double other_nanoseconds) override { return other_nanoseconds + product_nanoseconds(outputs_); }

  void draw(Index, Index first, Block& out) override {
    Block theta(thetas_.cols());
    const Index count = std::min<Index>(lanes, thetas_.rows() - first);
    for (Index k = 0; k < theta.count() && count > 0; ++k)
      std::copy_n(&thetas_.coeffRef(first, k), count, theta[k].lane);
    apply(outputs_, theta, out, width_);
  }

 private:
  const Matrix& thetas_;
  RowMatrix outputs_;
  SimdWidth width_;
};

}  // namespace rankwise::detail
