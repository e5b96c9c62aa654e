#pragma once

#include <optional>
#include <string>

#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// How a further statement stands to those already made. An answer is absent if the run was stopped before
/// it.
struct Verdict {
  std::string text;
  std::optional<bool> necessary = {};  ///< It holds under every compatible function.
  std::optional<bool> possible = {};   ///< It holds under some.
  Stopped stopped = Stopped::no;
};

/// Judges a statement of any kind: an intensity, a relation of weights, a rank or a comparison.
///
///     check(set, parse_statement("Alba - Brio >= Coda - Duna on price", cars)).necessary
Verdict check(const CompatibleSet& set, const Statement& statement, const RobustOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/check.ipp"
#endif
