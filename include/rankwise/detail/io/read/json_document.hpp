#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"

namespace rankwise::limits {

inline constexpr Index json_bytes = Index{64} << 20;
inline constexpr Index json_nesting = 16;

}  // namespace rankwise::limits

namespace rankwise::io {

/// A value in a saved JSON file. Each look-up checks the type, and its error names the file and the key.
///
///     const JsonValue saved = JsonValue::parse(text, "model.json", "rankwise-srmp", 1);
///     const List<double> weights = saved["weights"].numbers();
class JsonValue {
 public:
  /// The root of a file whose "format" is `format`, and whose "version" is from 1 to `latest_version`.
  static JsonValue parse(std::string_view bytes, const std::string& source, std::string_view format,
                         Index latest_version);
  /// The same for a file of any of several formats.
  static JsonValue parse_any(std::string_view bytes, const std::string& source, const Labels& formats,
                             Index latest_version);

  bool contains(const std::string& key) const { return value_->is_object() && value_->contains(key); }
  bool is_null() const { return value_->is_null(); }

  JsonValue operator[](const std::string& key) const;

  List<JsonValue> items() const;

  std::string text() const;

  double number() const;

  Index integer(Index least, Index most) const;

  /// The position in `allowed` of this text.
  Index choice(const Labels& allowed) const;

  List<double> numbers() const;

  Labels texts() const;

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
    bool start_array(std::size_t) override;
    bool parse_error(std::size_t byte, const std::string& token, const nlohmann::json::exception&) override;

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

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/json_document.ipp"
#endif
