#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/core/relation.hpp"

namespace rankwise {

/// The options of robust_relations(), value_ranges(), marginal_bands() and check().
struct RobustOptions {
  Control control = {};
  /// The linear programs that robust_relations() may spend on rank requirements, which make its question
  /// NP-hard. The default is a few seconds' worth.
  std::int64_t work_limit = 50'000;
};

/// The relations between expected values. They are not certainties: an alternative that is necessarily as
/// good as another on average can still turn out worse.
struct RelationsOnAverage {
  Relation necessary;
  Relation possible;
};

/// What robust_relations() found. Both relations take indices or names: `necessary("Coda", "Brio")`.
struct [[nodiscard]] RobustRelations {
  /// necessary(a, b): a is at least as good as b under every compatible function, whatever values their
  /// uncertain cells take.
  Relation necessary;
  /// possible(a, b): a is at least as good as b under some compatible function, for some values of those
  /// cells.
  Relation possible;
  /// If the run was stopped, `necessary` holds what was proved, and `possible` what was not yet ruled out.
  Stopped stopped = Stopped::no;
  /// A measure of the work done. Unlike the results, it varies with the threads.
  std::int64_t programs_solved = 0;
  /// It is there if the relations are those of a whole set whose table has distributions or intervals.
  std::optional<RelationsOnAverage> on_average = {};
  /// A hash of the alternatives and the compatible functions, by which the calls that build on these
  /// relations refuse those of another set. It may differ between builds, so do not store it.
  std::uint64_t fingerprint = 0;
};

}  // namespace rankwise
