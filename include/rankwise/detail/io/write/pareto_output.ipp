#pragma once

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/zones_tables.hpp"
#include "rankwise/detail/zones/numbered.hpp"
#include "rankwise/io/pareto_output.hpp"
#include "rankwise/io/problem_writer.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/zones/evolve.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Table& table, const ParetoFronts& fronts) {
  const Labels& names = table.alternatives().labels();
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", names)
        .member("fronts", fronts.front)
        .member("efficient", names_of(names, fronts.rows()));
    if (!fronts.on_average.empty()) {
      json.member("on_average", [&] {
        json.member("fronts", fronts.on_average)
            .member("efficient", names_of(names, fronts.rows_on_average()));
      });
    }
    json.member("stopped", name_of(fronts.stopped));
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const Table& table, const ParetoFronts& fronts) {
  constexpr Index most_fronts = 10;
  constexpr Index most_names = 20;
  const auto write_rows = [&](std::string_view title, const List<Index>& rows) {
    write_line(out, title, " (", rows.count(),
               "): ", listed(names_of(table.alternatives().labels(), rows), most_names));
  };
  for (Index front = 1; front <= std::min(fronts.count, most_fronts); ++front)
    write_rows(front == 1 ? "Not dominated" : concat("Front ", front), fronts.rows(front));
  if (fronts.count > most_fronts) write_line(out, "and ", counted(fronts.count - most_fronts, "more front"));
  if (!fronts.on_average.empty()) {
    write_line(
        out, "A row counts as dominated only if it is so for every value that the uncertain cells can take.");
    write_rows("Not dominated on average", fronts.rows_on_average());
  }
  if (std::ranges::any_of(table.uncertain_cells(),
                          [](const auto& cell) { return !cell.second.is_redrawn(); }))
    write_line(out, "A lottery counts as its mean.");
  if (table.joint_draws() > 0)
    write_line(out, "Your own draws do not fit in one file, so --csv writes no efficient.csv.");
  write_stop(out, fronts.stopped);
}

RANKWISE_INLINE Tables tables_of(const Table& table, const ParetoFronts& fronts) {
  const Labels& names = table.alternatives().labels();
  Tables tables;
  tables.emplace_back(
      "fronts", "alternative", names,
      fronts.on_average.empty() ? Labels{"front"} : Labels{"front", "front on average"},
      [&fronts](Index a, Index column) { return (column == 0 ? fronts.front : fronts.on_average)[a]; });
  if (fronts.count == 0 || table.joint_draws() > 0) return tables;
  Labels header;
  for (Index j = 0; j < table.columns(); ++j)
    header.push_back(heading_with_scale(table.criteria()[j], table.range(j)));
  const List<Index> rows = fronts.rows();
  tables.emplace_back("efficient", "name", names_of(names, rows), header, [&table, rows](Index k, Index j) {
    // A negative number, as text, would be guarded like a formula.
    const bool is_number = table.uncertain(rows[k], j) == nullptr && table.criteria()[j].scale.levels.empty();
    return is_number ? TableCell{table.values()(rows[k], j)} : TableCell{exact_cell_text(table, rows[k], j)};
  });
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Table& table,
                               const ParetoFronts& fronts) {
  write_csv(folder, tables_of(table, fronts));
}

RANKWISE_INLINE void write_json(std::ostream& out, const EvolvedSet& set) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("variables", set.space.variable_names()).member("criteria", set.space.objective_names());
    json.member("decisions", set.decisions).member("objectives", set.objectives);
    json.member("generations", set.generations).member("evaluations", set.evaluations);
    json.member("seed", set.seed).member("stopped", name_of(set.stopped));
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const EvolvedSet& set) {
  write_line(out, counted(set.decisions.rows(), "non-dominated feasible decision"), " after ",
             counted(set.generations, "generation"), " and ", counted(set.evaluations, "evaluation"),
             " (seed ", set.seed, ")");
  Labels header = set.space.objective_names();
  for (const DecisionVariable& variable : set.space.variables) header.push_back(variable.name);
  LabelledTable table{"", header};
  table.align("");
  for (Index i = 0; i < set.decisions.rows(); ++i) {
    List<TableCell> row;
    for (const Matrix* part : {&set.objectives, &set.decisions}) {
      for (Index j = 0; j < part->cols(); ++j) row.emplace_back(brief((*part)(i, j)));
    }
    table.add(row);
  }
  out << table;
  write_stop(out, set.stopped);
}

RANKWISE_INLINE Tables tables_of(const EvolvedSet& set) {
  Tables tables;
  tables.emplace_back("decisions", "name", detail::zoning::numbered("solution", set.decisions.rows()),
                      set.space.variable_names(), [&set](Index i, Index j) { return set.decisions(i, j); });
  if (set.decisions.rows() > 0) tables.push_back(detail::table_to_rank("efficient", table_of(set)));
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const EvolvedSet& set) {
  write_csv(folder, tables_of(set));
}

}  // namespace rankwise::io
