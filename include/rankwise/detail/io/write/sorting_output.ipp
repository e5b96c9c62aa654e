#pragma once

#include <utility>

#include "rankwise/additive/criterion_range.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/detail/io/write/sorting_sections.hpp"
#include "rankwise/io/sorting_output.hpp"

namespace rankwise::detail::sorting_sections {

inline void write_text(std::ostream& out, const Section& section, io::TextOptions options) {
  if (section.is_silent()) return;
  io::write_line(out, section.title);
  for (const std::string& sentence : section.sentences) io::write_line(out, sentence);
  for (const io::LabelledTable& table : section.for_people) {
    io::write_text(out, table, options);
    io::write_line(out);
  }
}

}  // namespace rankwise::detail::sorting_sections

namespace rankwise::io {

RANKWISE_INLINE void write_text(std::ostream& out, const Sorting& sorting, TextOptions options) {
  namespace parts = detail::sorting_sections;
  write_line(out, parts::headline(sorting));
  for (const std::string& sentence : parts::how_sure(sorting)) write_line(out, sentence);
  write_line(out);
  for (const detail::Section& section : parts::all_of(sorting)) parts::write_text(out, section, options);
  detail::write_model(out, sorting.model, sorting.table, scales_of(sorting.table));
  write_line(out);
}

RANKWISE_INLINE void write_json(std::ostream& out, const Sorting& sorting) {
  detail::JsonWriter json{out};
  json.object([&] {
    for (const detail::Section& section : detail::sorting_sections::all_of(sorting)) {
      if (section.write_json) section.write_json(json);
    }
    detail::write_scales(json, scales_of(sorting.table));
  });
}

RANKWISE_INLINE Tables tables_of(const Sorting& sorting) {
  Tables tables;
  for (detail::Section& section : detail::sorting_sections::all_of(sorting))
    append(tables, std::move(section.for_files));
  return tables;
}

RANKWISE_INLINE void write_text(std::ostream& out, const Classification& sorted, TextOptions options) {
  detail::sorting_sections::write_text(
      out, detail::sorting_sections::rule_section("Classes", sorted, "classes"), options);
}

RANKWISE_INLINE void write_json(std::ostream& out, const Classification& sorted) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", sorted.valuation.ranking.alternatives)
        .member("criteria", sorted.valuation.function.criteria());
    detail::sorting_sections::write_classified(json.member("classes", sorted.classes), sorted);
  });
}

RANKWISE_INLINE Tables tables_of(const Classification& sorted) {
  return detail::sorting_sections::rule_section("Classes", sorted, "classes").for_files;
}

RANKWISE_INLINE Labels sorting_table_names() {
  return {"classes",          "classes_thresholds", "possible_classes", "mislabelled",      "class_weights",
          "class_thresholds", "class_lifts",        "utadis",           "utadis_thresholds"};
}

}  // namespace rankwise::io
