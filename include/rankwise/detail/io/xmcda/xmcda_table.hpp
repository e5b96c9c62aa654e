#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/read/table_columns.hpp"
#include "rankwise/detail/io/xmcda/xmcda_blocks.hpp"

namespace rankwise::detail::xmcda {

/// What the blocks say of a criterion.
struct Column {
  Element scale = {};
  std::optional<Direction> direction = {};
  std::optional<double> minimum = {};
  std::optional<double> maximum = {};
  Names levels = {};  ///< From worst to best.
  Index points = 0;   ///< Characteristic points. Fewer than two stand for one at each value.
};

/// Reads the alternatives, the criteria, their scales and the performance table.
class TableReader {
 public:
  explicit TableReader(Blocks& blocks) {
    for (const Element& block : blocks.take({"alternatives"})) {
      for (const Element& entry : block.all({"alternative"})) alternatives_.declare(entry);
    }
    for (const Element& block : blocks.take({"criteria"})) {
      for (const Element& entry : block.all({"criterion"})) declare_criterion(entry, blocks);
    }
    for (const Element& block : blocks.take({"performancetable"})) collect_cells(block);
    if (cells_.empty()) {
      refuse(blocks.place(),
             ": there is no <performanceTable> with any value; if it is in another file, give the folder "
             "that holds them all");
    }
    at_place(blocks.place(), [&] {
      limits::require(alternatives_.count(), limits::alternatives, "alternatives");
      limits::require(criteria_.count(), limits::criteria, "criteria");
      limits::require(alternatives_.count() * criteria_.count(), limits::matrix_cells, "cells");
    });
    for_each_criterion(
        blocks.take({"criteriascales"}), {"criterionscale", "criterionscales"},
        [&](const Element& entry, Index j) { read_scale(entry.within({"scales"}).required({"scale"}), j); });
    read_criteria_values(blocks);
  }

  const Roster& alternatives() const { return alternatives_; }
  const Roster& criteria() const { return criteria_; }

  std::string model() const {
    if (!has_points_) return "linear";
    return std::ranges::any_of(columns_, [](const auto& entry) { return entry.second.points >= 2; })
               ? "piecewise"
               : "general";
  }

  Table table(const std::string& place) {
    const Labels& names = criteria_.labels();
    List<Criterion> criteria;
    for (Index j = 0; j < criteria_.count(); ++j) criteria.push_back(criterion(j, names[j]));
    Matrix values = Matrix::Constant(alternatives_.count(), criteria_.count(), std::nan(""));
    UncertainCells uncertain;
    for (const auto& [a, j, entry] : cells_) {
      if (!std::isnan(values(a, j))) entry.refuse("a second value for ", cell_name(a, j));
      const Element value = entry.value();
      const auto [low, high] = cell(value, a, j);
      values(a, j) = low;
      if (low != high)
        uncertain.emplace(std::pair{a, j}, at_place(value.place(), [&, low = low, high = high] {
                            return UncertainValue::uniform(low, high);
                          }));
    }
    for (Index j = 0; j < values.cols(); ++j) {
      for (Index a = 0; a < values.rows(); ++a) {
        if (std::isnan(values(a, j)))
          alternatives_.first_mention(a).refuse("there is no value for ", cell_name(a, j));
      }
    }
    return at_place(place, [&] {
      const Table seen{criteria, alternatives_.labels(), values, uncertain};
      const bool is_piecewise = model() == "piecewise";
      for (Index j = 0; j < criteria.count(); ++j) complete_scale(seen, j, is_piecewise, criteria[j].scale);
      return Table{criteria, seen.alternatives().labels(), values, uncertain};
    });
  }

 private:
  struct Cell {
    Index alternative;
    Index criterion;
    Element entry;
  };

  std::string cell_name(Index a, Index j) const {
    return concat("alternative ", quote(alternatives_.ids()[a]), " on criterion ", quote(criteria_.ids()[j]));
  }

  void declare_criterion(const Element& entry, Blocks& blocks) {
    const auto j = criteria_.declare(entry);
    if (!j) return;
    for (const Element& part : entry.parts()) {
      if (part.is({"scale"})) {
        read_scale(part, *j);
      } else if (!part.is({"active"}) && !part.parts().empty()) {
        blocks.pass_over(part);
      }
    }
  }

  void collect_cells(const Element& block) {
    for (const Element& row : block.all({"alternativeperformances"})) {
      const auto a = alternatives_.meet(row.required({"alternativeid"}));
      if (!a) continue;
      for (const Element& entry : row.all({"performance"}, {"alternativeid"})) {
        if (const auto j = criteria_.meet(entry.required({"criterionid"}))) cells_.push_back({*a, *j, entry});
      }
    }
  }

  template <class Visit>
  void for_each_criterion(const List<Element>& blocks, Tags tags, const Visit& visit) const {
    List<bool> is_given(criteria_.count(), false);
    for (const Element& block : blocks) {
      for (const Element& entry : block.all(tags)) {
        const auto j = criteria_.find(entry.required({"criterionid"}));
        if (!j) continue;
        if (is_given[*j])
          entry.refuse("a second ", entry.shown(), " for criterion ", quote(criteria_.ids()[*j]));
        is_given[*j] = true;
        visit(entry, *j);
      }
    }
  }

