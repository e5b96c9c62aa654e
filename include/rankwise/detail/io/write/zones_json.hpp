#pragma once

#include <array>

#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise::detail::zones_json {

/// An infinite side comes out as null.
inline void write_box(JsonWriter& json, const ZoneBox& box) {
  json.member("limits", [&] {
    for (const ZoneLimit& limit : box) {
      if (limit.levels.empty()) {
        json.member(limit.input, std::array{limit.low, limit.high});
      } else {
        json.member(limit.input, limit.levels);
      }
    }
  });
  json.member("rule", rule_of(box));
}

}  // namespace rankwise::detail::zones_json
