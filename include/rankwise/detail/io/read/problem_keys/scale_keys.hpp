#pragma once

#include <string>

#include "rankwise/detail/io/read/problem_keys/key_family.hpp"
#include "rankwise/detail/io/read/table_columns.hpp"

namespace rankwise::detail {

/// Each criterion's direction, and what is known of its scale, and its scoring rule.
class ScaleKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"ranges"}; }
  Labels criterion_keys() const override {
    return {"direction", "range",   "segments", "breakpoints", "levels",
            "shape",     "ordinal", "points",   "target",      "score"};
  }

  void read_criterion_key(const TomlDocument& toml, const std::string& key, const toml::node& value,
                          io::ColumnSpec& column) const override {
    ScaleOptions& scale = column.scale;
    if (key == "direction") column.direction = direction(toml, value, column.name);
    if (key == "range") read_range(toml, value, scale);
    if (key == "segments") scale.segments = toml.count(value, key, limits::segments);
    if (key == "breakpoints") scale.breakpoints = toml.numbers(value, key);
    if (key == "levels") scale.levels = toml.texts(value, key);
    if (key == "ordinal") scale.ordinal = toml.flag(value, key);
    if (key == "points") scale.points = points(toml, value);
    // A direction that is typed too takes its place, whichever comes first.
    if (!column.direction && !scale.points.empty())
      column.direction = scored(column.name, scale.points).direction;
    if (key == "target") scale.target = toml.number(value, key);
    if (key == "score") scale.ratio = toml.choice(value, key, {"ratio"}) == "ratio";
    if (key == "shape") {
      const std::string shape = toml.choice(value, key, {"any", "concave", "convex"});
      scale.shape = shape == "any" ? Shape::any : shape == "concave" ? Shape::concave : Shape::convex;
    }
  }

  void describe_table(const TomlDocument& toml, io::TableSpec& spec) const override {
    const toml::node* ranges = toml.find("ranges");
    if (ranges != nullptr && ranges->is_array()) {
      const List<double> ends = toml.numbers(*ranges, "ranges");
      if (ends.count() != 2 || !(ends[0] < ends[1]))
        toml.refuse_at(*ranges,
                       "'ranges' takes two ascending numbers, as in [1, 5], or the word \"observed\"");
      spec.common_range = Interval{ends[0], ends[1]};
    } else if (ranges != nullptr) {
      spec.observed_ranges = toml.choice(*ranges, "ranges", {"observed"}) == "observed";
    }
    for (io::ColumnSpec& column : spec.criteria) {
      if (column.scale.target && column.direction)
        refuse(column.origin, ": criterion ", quote(column.name), " has a target, so it takes no direction");
      if (column.scale.target) column.direction = Direction::maximize;
    }
  }

  void write_criterion(const Criterion& criterion, Labels& entries) const override {
    const ScaleOptions& scale = criterion.scale;
    if (scale.levels.empty()) {
      if (!scale.target)
        entries.push_back("direction = " +
                          toml_string(criterion.direction == Direction::minimize ? "min" : "max"));
    } else {
      entries.push_back("levels = " + toml_list(scale.levels));
    }
    if (scale.target) entries.push_back("target = " + toml_number(*scale.target));
    if (scale.ratio) entries.emplace_back("score = \"ratio\"");
    if (!scale.points.empty()) entries.push_back("points = " + points_text(scale));
    if (scale.range)
      entries.push_back("range = " + toml_list(List<double>{scale.range->low, scale.range->high}));
    if (scale.observed) entries.emplace_back("range = \"observed\"");
    if (scale.segments) entries.push_back(concat("segments = ", *scale.segments));
    if (!scale.breakpoints.empty()) entries.push_back("breakpoints = " + toml_list(scale.breakpoints));
    if (scale.shape != Shape::any)
      entries.push_back("shape = " + toml_string(scale.shape == Shape::concave ? "concave" : "convex"));
    if (scale.ordinal) entries.emplace_back("ordinal = true");
  }

 private:
  static Direction direction(const TomlDocument& toml, const toml::node& node, const std::string& criterion) {
    const auto named = node.is_string() ? direction_named(node.as_string()->get()) : std::nullopt;
    if (!named) {
      toml.refuse_at(node, "the direction of ", quote(criterion), " must be \"min\" or \"max\"",
                     node.is_array() ? "; write levels as { levels = [...] }" : "");
    }
    return *named;
  }

  /// Pairs of a value and its score, or for levels just a score for each.
  static List<ScorePoint> points(const TomlDocument& toml, const toml::node& node) {
    List<ScorePoint> read;
    for (const toml::node* item : toml.items(node, "points")) {
      const List<double> pair =
          item->is_array() ? toml.numbers(*item, "points")
                           : List<double>{static_cast<double>(read.count()), toml.number(*item, "points")};
      if (pair.count() != 2)
        toml.refuse_at(*item, "'points' takes pairs of a value and its score, as in [[0, 1], [30, 0]]");
      read.push_back({pair[0], pair[1]});
    }
    return read;
  }

  static std::string points_text(const ScaleOptions& scale) {
    Labels items;
    for (const auto& [value, score] : scale.points)
      items.push_back(scale.levels.empty() ? toml_list(List<double>{value, score}) : toml_number(score));
    return concat('[', join(items, ", "), ']');
  }

  static void read_range(const TomlDocument& toml, const toml::node& node, ScaleOptions& scale) {
    if (node.is_string() && lowercase(trim_typed(node.as_string()->get())) == "observed") {
      scale.observed = true;
      return;
    }
    const List<double> ends = node.is_array() ? toml.numbers(node, "range") : List<double>{};
    if (ends.count() != 2)
      toml.refuse_at(node, "'range' takes two numbers, as in [0.5, 1200], or the word \"observed\"");
    scale.range = Interval{ends[0], ends[1]};
  }
};

}  // namespace rankwise::detail
