#include <algorithm>
#include <fstream>
#include <string>

#include "oracles/random_problems.hpp"
#include "support/reference_cases.hpp"

namespace rankwise::test::real_tables_test {

void check_default_analysis(const AdditiveProblem& problem) {
  const Analysis found = analyze(problem);
  REQUIRE(found.consistent());
  const Smaa& odds = found.smaa.value();
  CHECK(odds.stopped == Stopped::no);
  CHECK(odds.max_error <= 0.01);
  CHECK(found.scores.value().weights.sum() == near(1));
  CHECK(found.ranking.value().ranking.rank_of(found.verdict.value().leader) == 1);
  Index contradictions = 0;
  for (Index a = 0; a < problem.alternatives(); ++a) {
    for (Index b = 0; b < problem.alternatives(); ++b) {
      const bool b_can_win =
          odds.pairwise_winning(b, a) > 0 || found.scores->ranking.ranks[b] < found.scores->ranking.ranks[a];
      contradictions += found.robust->necessary(a, b) && b_can_win ? 1 : 0;
    }
  }
  CHECK(contradictions == 0);
}

TEST_CASE("the default analysis runs on each recorded problem, and its parts agree", "[cases]") {
  Index analysed = 0;
  for (const ReferenceRun& run : reference_runs({"ror", "stochastic_ror", "smaa2"})) {
    CAPTURE(run.name());
    check_default_analysis(run.problem(false));
    ++analysed;
  }
  CHECK(analysed == 28);
}

TEST_CASE("the default analysis runs on the real tables under each model", "[cases]") {
  const List<std::pair<std::string, std::string>> directions{{"diviz-cars9", "-++++-++"},
                                                             {"cars-jls1982", "+--++-"},
                                                             {"webometrics-20", "++++"},
                                                             {"autompg-392", "+++++++"}};
  for (const auto& [folder, signs] : directions) {
    CAPTURE(folder);
    const auto path = additive_cases() / folder / "table.csv";
    std::ifstream file{path};
    std::string name;
    std::getline(file, name, ',');
    io::TableSpec spec;
    for (std::size_t j = 0; j < signs.size(); ++j) {
      std::getline(file, name, j + 1 < signs.size() ? ',' : '\n');
      spec.criteria.push_back({name, signs[j] == '+' ? Direction::maximize : Direction::minimize});
    }
    const Table table = io::read_table(path, spec);
    RandomStream random{1};
    const Statements said = oracle::true_comparisons(random, table, Linear{}, 4);
    check_default_analysis({table, Linear{}, said});
    check_default_analysis({table, PiecewiseLinear{2}, said});
    if (table.rows() > 20) continue;  // The others would take seconds.
    check_default_analysis({table, General{}, said});
    check_default_analysis({table, Choquet{}, said});
  }
}

}  // namespace rankwise::test::real_tables_test
