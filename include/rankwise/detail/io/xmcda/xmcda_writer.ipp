#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/xml_writer.hpp"
#include "rankwise/detail/io/xmcda/xmcda_elements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_writer.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/xmcda_writer.hpp"

namespace rankwise::detail::xmcda {

inline void add_scale(Node scale, const Criterion& criterion) {
  const Labels& levels = criterion.scale.levels;
  if (!levels.empty() && !criterion.scale.ordinal)
    add_attribute(scale, "mcdaConcept", std::string{equally_spaced});
  if (levels.empty() && criterion.scale.observed)
    add_attribute(scale, "mcdaConcept", std::string{observed_range_mark});
  Node kind = scale.append_child(levels.empty() ? "quantitative" : "qualitative");
  add_text(kind, "preferenceDirection", io::direction_word(criterion));
  if (!levels.empty()) {
    Node all = kind.append_child("valuedLabels");
    for (Index k = 0; k < levels.count(); ++k) {
      Node level = all.append_child("valuedLabel");
      add_text(level, "label", levels[k]);
      add_integer(level.append_child("value"), k + 1);
    }
  } else if (const auto range = criterion.declared_range()) {
    add_real(kind.append_child("minimum"), range->low);
    add_real(kind.append_child("maximum"), range->high);
  }
}

inline bool is_unknown(const Table& table, Index a, Index j) {
  const UncertainValue* cell = table.uncertain(a, j);
  return cell != nullptr && cell->family() == UncertainValue::Family::gap;
}

inline void add_performances(Node row, const Table& table, Index a) {
  add_text(row, "alternativeID", table.alternatives()[a]);
  for (Index j = 0; j < table.columns(); ++j) {
    Node performance = row.append_child("performance");
    add_text(performance, "criterionID", table.criteria()[j].name);
    if (is_unknown(table, a, j)) {
      add_value(performance).append_child("NA");
    } else if (const UncertainValue* cell = table.uncertain(a, j)) {
      Node interval = add_value(performance).append_child("interval");
      add_real(interval.append_child("lowerBound"), cell->span().low);
      add_real(interval.append_child("upperBound"), cell->span().high);
    } else {
      add_on_scale(add_value(performance), table.criteria()[j], table.values()(a, j));
    }
  }
}

inline void require_writable(const Table& table) {
  for (const auto& [place, cell] : table.uncertain_cells()) {
    if (cell.family() == UncertainValue::Family::uniform || cell.family() == UncertainValue::Family::gap)
      continue;
    refuse("alternative ", quote(table.alternatives()[place.first]), ", criterion ",
           quote(table.criteria()[place.second].name), ": ", quote(cell.text()),
           " cannot be written as XMCDA; only numbers, levels, intervals and gaps can");
  }
  for (const Criterion& criterion : table.criteria()) {
    if (criterion.has_rule())
      refuse("criterion ", quote(criterion.name), ": a scoring rule cannot be written as XMCDA");
  }
  if (table.options().weight_tolerance > 0) refuse("'weight_tolerance' cannot be written as XMCDA");
}

inline void add_nodes(Node above, const CriteriaTree& tree, Index parent) {
  Node nodes = above.append_child("nodes");
  for (const Index child : tree.children(parent)) {
    Node node = nodes.append_child("node");
    add_text(node, "criterionID", tree.names()[child]);
    if (tree.is_group(child)) add_nodes(node, tree, child);
  }
}

inline void write_hierarchy(std::ostream& out, const CriteriaTree& tree) {
  if (!tree.has_groups()) return;
  pugi::xml_document block;
  add_nodes(block.append_child("criteriaHierarchy"), tree, CriteriaTree::root);
  block.first_child().print(out, "  ", pugi::format_default, pugi::encoding_utf8, 1);
}

inline void write_weights(std::ostream& out, const CriteriaTree& tree) {
  List<Index> weighed = indices(tree.names().count());
  std::erase_if(weighed, [&](Index node) { return !tree.local_weight(node); });
  if (weighed.empty()) return;
  write_block(out, "criteriaValues", " name=\"local\" mcdaConcept=\"weights\"", "criterionValues",
              weighed.count(), [&](Node entry, Index k) {
                add_text(entry, "criterionID", tree.names()[weighed[k]]);
                add_real(add_value(entry), tree.local_weight(weighed[k]).value_or(0));
              });
}

inline void write_names(std::ostream& out, std::string_view tag, const char* entry_tag, const Labels& names) {
  write_block(out, tag, "", entry_tag, names.count(), [&](Node entry, Index i) {
    for (const char* key : {"id", "name"}) add_attribute(entry, key, names[i]);
  });
}

/// Writes a problem, with its statements sorted into XMCDA's blocks.
class ProblemWriter {
 public:
  explicit ProblemWriter(const io::ProblemFile& problem) : problem_{problem} {
    for (const Statement& said : problem.statements) {
      if (said.certain || !std::ranges::all_of(said.claims, has_block)) {
        const bool lacks_mark = said.certain && !lowercase(trim_typed(said.text)).starts_with("certain:");
        texts_.push_back((lacks_mark ? "certain: " : "") + said.text);
      } else {
        for (const Claim& claim : said.claims) add(claim);
      }
    }
  }

