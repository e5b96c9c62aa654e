#pragma once

#include <algorithm>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/detail/polytope/walk.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// The user's own draws of θ. The options must outlive it.
class GivenDraws final : public Walk {
 public:
  GivenDraws(const CompatibleSet& set, const SmaaOptions& options) : thetas_{options.parameter_draws} {
    const Index joint = set.problem().table().joint_draws();
    if (joint > 0 && joint != thetas_.rows())
      refuse("there are ", thetas_.rows(), " draws of the parameters, but ", joint, " of the cells");
    if (options.samples.value_or(0) > thetas_.rows())
      refuse("there are only ", thetas_.rows(), " draws of the parameters");
    for (Index s = 0; s < thetas_.rows(); ++s) {
      if (!set.polytope().contains(thetas_.row(s), tolerance::given_point))
        refuse("draw ", s + 1, " of the parameters does not fit the model and the statements");
    }
  }

  double plan(double) override { return 0; }

  LaneMask draw(Index, Index first, Block& points) override {
    const Index count = std::clamp<Index>(thetas_.rows() - first, 0, lanes);
    for (Index k = 0; k < points.count() && count > 0; ++k)
      std::copy_n(&thetas_.coeffRef(first, k), count, points[k].lane);
    return first_lanes(count);
  }

 private:
  const Matrix& thetas_;
};

}  // namespace rankwise::detail
