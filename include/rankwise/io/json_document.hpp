#pragma once

#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/io/text_file.hpp"

namespace rankwise {

namespace limits {
inline constexpr Index json_bytes = Index{64} << 20;
inline constexpr Index json_nesting = 16;
}  // namespace limits

namespace io {

/// A value in a saved JSON file. Each look-up checks the type, and its error names the file and the key.
///
///     const JsonValue saved = JsonValue::parse(text, "model.json", "rankwise-srmp", 1);
///     const List<double> weights = saved["weights"].numbers();
class JsonValue {
 public:
  /// The root of a file whose "format" is `format`, and whose "version" is from 1 to `latest_version`.
  static JsonValue parse(std::string_view bytes, const std::string& source, std::string_view format,
                         Index latest_version) {
    detail::at_place(source, [&] { limits::require(std::ssize(bytes), limits::json_bytes, "bytes"); });
    const std::string_view text = utf8_text(bytes, source);
    // The callback form of the parser takes quadratic time on long lists of objects, so depth gets its own
    // pass.
    DepthCheck check{text, source};
    nlohmann::json::sax_parse(text, &check);
    auto document = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
    JsonValue root{document, document.get(), source, ""};
    if (!root.contains("format") || root["format"].text() != format) {
      detail::refuse(source, ": this is not a file of the format ", detail::quote(format));
    }
    if (const Index version = root["version"].integer(1, 1'000'000); version > latest_version) {
      detail::refuse(source, ": this is a version ", version, " file, and this rankwise reads up to version ",
                     latest_version);
    }
    return root;
  }

  bool contains(const std::string& key) const { return value_->is_object() && value_->contains(key); }
  bool is_null() const { return value_->is_null(); }

  JsonValue operator[](const std::string& key) const {
    if (!contains(key)) refuse("must be an object with the key ", detail::quote(key));
    return {document_, &value_->at(key), source_, path_.empty() ? key : detail::concat(path_, '.', key)};
  }

  List<JsonValue> items() const {
    if (!value_->is_array()) refuse("must be a list");
    limits::require(std::ssize(*value_), limits::alternatives, "items in a list of " + source_);
    List<JsonValue> all;
    for (const auto& item : *value_)
      all.push_back({document_, &item, source_, detail::concat(path_, '[', all.count(), ']')});
    return all;
  }

  std::string text() const {
    if (!value_->is_string()) refuse("must be text");
    return value_->get<std::string>();
  }

  double number() const {
    if (!value_->is_number()) refuse("must be a number");
    return value_->get<double>();
  }

  Index integer(Index least, Index most) const {
    const double found = number();
    if (found != std::floor(found) || found < static_cast<double>(least) ||
        found > static_cast<double>(most) || std::abs(found) > 0x1p53) {
      refuse("must be a whole number from ", least, " to ", most);
    }
    return static_cast<Index>(found);
  }

  /// The position in `allowed` of this text.
  Index choice(const Labels& allowed) const {
    const auto found = std::ranges::find(allowed, text());
    if (found == allowed.end()) refuse("must be \"", detail::join(allowed, "\" or \""), '"');
    return found - allowed.begin();
  }

  List<double> numbers() const {
    List<double> all;
    for (const JsonValue& item : items()) all.push_back(item.number());
    return all;
  }

  Labels texts() const {
    Labels all;
    for (const JsonValue& item : items()) all.push_back(item.text());
    return all;
  }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... cause) const {
    detail::refuse(source_, ": ", path_.empty() ? "the file" : detail::quote(path_), " ", cause...);
  }

 private:
  /// Refuses deep nesting and bad syntax before any tree is built.
  struct DepthCheck : nlohmann::json_sax<nlohmann::json> {
    DepthCheck(std::string_view whole, std::string_view name) : text{whole}, source{name} {}

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool key(string_t&) override { return true; }
    bool start_object(std::size_t size) override { return start_array(size); }
    bool end_object() override { return end_array(); }
    bool end_array() override { return --depth >= 0; }
    bool start_array(std::size_t) override {
      if (++depth > limits::json_nesting)
        detail::refuse(source, ": nested too deeply (the limit is ", limits::json_nesting, ")");
      return true;
    }
    bool parse_error(std::size_t byte, const std::string& token, const nlohmann::json::exception&) override {
      detail::refuse(detail::place(source, std::max<Index>(1, detail::line_at(text, byte))),
                     ": not valid JSON at ", detail::quote(token));
    }

    std::string_view text;
    std::string_view source;
    Index depth = 0;
  };

  JsonValue(std::shared_ptr<const nlohmann::json> document, const nlohmann::json* value, std::string source,
            std::string path)
      : document_{std::move(document)}, value_{value}, source_{std::move(source)}, path_{std::move(path)} {}

  std::shared_ptr<const nlohmann::json> document_;
  const nlohmann::json* value_;
  std::string source_;
  std::string path_;
};

}  // namespace io
}  // namespace rankwise
