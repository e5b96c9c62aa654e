#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "rankwise/core/relation.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/write/digit_cache.hpp"

namespace rankwise::detail {

/// Writes one JSON object as a stream. A result can hold millions of numbers, and a document tree for them
/// would take more time and memory than working them out did.
///
///     JsonWriter json{out};
///     json.object([&] { json.member("ranks", ranks).member("slack", std::optional<double>{}); });
///
/// A value is text, a number, a bool, an optional, a range, an Eigen vector or matrix, a Relation, or a
/// function that writes the members of an object.
class JsonWriter {
 public:
  explicit JsonWriter(std::ostream& out) : out_{out} {}

  /// The whole document.
  template <class Members>
  void object(const Members& members) {
    write(members);
    text_ += '\n';
    flush();
  }

  template <class Value>
  JsonWriter& member(std::string_view key, const Value& value) {
    if (!std::exchange(first_member_, false)) text_ += ',';
    write(key);
    text_ += ':';
    write(value);
    return *this;
  }

  /// A list of objects: members(item) writes those of each.
  template <class Range, class Members>
  JsonWriter& objects(std::string_view key, const Range& items, const Members& members) {
    const auto one = [&](const auto& item) { return [&members, &item] { members(item); }; };
    List<decltype(one(*std::begin(items)))> all;
    for (const auto& item : items) all.push_back(one(item));
    return member(key, all);
  }

 private:
  static constexpr std::size_t bytes_between_flushes = 1 << 16;

  template <class Item>
  void array(Index count, const Item& write_item) {
    text_ += '[';
    for (Index i = 0; i < count; ++i) {
      if (i > 0) text_ += ',';
      write_item(i);
    }
    text_ += ']';
    if (text_.size() > bytes_between_flushes) flush();
  }

  template <class Value>
  void write(const Value& value) {
    if constexpr (std::same_as<Value, bool>) {
      text_ += value ? std::string_view{"true"} : std::string_view{"false"};
    } else if constexpr (std::floating_point<Value>) {
      write_number(value);
    } else if constexpr (std::integral<Value>) {
      append(text_, value);
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      write_text(value);
    } else if constexpr (std::same_as<Value, Interval>) {
      array(2, [&](Index end) { write(end == 0 ? value.low : value.high); });
    } else if constexpr (std::derived_from<Value, BitMatrix>) {
      array(value.size(), [&](Index a) { array(value.size(), [&](Index b) { write(value(a, b)); }); });
    } else if constexpr (requires { Value::IsVectorAtCompileTime; }) {
      if constexpr (Value::IsVectorAtCompileTime) {
        array(value.size(), [&](Index i) { write(value(i)); });
      } else {
        array(value.rows(), [&](Index i) { array(value.cols(), [&](Index j) { write(value(i, j)); }); });
      }
    } else if constexpr (requires { value.valueless_by_exception(); }) {
      std::visit([&](const auto& held) { write(held); }, value);
    } else if constexpr (requires { value.has_value(); }) {
      value ? write(*value) : void(text_ += "null");
    } else if constexpr (std::invocable<Value>) {
      text_ += '{';
      first_member_ = true;
      value();
      first_member_ = false;
      text_ += '}';
    } else {
      auto item = std::begin(value);
      array(std::ssize(value), [&](Index) { write<std::ranges::range_value_t<Value>>(*item++); });
    }
  }

  void write_text(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
      ((text_ += '"') += text) += '"';
    } else {
      text_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
  }

  void write_number(double number) {
    if (!std::isfinite(number)) return void(text_ += "null");
    digits_.append(text_, number);
  }

  void flush() {
    out_ << text_;
    text_.clear();
  }

  std::ostream& out_;
  std::string text_;
  bool first_member_ = true;
  DigitCache digits_;
};

/// The members "alternatives" and "criteria".
inline void write_labels(JsonWriter& json, const Table& table) {
  json.member("alternatives", table.alternatives().labels())
      .member("criteria", table.criterion_names().labels());
  Labels excluded;
  Labels reasons;
  for (const Exclusion& exclusion : table.excluded()) {
    excluded.push_back(exclusion.alternative);
    reasons.push_back(exclusion.reason);
  }
  json.member("excluded", excluded).member("exclusion_reasons", reasons);
}

}  // namespace rankwise::detail
