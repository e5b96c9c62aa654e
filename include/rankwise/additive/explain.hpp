#pragma once

#include <optional>
#include <string_view>

#include "rankwise/additive/check.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/smaa.hpp"

namespace rankwise {

struct ExplainOptions {
  /// For the probabilities. Its `among`, `pairwise` and `control` are not used.
  SmaaOptions smaa = {};
  Control control = {};
};

/// What one criterion adds to U(a) − U(b).
struct CriterionGap {
  double representative = 0;
  Interval range;  ///< Over all compatible functions.
  /// The worst value on this criterion, within its range, at which a would necessarily be as good as b, all
  /// else unchanged. Absent if there is none, if a already is, or if a's cell is uncertain.
  std::optional<double> enough = {};
};

/// Why a is, or need not be, at least as good as b.
struct Explanation {
  Table table;
  Index a = 0;
  Index b = 0;
  bool necessary = false;
  /// If it is necessary: a minimal set of statements that makes it so. Empty where a dominates b.
  StatementSet reason = {};
  /// The same for b against a.
  std::optional<StatementSet> reverse_reason = {};
  /// Compatible functions under which each is strictly better, where there are any.
  std::optional<Valuation> for_a = {};
  std::optional<Valuation> for_b = {};
  /// Of the two alone: pairwise_winning(0, 1) is the probability that a is strictly better.
  Smaa odds = {};
  List<CriterionGap> gaps = {};
  Stopped stopped = Stopped::no;
};

/// Whether `first` is necessarily as good as `second`, by which statements, and what each criterion adds.
/// Throws if a name is unknown, or if both are the same alternative.
Explanation explain(const CompatibleSet& set, std::string_view first, std::string_view second,
                    const ExplainOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/explain.ipp"
#endif
