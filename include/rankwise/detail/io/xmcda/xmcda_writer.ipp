#pragma once

#include <ostream>
#include <string>
#include <string_view>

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

inline void add_performances(Node row, const Table& table, Index a) {
  add_text(row, "alternativeID", table.alternatives()[a]);
  for (Index j = 0; j < table.columns(); ++j) {
    Node performance = row.append_child("performance");
    add_text(performance, "criterionID", table.criteria()[j].name);
    if (const UncertainValue* cell = table.uncertain(a, j)) {
      Node interval = add_value(performance).append_child("interval");
      add_real(interval.append_child("lowerBound"), cell->span().low);
      add_real(interval.append_child("upperBound"), cell->span().high);
    } else {
      add_on_scale(add_value(performance), table.criteria()[j], table.values()(a, j));
    }
  }
}

}  // namespace rankwise::detail::xmcda

namespace rankwise::io {

RANKWISE_INLINE void write_xmcda(std::ostream& out, const Table& table) {
  using namespace detail::xmcda;
  for (const auto& [place, cell] : table.uncertain_cells()) {
    if (cell.family() == UncertainValue::Family::uniform) continue;
    detail::refuse("alternative ", detail::quote(table.alternatives()[place.first]), ", criterion ",
                   detail::quote(table.criteria()[place.second].name), ": ", detail::quote(cell.text()),
                   " cannot be written as XMCDA; only numbers, levels and intervals can");
  }
  const auto write_names = [&](std::string_view tag, const char* entry_tag, const Names& names) {
    write_block(out, tag, "", entry_tag, names.count(), [&](Node entry, Index i) {
      for (const char* key : {"id", "name"}) detail::add_attribute(entry, key, names[i]);
    });
  };
  write_document(out, [&] {
    write_names("alternatives", "alternative", table.alternatives());
    write_names("criteria", "criterion", table.criterion_names());
    write_block(out, "performanceTable", "", "alternativePerformances", table.rows(),
                [&](Node row, Index a) { add_performances(row, table, a); });
    write_block(out, "criteriaScales", "", "criterionScales", table.columns(), [&](Node entry, Index j) {
      detail::add_text(entry, "criterionID", table.criteria()[j].name);
      add_scale(entry.append_child("scales").append_child("scale"), table.criteria()[j]);
    });
  });
}

}  // namespace rankwise::io
