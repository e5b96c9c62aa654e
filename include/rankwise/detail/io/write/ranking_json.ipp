#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/io/ranking_json.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const DerivedRanking& best) {
  detail::JsonWriter json{out};
  json.object([&] { write_ranking_members(json.member("alternatives", best.ranking.alternatives), best); });
}

}  // namespace rankwise::io
