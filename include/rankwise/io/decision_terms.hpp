#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "rankwise/risk/utility_function.hpp"

// Lotteries, utilities and NAME=VALUE pairs, as they are typed on a command line.
namespace rankwise::limits {

inline constexpr Index lottery_nesting = 32;

}  // namespace rankwise::limits

namespace rankwise::io {

/// "1000", "0.5: 0 | 0.5: 3000", or with lotteries as prizes, "0.2: (0.5: 0 | 0.5: 3000) | 0.8: 1000".
risk::Lottery parse_lottery(std::string_view text);

/// "linear", "log(5000)", "exponential(2000)", "power(0.5, 100)" or "assessed(0, 3000, 1000=0.6)".
risk::UtilityFunction parse_utility(std::string_view text);

/// At which sign a setting is parted, since a name or a value may hold more.
enum class Equals { first, last };

/// The two sides of "NAME=VALUE".
std::pair<std::string, std::string> parse_setting(std::string_view text, Equals sign = Equals::first);

/// A typed number. A point is a decimal point, and 1,000 is refused as ambiguous.
double parse_amount(std::string_view text);

/// Numbers such as 0.3, 30% or 1/3, with commas between them.
List<double> parse_shares(std::string_view text);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/decision_terms.ipp"
#endif
