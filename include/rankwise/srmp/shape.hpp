#pragma once

#include <cstdint>
#include <string_view>

#include "rankwise/models/srmp.hpp"

namespace rankwise::limits {

/// The most criteria to learn an SRMP model on.
inline constexpr int srmp_criteria = 16;
/// The most profiles to learn.
inline constexpr int srmp_profiles = 8;
/// The most comparisons and claims on weights. Each link of a chain is one.
inline constexpr Index srmp_claims = 10'000;
/// A statement on weights is scaled to whole numbers, none above this.
inline constexpr std::int64_t srmp_weight_factor = 100'000;
/// The most models in a pool, whose votes are summed in 16 bits.
inline constexpr Index srmp_pool = 30'000;
/// The most alternatives that srmp::robust() compares.
inline constexpr Index srmp_robust_alternatives = 2'000;

}  // namespace rankwise::limits

namespace rankwise::srmp {

/// What the learners return: doubles, on any number of criteria.
using Model = SrmpModel<>;

/// What is known of the model beforehand.
struct Shape {
  int profiles = 2;  ///< Their number.
  /// All of them or none: worst first, in the criteria's units.
  List<List<double>> known_profiles = {};
  /// The profiles' numbers, from 0, in the order of use; or none.
  List<int> known_order = {};
};

/// Which of the many models that fit is returned.
enum class Configuration {
  first,    ///< The first one found.
  closest,  ///< One near the previous model.
  centred,  ///< One in the middle of them.
};

/// The enumerator's name, as the command line takes it.
constexpr std::string_view name_of(Configuration configuration) {
  return configuration == Configuration::first     ? "first"
         : configuration == Configuration::closest ? "closest"
                                                   : "centred";
}

}  // namespace rankwise::srmp
