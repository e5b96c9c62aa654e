#pragma once

#include <limits>
#include <sstream>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/class_rule_file.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/value_function_file.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_class_rule(std::ostream& out, const ClassRule& rule) {
  std::ostringstream function;
  write_value_function(function, rule.function());
  std::ostringstream added;
  detail::JsonWriter json{added};
  json.object([&] { json.member("classes", rule.classes()).member("thresholds", rule.thresholds()); });
  const std::string members = function.str();
  out << members.substr(0, members.rfind('}')) << ',' << added.str().substr(1);
}

RANKWISE_INLINE void save_class_rule(const std::filesystem::path& path, const ClassRule& rule) {
  write_file(path, [&](std::ostream& out) { write_class_rule(out, rule); });
}

RANKWISE_INLINE std::optional<ClassRule> parse_class_rule(std::string_view text, const std::string& source) {
  ValueFunction<> function = parse_value_function(text, source);
  // The function's own reader has checked the version.
  const JsonValue saved =
      JsonValue::parse(text, source, value_function_format, std::numeric_limits<int>::max());
  if (!saved.contains("classes")) return std::nullopt;
  Labels classes = saved["classes"].texts();
  const List<double> thresholds = saved["thresholds"].numbers();
  return detail::at_place(source, [&] {
    return ClassRule{std::move(function), std::move(classes),
                     Eigen::Map<const Vector>{thresholds.data(), thresholds.count()}};
  });
}

RANKWISE_INLINE std::optional<ClassRule> find_class_rule(const std::filesystem::path& path) {
  return parse_class_rule(read_file(path, limits::json_bytes), path.string());
}

RANKWISE_INLINE ClassRule load_class_rule(const std::filesystem::path& path) {
  std::optional<ClassRule> rule = find_class_rule(path);
  if (!rule)
    detail::refuse(path.string(), ": this function has no classes; save one with rankwise sort --save");
  return std::move(*rule);
}

}  // namespace rankwise::io
