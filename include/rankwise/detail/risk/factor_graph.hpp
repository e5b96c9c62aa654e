#pragma once

#include <span>

#include "rankwise/core/limits.hpp"

/// Variable elimination over plain tables. It knows nothing of names or of what a decision may see.
namespace rankwise::detail::elimination {

inline constexpr Index none = -1;

struct Variable {
  Index states = 1;
  Index fixed = none;   ///< The state that it is known to have.
  Index stage = 0;      ///< Lower stages are eliminated first.
  bool chosen = false;  ///< Maximised over, not summed.

  bool is_free() const { return fixed == none && states > 1; }
};

/// A view of a table, row-major over its variables. Probabilities multiply and utilities add.
struct Factor {
  std::span<const Index> variables;
  const double* values = nullptr;  ///< Without any, every probability is 1.
  bool is_utility = false;
  double weight = 1;  ///< Multiplies a utility.
};

struct FactorGraph {
  List<Variable> variables;
  List<Factor> factors;
  /// Whether products can leave the range of a double, as the likelihood of much evidence does.
  bool needs_rescaling = false;
};

}  // namespace rankwise::detail::elimination
