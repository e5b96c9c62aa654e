#pragma once

#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/prior.hpp"
#include "rankwise/polytope/volume.hpp"

namespace rankwise {

/// The share of the model's value functions that agree with the statements: how much they leave open. It is
/// their probability under the prior, which is default_prior() unless one is given. An equality makes it 0.
///
///     const VolumeShare open = volume_share(set, {.precision = 0.05});
///
/// Throws if there is a rank requirement.
VolumeShare volume_share(const CompatibleSet& set, const VolumeOptions& options = {},
                         std::optional<Prior> prior = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/volume_share.ipp"
#endif
