#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/read/table_columns.hpp"
#include "rankwise/detail/io/xmcda/xmcda_hierarchy.hpp"

namespace rankwise::detail::xmcda {

/// What the blocks say of a criterion.
struct Column {
  Element scale = {};
  std::optional<Direction> direction = {};
  std::optional<double> minimum = {};
  std::optional<double> maximum = {};
  Names levels = {};  ///< From worst to best.
  Index points = 0;   ///< Characteristic points. Fewer than two stand for one at each value.
  std::optional<double> weight = {};
};

/// Reads the alternatives, the criteria, their scales and the performance table.
class TableReader {
 public:
  TableReader(Blocks& blocks, const Hierarchy& tree) : tree_{tree} {
    for (const Element& block : blocks.take({"alternatives"})) {
      for (const Element& entry : block.all({"alternative"})) alternatives_.declare(entry);
    }
    for (const Element& block : blocks.take({"criteria"})) {
      for (const Element& entry : block.all({"criterion"})) declare_criterion(entry, blocks);
    }
    for (const std::string& group : tree.groups()) criteria_.leave_out(group);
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
    for (const Element& leaf : tree.leaves()) criteria_.find(leaf);
    read_scales(blocks.take({"criteriascales"}));
    read_weights(blocks);
    read_criteria_values(blocks);
  }

  const Roster& alternatives() const { return alternatives_; }
  const Roster& criteria() const { return criteria_; }

  bool has_weights() const { return has_weights_; }

  /// Nothing unless characteristic points settle it.
  std::optional<std::string> model() const {
    if (!has_points_) return std::nullopt;
    return std::ranges::any_of(columns_, [](const auto& entry) { return entry.second.points >= 2; })
               ? "piecewise"
               : "general";
  }

