#pragma once

#include "rankwise/additive/check_result.hpp"
#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// Judges a statement of any kind: an intensity, a relation of weights, a rank or a comparison. Throws if it
/// names what the table does not have.
///
///     check(set, parse_statement("Alba - Brio >= Coda - Duna on price", cars)).necessary
StatementCheck check(const CompatibleSet& set, const Statement& statement, const RobustOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/check.ipp"
#endif
