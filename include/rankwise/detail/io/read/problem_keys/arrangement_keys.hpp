#pragma once

#include <string>
#include <string_view>

#include "rankwise/detail/io/read/problem_keys/key_family.hpp"

namespace rankwise::detail {

/// Where the table stands in its file: see io::Arrangement. A table that rankwise writes needs none of this.
class ArrangementKeys final : public KeyFamily {
 public:
  Labels keys() const override {
    return {"sheet",
            "encoding",
            "cells",
            "header_lacks_corner",
            "criteria_in_rows",
            "weights_in",
            "directions_in",
            "not_alternatives",
            "real_alternatives",
            "header_rows",
            "where",
            "intervals",
            "normals",
            "names",
            "criteria_in",
            "values_in"};
  }

  void describe_table(const TomlDocument& toml, io::TableSpec& spec) const override {
    io::Arrangement& how = spec.arrangement;
    const auto text = [&](std::string_view key) {
      return toml.find(key) ? label(toml, *toml.find(key), key) : "";
    };
    how.sheet = text("sheet");
    how.encoding = text("encoding");
    how.cells = text("cells");
    how.weights_in = text("weights_in");
    how.directions_in = text("directions_in");
    how.criteria_in = text("criteria_in");
    how.values_in = text("values_in");
    how.not_alternatives = labels(toml, "not_alternatives");
    how.real_alternatives = labels(toml, "real_alternatives");
    how.intervals = pairs(toml, "intervals");
    how.normals = pairs(toml, "normals");
    if (toml.find("names") != nullptr) how.names = labels(toml, "names");
    if (const auto* node = toml.find("header_lacks_corner"))
      how.header_lacks_corner = toml.flag(*node, "header_lacks_corner");
    if (const auto* node = toml.find("criteria_in_rows"))
      how.criteria_in_rows = toml.flag(*node, "criteria_in_rows");
    if (const auto* node = toml.find("header_rows")) {
      const double rows = toml.number(*node, "header_rows");
      if (rows != 0 && rows != 1 && rows != 2) toml.refuse_at(*node, "'header_rows' must be 0, 1 or 2");
      how.header_rows = static_cast<int>(rows);
    }
    if (const auto* node = toml.find("where")) {
      for (const auto& [heading, value] : toml.entries(*node, "where"))
        how.where.emplace_back(heading, label(toml, *value, heading));
    }
  }

 private:
  /// A year may be typed without quotes.
  static std::string label(const TomlDocument& toml, const toml::node& node, std::string_view key) {
    return node.is_number() ? toml_number(toml.number(node, key)) : toml.text(node, key);
  }

  /// One, or a list of them.
  static Labels labels(const TomlDocument& toml, std::string_view key) {
    const toml::node* node = toml.find(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {label(toml, *node, key)};
    Labels all;
    for (const toml::node* item : toml.items(*node, key)) all.push_back(label(toml, *item, key));
    return all;
  }

  static List<io::ColumnPair> pairs(const TomlDocument& toml, std::string_view key) {
    if (toml.find(key) == nullptr) return {};
    List<io::ColumnPair> all;
    for (const auto& [name, value] : toml.entries(*toml.find(key), key)) {
      const Labels columns = toml.texts(*value, name);
      if (columns.count() != 2 || name.empty())
        toml.refuse_at(*value, quote(key),
                       " takes a name and two columns, as in { cost = [\"cost_a\", \"cost_b\"] }");
      all.push_back({single_spaced(name), columns[0], columns[1]});
    }
    return all;
  }
};

}  // namespace rankwise::detail