  /// The two blocks of the RORUTA services. Their directions replace those of the scales, as they do there.
  void read_criteria_values(Blocks& blocks) {
    const auto read = [&](Tags meanings, const auto& visit) {
      const List<Element> taken =
          blocks.take({"criteriavalues"}, [&](const Element& block) { return block.means(meanings); });
      for_each_criterion(taken, {"criterionvalue", "criterionvalues"}, visit);
      return !taken.empty();
    };
    read({"preferencedirection", "preferencedirections"}, [&](const Element& entry, Index j) {
      if (columns_[j].levels.count() > 0)
        entry.refuse("a qualitative scale takes its direction only from its <scale>");
      columns_[j].direction =
          entry.value().whole_number(0, 1) == 1 ? Direction::minimize : Direction::maximize;
    });
    has_points_ = read({"characteristicpoints"}, [&](const Element& entry, Index j) {
      columns_[j].points = entry.value().whole_number(0, limits::segments + 1);
    });
  }

  void read_scale(const Element& scale, Index j) {
    Column& column = columns_[j];
    if (column.scale)
      scale.refuse("criterion ", quote(criteria_.ids()[j]), " already has a scale, at ",
                   column.scale.place());
    column.scale = scale;
    const Element kind = scale.child({"quantitative", "qualitative", "nominal"});
    if (!kind) return;
    if (kind.is({"nominal"}))
      kind.refuse("criterion ", quote(criteria_.ids()[j]),
                  " has a nominal scale, whose labels have no order");
    if (const Element given = kind.child({"preferencedirection"})) {
      column.direction = direction_named(given.text());
      if (!column.direction) given.refuse("the direction must be min or max, not ", quote(given.text()));
    }
    if (kind.is({"qualitative"})) return read_levels(kind, column);
    for (const Element& end : kind.all({"minimum", "maximum"}, {"preferencedirection"})) {
      if (!end.content().is({"na"}))
        (end.is({"minimum"}) ? column.minimum : column.maximum) = end.content().number();
    }
  }

  static void read_levels(const Element& kind, Column& column) {
    if (!column.direction)
      kind.refuse(kind.shown(), " has no <preferenceDirection>, so the order of its labels is open");
    std::map<double, std::string> by_merit;
    for (const Element& entry :
         kind.within({"valuedlabels"}).all({"valuedlabel", "rankedlabel"}, {"preferencedirection"})) {
      const double value =
          entry.is({"rankedlabel"}) ? entry.required({"rank"}).digits() : entry.value().number();
      const auto [other, is_new] = by_merit.emplace(column.direction == Direction::maximize ? value : -value,
                                                    entry.required({"label"}).text());
      if (!is_new) entry.refuse("this label ties with ", quote(other->second), "; levels must differ");
    }
    if (by_merit.size() < 2) kind.refuse(kind.shown(), " needs at least two labels");
    Labels levels;
    for (const auto& level : by_merit) levels.push_back(level.second);
    column.levels = at_place(kind.place(), [&] { return Names{"level", levels}; });
    column.direction = Direction::maximize;
  }

  Criterion criterion(Index j, const std::string& name) {
    const Column& column = columns_[j];
    if (!column.direction) {
      criteria_.first_mention(j).refuse("criterion ", quote(criteria_.ids()[j]),
                                        " has no <preferenceDirection>; if its scale is in another file, "
                                        "give the folder that holds them all");
    }
    Criterion made{name, *column.direction, {.levels = column.levels.labels()}};
    made.scale.ordinal = column.levels.count() > 0 && !column.scale.means({lowercase(equally_spaced)});
    made.scale.observed = column.levels.count() == 0 && !column.minimum && !column.maximum && column.scale &&
                          column.scale.means({lowercase(observed_range_mark)});
    return made;
  }

  /// The two ends are equal, unless the value is an interval.
  Interval cell(const Element& value, Index a, Index j) {
    const Column& column = columns_[j];
    if (value.is({"na"})) value.refuse("there is no value for ", cell_name(a, j));
    if (column.levels.count() > 0) {
      const Element label = value.within({"label"});
      if (!label.is({"label"})) value.refuse("expected a <label> for ", cell_name(a, j));
      const auto level = column.levels.find(label.text());
      if (!level)
        label.refuse(quote(label.text()), " is not a label of criterion ", quote(criteria_.ids()[j]),
                     suggestion(label.text(), column.levels.labels()));
      return {static_cast<double>(*level), static_cast<double>(*level)};
    }
    const bool is_interval = value.is({"interval"});
    const double low = (is_interval ? value.required({"lowerbound"}).content() : value).number();
    const double high = is_interval ? value.required({"upperbound"}).content().number() : low;
    if (low < column.minimum.value_or(low) || high > column.maximum.value_or(high))
      value.refuse("the value of ", cell_name(a, j), " is outside the scale at ", column.scale.place());
    return {low, high};
  }

  /// What depends on the values: an end of the range that was left open, and a point at each value.
  void complete_scale(const Table& seen, Index j, bool is_piecewise, ScaleOptions& scale) {
    const Column& column = columns_[j];
    if (!scale.levels.empty()) return;
    const Interval observed = seen.observed_range(j);
    const Interval ends{column.minimum.value_or(observed.low), column.maximum.value_or(observed.high)};
    if (ends.low == ends.high) return;
    if (column.minimum || column.maximum) scale.range = ends;
    if (!is_piecewise) return;
    if (column.points >= 2) {
      scale.segments = static_cast<int>(column.points - 1);
      return;
    }
    scale.observed = false;
    List<double>& points = scale.breakpoints = {ends.low, ends.high};
    for (Index a = 0; a < seen.rows(); ++a) points.push_back(seen.values()(a, j));
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
  }

  Roster alternatives_{"alternative"};
  Roster criteria_{"criterion"};
  std::map<Index, Column> columns_;
  List<Cell> cells_;
  bool has_points_ = false;
};

}  // namespace rankwise::detail::xmcda
