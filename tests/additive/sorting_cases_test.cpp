#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "oracles/labelled_tables.hpp"
#include "rankwise/additive/methods_by_draws.hpp"
#include "rankwise/additive/sorting.hpp"
#include "rankwise/models/promethee.hpp"
#include "support/catch.hpp"

namespace {

using namespace rankwise;

std::filesystem::path case_file(const std::string& name) {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  return std::filesystem::path{folder} / name;
}

}  // namespace

TEST_CASE("the possible and necessary classes of rorutadis are reproduced", "[cases]") {
  const oracle::TextTable text{case_file("sorting/esl_199.csv")};
  for (const double margin : {0.001, 0.0}) {
    const PossibleClasses found = possible_classes(oracle::esl_problem(text, {.min_margin = margin}));
    for (Index a = 0; a < text.rows(); ++a) {
      for (Index h = 0; h < 3; ++h) {
        CAPTURE(margin, a, h);
        CHECK(found.possible(a, h) == (text(a, detail::concat("possible.", h + 1)) == "1"));
        CHECK(found.necessary(a, h) == (text(a, detail::concat("necessary.", h + 1)) == "1"));
      }
    }
  }
}

TEST_CASE("the UTADIS test of MCDA is fitted without error", "[cases]") {
  const oracle::TextTable text{case_file("sorting/mcda_utadis.csv")};
  const Table table = text.table({minimize("price", {.segments = 2}), minimize("time", {.segments = 3}),
                                  maximize("comfort", {.segments = 3})});
  Statements said;
  for (Index a = 0; a < text.rows(); ++a) said.add(in_class(text(a, "name"), text(a, "class")));
  const UtadisFit fit = utadis({table, PiecewiseLinear{}, {"bad", "medium", "good"}, said}, {.delta = 0.1});
  CHECK(fit.total_error == 0);
  for (Index a = 0; a < text.rows(); ++a) CHECK(fit.classified.class_of(text(a, "name")) == text(a, "class"));
}

TEST_CASE("the scores of TOPSIS and PROMETHEE II in pymcdm's tests are reproduced", "[cases]") {
  const auto cases = nlohmann::json::parse(std::ifstream{case_file("classic/expected.json")});
  for (const bool is_topsis : {true, false}) {
    const auto& given = cases.at(is_topsis ? "topsis_minmax" : "promethee2_usual");
    List<Criterion> criteria;
    for (std::size_t j = 0; j < given["weights"].size(); ++j) {
      criteria.push_back({detail::concat("c", j),
                          given["directions"][j] == "max" ? Direction::maximize : Direction::minimize,
                          {.observed = true, .weight = given["weights"][j].get<double>()}});
    }
    List<Alternative> rows;
    for (const auto& row : given["table"])
      rows.push_back({detail::concat("a", rows.count()), row.get<std::vector<double>>()});
    const Table table{criteria, rows};
    const Analysis found =
        is_topsis ? analyze_by_draws(table, ClassicMethod::topsis) : analyze({table, Promethee{}});
    for (Index a = 0; a < table.rows(); ++a)
      CHECK(std::abs(found.scores->values[a] - given["expected"][static_cast<std::size_t>(a)].get<double>()) <
            5e-4);
  }
}
