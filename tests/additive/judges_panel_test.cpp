#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/judges.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::judges_panel_test {

constexpr Interval marks{0, 10};

List<Criterion> weighed() {
  return {maximize("design", {.range = marks, .weight = 1}), maximize("team", {.range = marks, .weight = 1})};
}

List<Judge> three_judges() {
  return {{"Ines", {"A", "B"}, Matrix{{6, 6}, {7, 6}}},
          {"Jon", {"B", "A"}, Matrix{{7, 7}, {7, 6}}},
          {"Kim", {"A", "B"}, Matrix{{9, 9}, {2, 7}}}};
}

TEST_CASE("A winner that one judge made does not survive without that judge", "[additive]") {
  const Table table = mean_table(weighed(), three_judges());
  CHECK(table.values()(0, 0) == near(22.0 / 3));
  const JudgeResults found = analyze({table, Linear{}}, {.judges = three_judges()}).judges.value();
  CHECK(found.leader == "A");
  CHECK(found.hangs_on == Labels{"Kim"});
  CHECK(found.of("Jon").ranking.rank_of("B") == 1);
  CHECK(found.of("Jon").values[0] == near(0.65));
  CHECK(found.of("Kim").without.rank_of("B") == 1);
  const Disagreement& widest = found.disagreements.front();
  CHECK(Labels{widest.alternative, widest.criterion, widest.low_judge} == Labels{"B", "design", "Kim"});
  CHECK(widest.spread == near(0.5));
}

TEST_CASE("A judge who skipped, repeated or overshot a score is refused by name", "[additive]") {
  List<Judge> judges = three_judges();
  const auto refusal = [&] { return mean_table(weighed(), judges); };
  judges[1] = {"Jon", {"B"}, Matrix{{7, 7}}};
  CHECK_THROWS_WITH(refusal(), mentions("'Jon' did not score 'A'"));
  judges[1] = {"Jon", {"B", "A", "C"}, Matrix::Ones(3, 2)};
  CHECK_THROWS_WITH(refusal(), mentions("'Ines' did not score 'C'"));
  judges[1] = {"Jon", {"B", "B"}, Matrix::Ones(2, 2)};
  CHECK_THROWS_WITH(refusal(), mentions("'Jon' scored 'B' twice"));
  judges[1] = {"Jon", {"A", "B"}, Matrix{{1, missing_value}, {1, 1}}};
  CHECK_THROWS_WITH(refusal(), mentions("'A' on 'team'") && mentions("'Jon' gave no score"));
  judges[1] = {"Jon", {"A", "B"}, Matrix{{11, 1}, {1, 1}}};
  CHECK_THROWS_WITH(refusal(), mentions("'A' on 'design'") && mentions("'Jon'") && mentions("11"));
}

TEST_CASE("Judges' levels are averaged by their values, and intervals by their ends", "[additive]") {
  const List<Criterion> criteria{ordinal("finish", {"poor", "fair", "good"}),
                                 maximize("team", {.range = marks})};
  const List<Judge> judges{
      {"Ines", {"A", "B"}, Matrix{{0, 0}, {1, 3}}, {{{0, 1}, UncertainValue::uniform(2, 6)}}},
      {"Jon", {"A", "B"}, Matrix{{2, 8}, {1, 3}}}};
  const Table table = mean_table(criteria, judges);
  CHECK(table.uncertain(0, 1)->support() == Interval{5, 7});
  const AdditiveProblem problem{table, Linear{}};
  // Fair is worth 0.4 and good 0.5.
  const Vector theta{{0.4, 0.1, 0.5}};
  CHECK(problem.valuation(theta).contribution_of("A", "finish") == near(0.25));
  const JudgeResults found = compare_judges(problem, judges, theta);
  CHECK((found.judges[0].values[0] + found.judges[1].values[0]) / 2 ==
        near(problem.valuation(theta).values[0]));
}

AdditiveProblem three_options(const Statements& common = {}) {
  return {{{maximize("x", {.range = marks}), maximize("y", {.range = marks})},
           {{"X", {10, 0}}, {"Y", {0, 10}}, {"Z", {4, 4}}}},
          Linear{},
          common};
}

