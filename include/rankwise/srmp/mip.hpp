#pragma once

#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp {

/// For learn_by_mip().
struct MipOptions {
  Configuration configuration = Configuration::first;  ///< Which of the models that fit is returned.
  /// What `closest` stays close to. The other configurations refuse it.
  std::optional<Model> previous = {};
  /// The least weight, and the least lead of a strict preference, as shares of the total weight. The default
  /// excludes no model of up to 5 criteria, unless statements on weights demand finer ones.
  double margin = 1e-3;
  Control control = {};  ///< The search runs on one thread.
};

/// What learn_by_mip() finds.
struct [[nodiscard]] MipFit {
  /// A model that meets every statement, if one was found.
  std::optional<Model> model = {};
  /// Whether the search ran to its end. Then no model with that margin is better, or there is none.
  bool complete = true;
  Stopped stopped = Stopped::no;  ///< The limit that ended the search, if any.
};

/// Learns a model that meets every statement by mixed-integer programming, once for each order of the
/// profiles. It needs no CaDiCaL, and suits a few dozen comparisons; learn() is far faster.
///
/// `closest` minimises the distance to `previous`. `centred` maximises the margin, plus the mean room between
/// the profiles and the compared values.
MipFit learn_by_mip(const Problem& problem, const MipOptions& options = {});

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/mip.ipp"
#endif
