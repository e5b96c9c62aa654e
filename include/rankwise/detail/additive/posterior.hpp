#pragma once

#include <memory>
#include <optional>

#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/detail/additive/walk_space.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {
class AdditiveProblem;
}

namespace rankwise::detail {

/// The prior that a method uses, given the user's choice if there is one. Throws if the model cannot take it.
Prior prior_for(const AdditiveProblem& problem, std::optional<Prior> chosen);

/// Linear functions of θ, worked out for blocks of a walk's points.
class Readout {
 public:
  Readout() = default;
  /// With `with_parameters`, θ itself follows the rows.
  Readout(const FeatureRows& rows, const Lift& lift, SimdWidth width, bool with_parameters = false);

  Index rows() const { return map_.rows(); }
  double nanoseconds() const { return 0.02 * static_cast<double>(map_.size()); }
  void write(const Block& points, Block& out) const;

 private:
  RowMatrix map_;
  Vector offset_;
  SimdWidth width_ = SimdWidth::widest;
};

/// The distribution of θ: prior × statements × the problem's evidence rows. Every method that samples value
/// functions draws from this, and it chooses the sampler:
///
/// - hit-and-run, where the distribution is uniform on a polytope;
/// - Markov chains on the prior's tree, if chains from far apart come to agree;
/// - under plenty of evidence, jumps from a distribution that is fitted to those chains;
/// - any of those with the draws that break a rank requirement left out, if enough remain;
/// - and otherwise islands, which weigh several modes and find a thin part.
///
/// The set, the options and the watch must outlive it.
class Posterior final : public Walk {
 public:
  Posterior(const CompatibleSet& set, const SmaaOptions& options, Watch& watch);
  RANKWISE_INLINE ~Posterior() override;

  enum class Quality {
    sound,      ///< The spread between the lanes measures the error.
    unsettled,  ///< The draws are compatible, but within the limit on work they never forgot their start.
    empty,      ///< There are no draws, since no part with a volume was found to meet the rank requirements.
  };

  Prior prior() const { return prior_; }
  Quality quality() const { return quality_; }
  /// From its points to θ.
  const Lift& lift() const { return lift_; }
  /// The evidence that weighs the draws, if any does. The person's traits then follow each point.
  const NoisyReadings* noisy() const { return noisy_.get(); }
  /// Whether the statements order all the table's rows, so that every draw ranks them alike.
  bool has_stated_order() const { return has_stated_order_; }
  /// Whether some draws may not count.
  bool filters() const { return filters_; }
  /// The nanoseconds that a run may spend on draws. A plain uniform walk has no limit.
  double most_work() const { return most_work_; }

  RANKWISE_INLINE double plan(double other_nanoseconds) override;
  RANKWISE_INLINE LaneMask draw(Index group, Index first, Block& points) override;

 private:
  class Setup;

  Prior prior_;
  Quality quality_ = Quality::sound;
  bool has_stated_order_ = false;
  bool filters_ = false;
  double most_work_ = infinity;
  Lift lift_;
  std::unique_ptr<Likelihood> ranks_;
  std::shared_ptr<const NoisyReadings> noisy_;
  Readout ranked_values_;
  List<Block> scratch_;
  std::unique_ptr<Walk> walk_;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/posterior.ipp"
#endif