  /// The schema fixes the order of the blocks.
  void write(std::ostream& out, bool with_parameters) const {
    const Table& table = problem_.table;
    write_names(out, "alternatives", "alternative", table.alternatives().labels());
    write_differences(out);
    write_names(out, "criteria", "criterion", table.tree().names().labels());
    if (!problem_.classes.empty()) write_names(out, "categories", "category", problem_.classes);
    write_block(out, "performanceTable", "", "alternativePerformances", table.rows(),
                [&](Node row, Index a) { add_performances(row, table, a); });
    write_ranks(out);
    write_comparisons(out);
    write_hierarchy(out, table.tree());
    write_block(out, "criteriaScales", "", "criterionScales", table.columns(), [&](Node entry, Index j) {
      add_text(entry, "criterionID", table.criteria()[j].name);
      add_scale(entry.append_child("scales").append_child("scale"), table.criteria()[j]);
    });
    write_weights(out, table.tree());
    write_points(out);
    write_classes(out);
    if (with_parameters) write_parameters(out);
  }

 private:
  static bool has_block(const Claim& claim) {
    const auto* intensity = std::get_if<Intensity>(&claim);
    return std::holds_alternative<Comparison>(claim) || std::holds_alternative<RankRequirement>(claim) ||
           std::holds_alternative<ClassAssignment>(claim) ||
           (intensity != nullptr && intensity->criteria.empty());
  }

  void add(const Claim& claim) {
    if (const auto* one = std::get_if<Comparison>(&claim)) comparisons_.push_back(*one);
    if (const auto* one = std::get_if<Intensity>(&claim)) intensities_.push_back(*one);
    if (const auto* one = std::get_if<RankRequirement>(&claim)) ranks_.push_back(*one);
    if (const auto* one = std::get_if<ClassAssignment>(&claim)) assignments_.push_back(*one);
  }

  /// A statement may spell a name in another case, and an id may not.
  const std::string& id(const std::string& name) const {
    return problem_.table.alternatives()[problem_.table.alternatives().index_of(name)];
  }

  /// Each claim has a block of its own, since a matrix has one row for an alternative.
  static void write_pair(std::ostream& out, std::string_view tag, const char* key, const std::string& left,
                         Sense sense, const std::string& right) {
    const std::string_view meaning = sense == Sense::strict ? "strict"
                                     : sense == Sense::weak ? "weak"
                                                            : "indifference";
    write_block(out, tag, concat(" mcdaConcept=\"", meaning, '"'), "row", 1, [&](Node row, Index) {
      add_text(row, key, left);
      Node column = row.append_child("column");
      add_text(column, key, right);
      add_text(add_value(column), "boolean", "true");
    });
  }

  void write_differences(std::ostream& out) const {
    if (intensities_.empty()) return;
    write_block(out, "alternativesSets", "", "alternativesSet", 2 * intensities_.count(),
                [&](Node set, Index k) {
                  const Intensity& claim = intensities_[k / 2];
                  add_attribute(set, "id", concat("difference", k + 1));
                  add_text(set.append_child("element"), "alternativeID", id(k % 2 == 0 ? claim.a : claim.c));
                  add_text(set.append_child("element"), "alternativeID", id(k % 2 == 0 ? claim.b : claim.d));
                });
  }

  void write_comparisons(std::ostream& out) const {
    for (const auto& [left, sense, right] : comparisons_)
      write_pair(out, "alternativesMatrix", "alternativeID", id(left), sense, id(right));
    for (Index k = 0; k < intensities_.count(); ++k)
      write_pair(out, "alternativesSetsMatrix", "alternativesSetID", concat("difference", 2 * k + 1),
                 intensities_[k].sense, concat("difference", 2 * k + 2));
  }

