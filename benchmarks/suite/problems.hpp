#pragma once

#include <fstream>
#include <rankwise/additive/problem.hpp>
#include <rankwise/io/labelled_table.hpp>
#include <rankwise/io/output_file.hpp>
#include <string>

#include "harness.hpp"

namespace rankwise::bench {

/// Saves a problem file that ends in `keys`, and returns its path.
inline std::string write_problem_file(const Settings& settings, const std::string& table,
                                      const Statements& statements, const std::string& keys) {
  std::string path = settings.path("problem.toml");
  std::ofstream file{path};
  file << "table = '" << table << "'\nstatements = [\n";
  for (const Statement& statement : statements) file << '"' << statement.text << "\",\n";
  file << "]\n" << keys;
  return path;
}

/// Saves a generated problem for the command line, and returns the problem file's path.
inline std::string write_problem(const Settings& settings, const AdditiveProblem& problem,
                                 std::string keys = {}) {
  const Table& table = problem.table();
  const io::LabelledTable cells{"", "name", table.alternatives().labels(), table.criterion_names().labels(),
                                [&](Index a, Index j) { return table.values()(a, j); }};
  io::write_file(settings.path("table.csv"), [&](std::ostream& out) { io::write_csv(out, cells); });
  keys += "\n[criteria]\n";
  for (const Criterion& criterion : table.criteria())
    keys += criterion.name + " = { direction = 'max', range = [0, 1] }\n";
  return write_problem_file(settings, "table.csv", problem.statements(), keys);
}

}  // namespace rankwise::bench