  Table table(Blocks& blocks) {
    const Labels& names = criteria_.labels();
    List<Criterion> criteria;
    for (Index j = 0; j < criteria_.count(); ++j) criteria.push_back(criterion(j, names[j]));
    Matrix values = Matrix::Constant(alternatives_.count(), criteria_.count(), std::nan(""));
    UncertainCells uncertain;
    for (const auto& [a, j, entry] : cells_) {
      if (!std::isnan(values(a, j))) entry.refuse("a second value for ", cell_name(a, j));
      const Element value = entry.value();
      if (value.is({"na"})) continue;
      const Interval ends = cell(value, a, j);
      values(a, j) = ends.low;
      if (ends.low == ends.high) continue;
      uncertain.emplace(std::pair{a, j}, at_place(value.place(), [&] {
                          return UncertainValue::uniform(ends.low, ends.high);
                        }));
    }
    TableOptions options;
    for (const std::string& group : tree_.groups())
      options.groups.push_back({group, group_weights_[group], tree_.parent(group)});
    if (values.hasNaN()) {
      for (Index a = 0; a < values.rows(); ++a) {
        if (values.row(a).array().isNaN().all())
          alternatives_.first_mention(a).refuse("there is no value for ", cell_name(a, 0),
                                                ", or on any other");
      }
      options.missing = Missing::unknown;
      blocks.note_taken("missing cells taken as unknown");
    }
    return at_place(blocks.place(), [&] {
      const Table seen{criteria, alternatives_.labels(), values, uncertain, {.missing = options.missing}};
      for (Index j = 0; j < criteria.count(); ++j) {
        complete_scale(seen, j, criteria[j].scale, blocks);
        criteria[j].scale.group = tree_.parent(criteria_.ids()[j]);
        criteria[j].scale.weight = columns_[j].weight;
      }
      weigh_groups(criteria, options.groups);
      return Table{criteria, seen.alternatives().labels(), values, uncertain, options};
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
    if (const std::string id = entry.attribute("id"); tree_.is_group(id) || (id != "0" && tree_.is_root(id)))
      return criteria_.leave_out(id);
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

  /// One criterion may use another's scale, by its id.
  void read_scales(const List<Element>& blocks) {
    std::map<std::string, Element> by_id;
    const Tags entries{"criterionscale", "criterionscales"};
    for (const Element& block : blocks) {
      for (const Element& entry : block.all(entries)) {
        if (const Element scale = entry.within({"scales"}).child({"scale"}))
          by_id.emplace(scale.attribute("id"), scale);
      }
    }
    for_each_criterion(blocks, entries, [&](const Element& entry, Index j) {
      const Element scale = entry.within({"scales"}).required({"scale", "scaleid"});
      if (scale.is({"scale"})) return read_scale(scale, j);
      if (!by_id.contains(scale.text())) scale.refuse("unknown scale ", quote(scale.text()));
      read_scale(by_id.at(scale.text()), j);
    });
  }

  /// Web services tell their inputs apart by the files' names, and often give no mcdaConcept.
  static bool holds_weights(const Element& block) {
    const std::string file = lowercase(std::filesystem::path{block.file->source()}.filename().string());
    return block.means({"weights", "weight", "criteriaweights", "importance"}) ||
           (block.attribute("mcdaconcept").empty() && file.find("weight") != std::string::npos);
  }

  void read_weights(Blocks& blocks) {
    const List<Element> taken = blocks.take({"criteriavalues"}, holds_weights);
    has_weights_ = !taken.empty();
    const Tags entries{"criterionvalue", "criterionvalues"};
    for_each_criterion(taken, entries,
                       [&](const Element& entry, Index j) { columns_[j].weight = entry.value().number(); });
    for (const Element& block : taken) {
      are_weights_local_ |= block.attribute("name") == "local";
      for (const Element& entry : block.all(entries)) {
        const std::string id = entry.required({"criterionid"}).text();
        if (tree_.is_group(id)) group_weights_[id] = entry.value().number();
      }
    }
  }

  /// Weights on the criteria alone are on one scale, so each group weighs what its members do.
  void weigh_groups(const List<Criterion>& criteria, List<Group>& groups) const {
    if (!has_weights_ || are_weights_local_ ||
        std::ranges::any_of(groups, [](const Group& group) { return group.weight.has_value(); }))
      return;
    for (const Criterion& criterion : criteria) {
      for (std::string above = criterion.scale.group; !above.empty(); above = tree_.parent(above)) {
        Group& group = *std::ranges::find(groups, above, &Group::name);
        group.weight = group.weight.value_or(0) + criterion.scale.weight.value_or(0);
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

  /// A range needs both its ends: one from the rows would pass for declared, and move when a row is
  /// withdrawn. The same goes for a point at each value, but under that only weights depend on the ends.
  void complete_scale(const Table& seen, Index j, ScaleOptions& scale, Blocks& blocks) {
    const Column& column = columns_[j];
    if (!scale.levels.empty()) return;
    const bool is_declared = column.minimum && column.maximum;
    if (!is_declared && (column.minimum || column.maximum)) blocks.note_skipped("ranges with only one end");
    const Interval ends = is_declared ? Interval{*column.minimum, *column.maximum} : seen.observed_range(j);
    if (ends.low == ends.high) return;
    if (is_declared) scale.range = ends;
    if (model() != "piecewise") return;
    if (column.points >= 2) {
      scale.segments = static_cast<int>(column.points - 1);
      return;
    }
    if (has_weights_ && !is_declared)
      refuse("criterion ", quote(criteria_.ids()[j]),
             " has a weight and a point at each value, so its scale needs a minimum and a maximum");
    scale.observed = false;
    List<double>& points = scale.breakpoints = {ends.low, ends.high};
    for (Index a = 0; a < seen.rows(); ++a) {
      if (!std::ranges::binary_search(seen.gaps(), std::pair{a, j})) points.push_back(seen.values()(a, j));
    }
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
  }

  const Hierarchy& tree_;
  Roster alternatives_{"alternative"};
  Roster criteria_{"criterion"};
  std::map<Index, Column> columns_;
  List<Cell> cells_;
  std::map<std::string, std::optional<double>> group_weights_;
  bool has_points_ = false;
  bool has_weights_ = false;
  bool are_weights_local_ = false;
};

}  // namespace rankwise::detail::xmcda