  void write_ranks(std::ostream& out) const {
    if (ranks_.empty()) return;
    write_block(out, "alternativesValues", " mcdaConcept=\"rankRequirements\"", "alternativeValues",
                ranks_.count(), [&](Node entry, Index k) {
                  add_text(entry, "alternativeID", id(ranks_[k].alternative));
                  Node interval = add_value(entry).append_child("interval");
                  add_integer(interval.append_child("lowerBound"), ranks_[k].best);
                  add_integer(interval.append_child("upperBound"),
                              std::min(ranks_[k].worst, problem_.table.rows()));
                });
  }

  void write_classes(std::ostream& out) const {
    if (problem_.classes.empty()) return;
    const Names classes{"class", problem_.classes};
    write_assignments(out, classes);
    write_block(out, "categoriesValues", "", "categoryValues", classes.count(), [&](Node entry, Index c) {
      add_text(entry, "categoryID", classes[c]);
      add_integer(add_value(entry), c + 1);
    });
  }

  void write_assignments(std::ostream& out, const Names& classes) const {
    if (assignments_.empty()) return;
    write_block(out, "alternativesAssignments", "", "alternativeAssignment", assignments_.count(),
                [&](Node entry, Index k) {
                  add_text(entry, "alternativeID", id(assignments_[k].alternative));
                  Node interval = entry.append_child("categoriesInterval");
                  add_text(interval.append_child("lowerBound"), "categoryID",
                           classes[classes.index_of(assignments_[k].worst)]);
                  add_text(interval.append_child("upperBound"), "categoryID",
                           classes[classes.index_of(assignments_[k].best)]);
                });
  }

  void write_points(std::ostream& out) const {
    const Table& table = problem_.table;
    if (problem_.model == "piecewise") {
      write_block(out, "criteriaValues", " mcdaConcept=\"characteristicPoints\"", "criterionValues",
                  table.columns(), [&](Node entry, Index j) {
                    add_text(entry, "criterionID", table.criteria()[j].name);
                    add_integer(add_value(entry),
                                table.criteria()[j].scale.segments.value_or(problem_.segments) + 1);
                  });
    }
  }

  void write_parameters(std::ostream& out) const {
    const std::string own = concat(" mcdaConcept=\"", own_parameters, '"');
    write_block(out, "programParameters", own, "programParameter", 2, [&](Node entry, Index k) {
      add_attribute(entry, "id", k == 0 ? "model" : "strict");
      add_text(add_value(entry), k == 0 ? "label" : "boolean",
               k == 0                       ? problem_.model
               : problem_.strictly_monotone ? "true"
                                            : "false");
    });
    if (texts_.empty()) return;
    write_block(out, "programParameters", " name=\"statements\"" + own, "programParameter", texts_.count(),
                [&](Node entry, Index k) { add_text(add_value(entry), "label", texts_[k]); });
  }

  const io::ProblemFile& problem_;
  List<Comparison> comparisons_;
  List<Intensity> intensities_;
  List<RankRequirement> ranks_;
  List<ClassAssignment> assignments_;
  Labels texts_;
};

/// The keys of the settings that XMCDA cannot hold.
inline Labels unwritable_keys(const io::ProblemFile& problem) {
  Labels keys;
  const auto note = [&](bool is_set, const char* key) {
    if (is_set && std::ranges::count(keys, key) == 0) keys.emplace_back(key);
  };
  for (const Criterion& criterion : problem.table.criteria()) {
    const ScaleOptions& scale = criterion.scale;
    note(scale.breakpoints.count() > 2, "breakpoints");
    note(scale.shape != Shape::any, "shape");
    note(scale.thresholds.q.has_value(), "q");
    note(scale.thresholds.p.has_value(), "p");
    note(scale.thresholds.s.has_value(), "s");
  }
  note(problem.prior.has_value(), "prior");
  note(problem.min_margin > 0, "min_margin");
  note(problem.indifference > 0, "indifference");
  note(problem.statements.has_evidence(), "errors");
  note(problem.choices.has_value(), "choices");
  note(!problem.people.empty(), "people");
  note(!problem.class_column.empty(), "class_column");
  return keys;
}

}  // namespace rankwise::detail::xmcda

namespace rankwise::io {

RANKWISE_INLINE void write_xmcda(std::ostream& out, const Table& table) {
  using namespace detail::xmcda;
  require_writable(table);
  const ProblemFile bare{table};
  write_document(out, [&] { ProblemWriter{bare}.write(out, false); });
}

RANKWISE_INLINE Labels write_xmcda(std::ostream& out, const ProblemFile& problem) {
  using namespace detail::xmcda;
  require_writable(problem.table);
  write_document(out, [&] { ProblemWriter{problem}.write(out, true); });
  return unwritable_keys(problem);
}

}  // namespace rankwise::io
