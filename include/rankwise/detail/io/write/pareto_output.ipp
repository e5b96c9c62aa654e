#pragma once

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/zones/zones.hpp"
#include "rankwise/io/pareto_output.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/zones/evolve.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_table(const CsvFolder& csv, std::string_view name, const Table& table) {
  Labels header;
  for (const Criterion& criterion : table.criteria()) header.push_back(heading_of(criterion));
  csv.write(name, "name", table.alternatives().labels(), header, table.values());
}

RANKWISE_INLINE void write_json(std::ostream& out, const Table& table, const ParetoFronts& fronts) {
  const Labels efficient = names_of(table.alternatives().labels(), fronts.rows());
  JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", table.alternatives().labels()).member("fronts", fronts.front);
    json.member("efficient", efficient).member("stopped", name_of(fronts.stopped));
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const Table& table, const ParetoFronts& fronts) {
  constexpr Index most_fronts = 10;
  for (Index front = 1; front <= std::min(fronts.count, most_fronts); ++front) {
    const Labels names = names_of(table.alternatives().labels(), fronts.rows(front));
    write_line(out, front == 1 ? "Not dominated" : detail::concat("Front ", front), " (", names.count(),
               "): ", listed(names, 20));
  }
  if (fronts.count > most_fronts) write_line(out, "and ", counted(fronts.count - most_fronts, "more front"));
  if (!table.uncertain_cells().empty()) write_line(out, "Uncertain cells count as their means.");
  write_stop(out, fronts.stopped);
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Table& table,
                               const ParetoFronts& fronts) {
  const CsvFolder csv{folder};
  csv.write("fronts", "alternative", table.alternatives().labels(), {"front"},
            [&](Index a, Index) { return static_cast<double>(fronts.front[a]); });
  if (fronts.count > 0) write_table(csv, "efficient", table_of(table, fronts.rows()));
}

RANKWISE_INLINE void write_json(std::ostream& out, const EvolvedSet& set) {
  JsonWriter json{out};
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
  TextTable table{header, {}};
  for (Index i = 0; i < set.decisions.rows(); ++i) {
    Labels row;
    for (const Matrix* part : {&set.objectives, &set.decisions}) {
      for (Index j = 0; j < part->cols(); ++j) row.push_back(brief((*part)(i, j)));
    }
    table.add(row);
  }
  out << table;
  write_stop(out, set.stopped);
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const EvolvedSet& set) {
  const CsvFolder csv{folder};
  csv.write("decisions", "name", detail::zoning::numbered("solution", set.decisions.rows()),
            set.space.variable_names(), set.decisions);
  if (set.decisions.rows() > 0) write_table(csv, "efficient", table_of(set));
}

}  // namespace rankwise::io