TEST_CASE("A panel's odds are an equal mixture, however narrow a member's statements are", "[additive]") {
  const List<Person> people{{"ann", Statements{}.weight_between("x", 0.9, 0.91)},
                            {"bob", Statements{}.more_important("x", "y")},
                            {"cyd", Statements{}.more_important("y", "x")}};
  const Analysis found = analyze(three_options(), {.people = people});
  CHECK(found.smaa->rank_acceptability("X", 0) == near(2.0 / 3));
  CHECK(found.scores->weights[0] == near((0.905 + 0.75 + 0.25) / 3, 0.01));
  CHECK(found.verdict->leader == "X");
  CHECK(!found.verdict->certain);
  CHECK(found.verdict->contenders == Labels{"X", "Y"});
  CHECK(found.extreme_ranks->worst_of("X") == 3);
  const Agreement& agreed = found.people->agreement.value();
  CHECK(!agreed.necessary_for_all("X", "Y"));
  CHECK(agreed.necessary_for_some("Y", "X"));
  CHECK(!agreed.possible_for_all("X", "Y"));
  CHECK(found.robust->possible == agreed.possible_for_some);
  CHECK(found.people->of("ann").dissents.empty());
  const Dissent& surest = found.people->of("cyd").dissents.front();
  CHECK(Labels{surest.better, surest.worse} == Labels{"Y", "X"});
  CHECK(surest.is_necessary);

  const Analysis ranged =
      analyze(three_options(), {.parts = {.ranges = true}, .people = {people[0], people[2]}});
  CHECK(ranged.ranges->weight_of("x").low == near(0));
  CHECK(ranged.ranges->weight_of("x").high == near(0.91));
  CHECK(ranged.ranges->potentially_optimal == List<std::optional<bool>>{true, true, false});

  CHECK(analyze(three_options(), {.people = {people[0], people[1]}}).verdict->certain);
  CHECK_THROWS_WITH(analyze(three_options(), {.people = {people[0], people[0]}}), mentions("'ann'"));
  CHECK_THROWS_WITH(analyze(three_options(), {.parts = {.volume = true}, .people = people}),
                    mentions("panel"));
}

TEST_CASE("A member who contradicts the common statements is named, and nothing is sure for the panel",
          "[additive]") {
  const Analysis found = analyze(three_options(Statements{}.prefer("X", "Y")),
                                 {.people = {{"ann"}, {"bob", Statements{}.prefer("Y", "X")}}});
  CHECK(found.conflict->statements == List<Index>{0, 1});
  CHECK(found.people->of("bob").conflict);
  CHECK(found.people->of("ann").robust->necessary("X", "Y"));
  CHECK(!found.robust);
  CHECK(!found.people->agreement);
}

/// The rows of a recorded file, without its header.
List<Labels> recorded(const std::string& name) {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  std::ifstream file{std::filesystem::path{folder} / "group" / name};
  List<Labels> rows;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    std::istringstream cells{line.substr(0, line.find('\r'))};
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

TEST_CASE("The published panel of three is reproduced", "[cases]") {
  const int round = GENERATE(1, 2);
  List<Alternative> candidates;
  for (const Labels& row : recorded("table.csv"))
    candidates.push_back({row[0], {std::stod(row[2]), std::stod(row[3]), std::stod(row[4])}});
  List<Person> people{{"1"}, {"2"}, {"3"}};
  for (const Labels& row : recorded("statements.csv")) {
    if (std::stoi(row[1]) > round) continue;
    Statements& said = people[std::stoi(row[0]) - 1].statements;
    row[3] == ">" ? said.prefer(row[2], row[4]) : said.indifferent(row[2], row[4]);
  }
  const Table table{{maximize("sales"), maximize("international"), maximize("human")}, candidates};
  const Panel panel =
      analyze({table, General{}}, {.parts = Parts::only({"robust"}), .people = people}).people.value();
  const List<Labels> expected = recorded(detail::concat("recomputed_round", round, ".csv"));
  REQUIRE(expected.count() == 15);
  for (Index a = 0; a < 15; ++a) {
    for (Index b = 0; b < 15; ++b) {
      std::string letters;
      for (const MemberResult& member : panel.members)
        letters += member.robust->necessary(a, b) ? 'N' : member.robust->possible(a, b) ? 'P' : '*';
      CHECK(letters == expected[a][b + 1]);
      CHECK(panel.agreement->necessary_for_all(a, b) == (letters == "NNN"));
      CHECK(panel.agreement->possible_for_some(a, b) == (letters != "***"));
    }
  }
}

}  // namespace rankwise::test::judges_panel_test
