#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/write/marginals_json.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/table_reader.hpp"
#include "rankwise/io/value_function_file.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise::detail {

/// A model may bend a rule's scores further, as the geometric mean does.
inline bool follows_its_rule(const Scale<>& scale) {
  if (!scale.criterion().has_rule()) return false;
  List<double> points = scale.breakpoints();
  std::ranges::sort(points);
  const Scale<> read_back{scale.criterion(), points};
  return std::ranges::all_of(List<double>{0, 0.137, 0.5, 0.871, 1}, [&](double part) {
    const double value = std::lerp(points.front(), points.back(), part);
    return std::abs(scale.ramp(0, value) - read_back.ramp(0, value)) <= rounding_tolerance;
  });
}

inline void read_saved_rule(const io::JsonValue& marginal, ScaleOptions& scale) {
  if (marginal.contains("target")) scale.target = marginal["target"].number();
  if (marginal.contains("score")) scale.ratio = marginal["score"].choice({"ratio"}) == 0;
  if (!marginal.contains("points")) return;
  for (const io::JsonValue& point : marginal["points"].items()) {
    const List<double> both = point.numbers();
    if (both.count() != 2) point.refuse("must be a value and its score");
    scale.points.push_back({both[0], both[1]});
  }
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_value_function(std::ostream& out, const ValueFunction<>& function) {
  for (const Scale<>& scale : function.feature_map().scales()) {
    if (scale.has_curve() && !detail::follows_its_rule(scale)) {
      detail::refuse("criterion ", detail::quote(scale.criterion().name),
                     " is scored by the model's own curve, which a saved function cannot hold");
    }
  }
  detail::JsonWriter json{out};
  json.object([&] {
    detail::write_marginals(json.member("format", value_function_format).member("version", 1), function);
  });
}

RANKWISE_INLINE void save_value_function(const std::filesystem::path& path, const ValueFunction<>& function) {
  write_file(path, [&](std::ostream& out) { write_value_function(out, function); });
}

RANKWISE_INLINE ValueFunction<> parse_value_function(std::string_view text, const std::string& source) {
  const JsonValue saved = JsonValue::parse(text, source, value_function_format, 1);
  List<Scale<>> scales;
  List<double> theta;
  Labels names;
  for (const JsonValue& marginal : saved["marginals"].items()) {
    const bool rises = marginal["direction"].choice({"min", "max"}) == 1;
    Criterion criterion{marginal["criterion"].text(), rises ? Direction::maximize : Direction::minimize};
    if (marginal.contains("levels")) criterion.scale.levels = marginal["levels"].texts();
    detail::read_saved_rule(marginal, criterion.scale);
    names.push_back(criterion.name);
    const List<double> breakpoints = marginal["breakpoints"].numbers();
    detail::at_place(source, [&] {
      criterion.validate();
      scales.emplace_back(criterion, breakpoints);
    });
    if (criterion.has_rule()) {
      theta.push_back(marginal["weight"].number());
      continue;
    }
    List<double> values = marginal["values"].numbers();
    if (values.count() != breakpoints.count())
      marginal["values"].refuse("must have a number for each breakpoint");
    if (!rises) std::ranges::reverse(values);
    if (values[0] != 0) marginal["values"].refuse("must be 0 at the criterion's worst end");
    for (Index k = 1; k < values.count(); ++k) theta.push_back(values[k] - values[k - 1]);
    if (values.count() == 1) theta.push_back(marginal["weight"].number());
  }
  if (names.empty()) saved["marginals"].refuse("is empty");
  const List<JsonValue> pairs =
      saved.contains("interactions") ? saved["interactions"].items() : List<JsonValue>{};
  const Names criteria = detail::at_place(source, [&] { return Names{"criterion", names}; });
  FeatureMap<> map = detail::at_place(source, [&] {
    return FeatureMap<>{std::move(scales),
                        pairs.empty() ? FeatureMap<>::Kind::interpolated : FeatureMap<>::Kind::interacting};
  });
  theta.resize(static_cast<std::size_t>(map.parameters()));
  for (const JsonValue& pair : pairs) {
    const Labels both = pair["criteria"].texts();
    const auto i = both.count() == 2 ? criteria.find(both[0]) : std::nullopt;
    const auto j = both.count() == 2 ? criteria.find(both[1]) : std::nullopt;
    if (!i || !j || i == j) pair["criteria"].refuse("must name two different criteria");
    theta[map.interaction(*i, *j)] = pair["value"].number();
  }
  return detail::at_place(source, [&] {
    return ValueFunction<>{std::move(map), Eigen::Map<Vector>{theta.data(), theta.count()}};
  });
}

RANKWISE_INLINE ValueFunction<> load_value_function(const std::filesystem::path& path) {
  return parse_value_function(read_file(path, limits::json_bytes), path.string());
}

RANKWISE_INLINE TableSpec table_spec_of(const ValueFunction<>& function) {
  TableSpec spec;
  for (const Scale<>& scale : function.feature_map().scales()) {
    spec.criteria.push_back(
        {scale.criterion().name, scale.criterion().direction, {.levels = scale.criterion().scale.levels}});
  }
  return spec;
}

}  // namespace rankwise::io
