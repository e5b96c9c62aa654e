#pragma once

#include <string_view>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/list.hpp"

/// Input past these sizes is refused before any work starts.
namespace rankwise::limits {

inline constexpr Index alternatives = 1'000'000;
inline constexpr Index alternatives_compared_pairwise = 20'000;
inline constexpr Index criteria = 1'000;
inline constexpr Index segments = 1'000;
inline constexpr Index parameters = 5'000;            ///< The length of θ.
inline constexpr Index general_parameters = 200'000;  ///< The same under the general model.
inline constexpr Index matrix_cells = 100'000'000;    ///< In any one matrix, such as the features.
inline constexpr Index statements = 100'000;
inline constexpr Index statement_links = 100'000;  ///< In one chain, such as a > b > c.
inline constexpr Index lottery_outcomes = 1'000;
inline constexpr Index samples = 2'000'000'000;
inline constexpr Index threads = 1'024;
inline constexpr Index file_bytes = Index{512} << 20;

inline void require(Index count, Index limit, std::string_view what) {
  if (count > limit) detail::refuse("too many ", what, ": ", count, " (the limit is ", limit, ")");
}

}  // namespace rankwise::limits

namespace rankwise::detail {

/// For methods whose result has an entry for each pair.
inline void require_pairwise_size(Index alternatives) {
  limits::require(alternatives, limits::alternatives_compared_pairwise, "alternatives to compare in pairs");
}

}  // namespace rankwise::detail
