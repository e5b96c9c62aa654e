#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/text_file.hpp"

namespace rankwise::io {

RANKWISE_INLINE JsonValue JsonValue::parse(std::string_view bytes, const std::string& source,
                                           std::string_view format, Index latest_version) {
  return parse_any(bytes, source, {std::string{format}}, latest_version);
}

RANKWISE_INLINE JsonValue JsonValue::parse_any(std::string_view bytes, const std::string& source,
                                               const Labels& formats, Index latest_version) {
  detail::at_place(source, [&] { limits::require(std::ssize(bytes), limits::json_bytes, "bytes"); });
  const std::string_view text = utf8_text(bytes, source);
  // The callback form of the parser takes quadratic time on long lists of objects, so depth gets its own
  // pass.
  DepthCheck check{text, source};
  nlohmann::json::sax_parse(text, &check);
  auto document = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
  JsonValue root{document, document.get(), source, ""};
  if (!root.contains("format") || std::ranges::count(formats, root["format"].text()) == 0) {
    detail::refuse(source, ": this is not a file of the format '", detail::join(formats, "' or '"), "'");
  }
  if (const Index version = root["version"].integer(1, 1'000'000); version > latest_version) {
    detail::refuse(source, ": this is a version ", version, " file, and this rankwise reads up to version ",
                   latest_version);
  }
  return root;
}

RANKWISE_INLINE JsonValue JsonValue::operator[](const std::string& key) const {
  if (!contains(key)) refuse("must be an object with the key ", detail::quote(key));
  return {document_, &value_->at(key), source_, path_.empty() ? key : detail::concat(path_, '.', key)};
}

RANKWISE_INLINE List<JsonValue> JsonValue::items() const {
  if (!value_->is_array()) refuse("must be a list");
  limits::require(std::ssize(*value_), limits::alternatives, "items in a list of " + source_);
  List<JsonValue> all;
  for (const auto& item : *value_)
    all.push_back({document_, &item, source_, detail::concat(path_, '[', all.count(), ']')});
  return all;
}

RANKWISE_INLINE std::string JsonValue::text() const {
  if (!value_->is_string()) refuse("must be text");
  return value_->get<std::string>();
}

RANKWISE_INLINE double JsonValue::number() const {
  if (!value_->is_number()) refuse("must be a number");
  return value_->get<double>();
}

RANKWISE_INLINE Index JsonValue::integer(Index least, Index most) const {
  const double found = number();
  if (found != std::floor(found) || found < static_cast<double>(least) || found > static_cast<double>(most) ||
      std::abs(found) > 0x1p53) {
    refuse("must be a whole number from ", least, " to ", most);
  }
  return static_cast<Index>(found);
}

RANKWISE_INLINE Index JsonValue::choice(const Labels& allowed) const {
  const auto found = std::ranges::find(allowed, text());
  if (found == allowed.end()) refuse("must be \"", detail::join(allowed, "\" or \""), '"');
  return found - allowed.begin();
}

RANKWISE_INLINE List<double> JsonValue::numbers() const {
  List<double> all;
  for (const JsonValue& item : items()) all.push_back(item.number());
  return all;
}

RANKWISE_INLINE Labels JsonValue::texts() const {
  Labels all;
  for (const JsonValue& item : items()) all.push_back(item.text());
  return all;
}

RANKWISE_INLINE bool JsonValue::DepthCheck::start_array(std::size_t) {
  if (++depth > limits::json_nesting)
    detail::refuse(source, ": nested too deeply (the limit is ", limits::json_nesting, ")");
  return true;
}

RANKWISE_INLINE bool JsonValue::DepthCheck::parse_error(std::size_t byte, const std::string& token,
                                                        const nlohmann::json::exception&) {
  detail::refuse(detail::place(source, std::max<Index>(1, detail::line_at(text, byte))),
                 ": not valid JSON at ", detail::quote(token));
}

}  // namespace rankwise::io
