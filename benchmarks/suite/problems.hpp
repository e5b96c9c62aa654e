#pragma once

#include <fstream>
#include <rankwise/additive/problem.hpp>
#include <rankwise/io/csv_writer.hpp>
#include <string>

#include "harness.hpp"

namespace rankwise::bench {

/// Saves a generated problem for the command line, and returns the problem file's path.
inline std::string write_problem(const Settings& settings, const AdditiveProblem& problem,
                                 const std::string& keys = {}) {
  const Table& table = problem.table();
  io::CsvFolder{settings.scratch}.write("table", "name", table.alternatives().labels(),
                                        table.criterion_names().labels(), table.values());
  const auto path = settings.scratch / "problem.toml";
  std::ofstream file{path};
  file << keys << "\ntable = 'table.csv'\nstatements = [\n";
  for (const Statement& statement : problem.statements()) file << '"' << statement.text << "\",\n";
  file << "]\n[criteria]\n";
  for (const Criterion& criterion : table.criteria())
    file << criterion.name << " = { direction = 'max', range = [0, 1] }\n";
  return path.string();
}

}  // namespace rankwise::bench
