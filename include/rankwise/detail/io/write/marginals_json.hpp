#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise::detail {

inline void write_rule(JsonWriter& json, const ScaleOptions& scale) {
  List<List<double>> points;
  for (const auto& [value, score] : scale.points) points.push_back({value, score});
  if (!points.empty()) json.member("points", points);
  if (scale.target) json.member("target", scale.target);
  if (scale.ratio) json.member("score", std::string_view{"ratio"});
}

/// The members "marginals" and, where criteria interact, "interactions". Breakpoints ascend, in the user's
/// units.
inline void write_marginals(JsonWriter& json, const ValueFunction<>& function) {
  const FeatureMap<>& map = function.feature_map();
  json.objects("marginals", indices(map.criteria()), [&](Index j) {
    const Criterion& criterion = map.scales()[j].criterion();
    List<double> breakpoints = map.scales()[j].breakpoints();
    std::ranges::sort(breakpoints);
    // A constant criterion scores 0 everywhere, so its weight is given beside its values.
    List<double> values;
    for (const double breakpoint : breakpoints) values.push_back(function.marginal(j, breakpoint));
    json.member("criterion", criterion.name).member("direction", io::direction_word(criterion));
    if (!criterion.scale.levels.empty()) json.member("levels", criterion.scale.levels);
    json.member("breakpoints", breakpoints).member("values", values);
    if (map.scales()[j].is_constant() || criterion.has_rule())
      json.member("weight", function.parameters()[map.first_parameter(j)]);
    write_rule(json, criterion.scale);
  });
  if (!map.interacts()) return;
  List<std::array<Index, 3>> pairs;
  map.for_each_interaction([&](Index i, Index j, Index both) { pairs.push_back({i, j, both}); });
  json.objects("interactions", pairs, [&](const std::array<Index, 3>& pair) {
    json.member("criteria",
                Labels{map.scales()[pair[0]].criterion().name, map.scales()[pair[1]].criterion().name});
    json.member("value", function.parameters()[pair[2]]);
  });
}

}  // namespace rankwise::detail
