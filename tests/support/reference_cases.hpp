#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <utility>

#include "rankwise/io/table_reader.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

// Reads the runs that other projects recorded, from the folder that RANKWISE_CASES names.
namespace rankwise::test {

inline std::filesystem::path additive_cases() {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  return std::filesystem::path{folder} / "additive";
}

struct ReferenceRun {
  std::filesystem::path folder;
  nlohmann::json run;
  /// The keys that check() has compared.
  mutable std::set<std::string> compared = {};

  std::string name() const { return folder.filename().string() + "/" + run["id"].get<std::string>(); }
  bool expects(const std::string& key) const { return run["expected"].contains(key); }
  double parameter(const std::string& key) const { return run["parameters"].value(key, 0.0); }
  double tolerance(const std::string& key) const {
    return std::max(run.at("expected").at(key).at("tolerance").get<double>(), 1e-9);
  }

  /// The peer's value, or the recomputed one where the peer is known to be wrong. A list is one row.
  Matrix expected(const std::string& key) const {
    const auto& entry = run.at("expected").at(key);
    nlohmann::json rows =
        entry.contains("known_disagreement") ? entry.at("check").at("computed") : entry.at("value");
    while (!rows.is_array() || !rows[0].is_array()) rows = nlohmann::json::array({rows});
    Matrix values(rows.size(), rows[0].size());
    Index k = 0;
    for (const auto& row : rows) {
      for (const auto& cell : row) {
        values(k / values.cols(), k % values.cols()) =
            cell.is_boolean() ? double(cell.get<bool>()) : cell.get<double>();
        ++k;
      }
    }
    return values;
  }

  /// Checks `found` against the value under `key`, if the run has one. Not every run has every key, so a test
  /// ends by checking compared_keys().
  void check(const std::string& key, const Matrix& found) const {
    if (!expects(key)) return;
    compared.insert(key);
    const Matrix wanted = expected(key);
    CAPTURE(key, found, wanted);
    CHECK(distance(found.cols() == 1 ? found.transpose() : found, wanted) <= tolerance(key));
  }

  /// A general criterion gets a breakpoint at each of its values.
  Table table() const {
    io::TableSpec spec;
    for (const auto& criterion : run["criteria"]) {
      spec.criteria.push_back(
          {criterion["name"], criterion["direction"] == "max" ? Direction::maximize : Direction::minimize});
    }
    const Table read = io::read_table(folder / run["table"].get<std::string>(), spec);
    List<Criterion> criteria = read.criteria();
    for (const auto& criterion : run["criteria"]) {
      const Index j = read.criterion_names().index_of(criterion["name"].get<std::string>());
      List<double>& points = criteria[j].scale.breakpoints;
      points = General{}.feature_map(read).scales()[j].breakpoints();
      if (criterion["breakpoints"].is_array()) points = criterion["breakpoints"].get<std::vector<double>>();
      std::ranges::sort(points);
      if (points.count() < 2) points.clear();
    }
    UncertainCells cells;
    const auto distributions = run.value("distributions", nlohmann::json::array());
    for (std::size_t a = 0; a < distributions.size(); ++a) {
      for (std::size_t j = 0; j < distributions[a].size(); ++j) {
        const auto& cell = distributions[a][j];
        REQUIRE(cell[0] == "beta");
        cells.emplace(std::pair<Index, Index>(a, j), UncertainValue::beta(cell[1], cell[2]));
      }
    }
    return {criteria, read.alternatives().labels(), read.values(), cells};
  }

  Statements statements() const {
    Statements said;
    for (const auto& statement : run.value("statements", nlohmann::json::array())) {
      const std::string type = statement["type"];
      const Sense sense = type.ends_with("strict") ? Sense::strict
                          : type.ends_with("weak") ? Sense::weak
                                                   : Sense::equal;
      if (type == "rank_range") {
        said.rank_between(statement["a"], statement["best"], statement["worst"]);
      } else if (type.starts_with("intensity")) {
        said.intensity({statement["a"], statement["b"], sense, statement["c"], statement["d"],
                        statement.value("criteria", std::vector<std::string>{})});
      } else {
        said.chain({statement["a"], statement["b"]}, sense);
      }
    }
    return said;
  }

  AdditiveProblem problem(bool with_peer_margin) const {
    return {table(),
            PiecewiseLinear{},
            statements(),
            {run["parameters"].value("strictly_monotone", false),
             with_peer_margin ? parameter("min_epsilon") : 0}};
  }
};

using KeyCounts = std::map<std::string, int>;

/// In how many of the runs each key was compared.
inline KeyCounts compared_keys(const List<ReferenceRun>& runs) {
  KeyCounts counts;
  for (const ReferenceRun& run : runs) {
    for (const std::string& key : run.compared) ++counts[key];
  }
  return counts;
}

inline List<ReferenceRun> reference_runs(const Labels& methods) {
  List<ReferenceRun> runs;
  for (const auto& entry : std::filesystem::directory_iterator{additive_cases()}) {
    if (!entry.is_directory()) continue;
    const auto file = nlohmann::json::parse(std::ifstream{entry.path() / "case.json"});
    for (const auto& run : file["runs"]) {
      const ReferenceRun found{entry.path(), run};
      if (std::ranges::count(methods, run["method"].get<std::string>()) > 0) runs.push_back(found);
    }
  }
  return runs;
}

}  // namespace rankwise::test
