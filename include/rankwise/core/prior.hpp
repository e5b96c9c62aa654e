#pragma once

#include <string_view>

namespace rankwise {

/// Which value functions count as equally likely before anything is said. Every method that samples then
/// conditions it on the statements. An equality counts as the limit of |gap| < ε.
enum class Prior {
  /// Uniform on θ. It favours criteria that have more segments, levels or distinct values.
  uniform,
  /// The weights are uniform on their simplex, and each marginal function has a random shape of its own. With
  /// one segment for each criterion, that is the same as `uniform`.
  weights,
  /// The user's own draws of θ.
  given,
};

/// The enumerator's name, as files and JSON have it.
constexpr std::string_view name_of(Prior prior) {
  return prior == Prior::uniform ? "uniform" : prior == Prior::weights ? "weights" : "given";
}

}  // namespace rankwise
