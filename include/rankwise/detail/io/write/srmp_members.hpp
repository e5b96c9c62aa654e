#pragma once

#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise::detail {

/// The members of a saved model, for an object of the caller's.
inline void write_srmp_members(JsonWriter& json, const SrmpParameters& model) {
  json.member("format", "rankwise-srmp").member("version", 1);
  json.objects("criteria", model.criteria, [&](const Criterion& criterion) {
    json.member("name", criterion.name).member("direction", io::direction_word(criterion));
    if (!criterion.scale.levels.empty()) json.member("levels", criterion.scale.levels);
  });
  json.member("weights", model.weights).member("profiles", model.profiles).member("order", model.order);
}

}  // namespace rankwise::detail
