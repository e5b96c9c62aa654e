#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/problem_writer.hpp"
#include "rankwise/io/table_reader.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::tree_keys_test {

const std::string bids =
    "bid,price,design,acidity,delay,safety,certified\n"
    "Alba,120,8,7,5,good,yes\n"
    "Brio,100,,6,20,fair,yes\n"
    "Coda,160,9,9,0,good,yes\n"
    "Duna,0,,7,45,poor,yes\n"
    "Faro,90,7,7,5,good,no\n";
const std::string screening = "require = ['delay <= 30', 'certified = yes', 'safety >= fair']\n";
const std::string tree = R"(
[groups]
quality = { weight = 60 }
service = { group = "quality", weight = 1 }
[criteria]
price = { direction = "min", score = "ratio", weight = 40 }
design = { direction = "max", range = [0, 10], group = "quality", weight = 2 }
acidity = { target = 7, range = [5, 9], group = "quality", weight = 1 }
delay = { points = [[0, 1], [10, 0.8], [30, 0]], group = "service", weight = 1 }
safety = { levels = ["poor", "fair", "good"], points = [0, 0.7, 1], group = "service", weight = 1 }
)";

io::ProblemFile read(const std::string& problem, const std::string& table = bids) {
  const ScratchFolder folder;
  folder.write("t.csv", table);
  return io::read_problem(folder.write("p.toml", "table = 't.csv'\n" + problem));
}

TEST_CASE("a tender's file gives its score sheet, and says who is out", "[io]") {
  const io::ProblemFile file = read(screening + "missing = 'worst'\n" + tree);
  REQUIRE(file.table.excluded().count() == 2);
  CHECK_THAT(file.table.excluded()[0].reason, mentions("delay is 45") && mentions("safety is poor"));
  CHECK(file.table.excluded()[1] == Exclusion{"Faro", "certified is no, which fails 'certified = yes'"});
  const AdditiveProblem problem = io::additive_problem(file);
  const Vector scores = problem.features() * problem.fixed_parameters().value();
  CHECK(scores[1] == near(0.4 + 0.3 * 0 + 0.15 * 0.5 + 0.075 * 0.4 + 0.075 * 0.7, 1e-15));
}

TEST_CASE("trees, rules, gaps and exclusions are written back", "[io]") {
  const std::string missing = GENERATE("unknown", "worst", "exclude");
  const io::ProblemFile file = read(screening + "missing = '" + missing +
                                    "'\nweight_tolerance = 0.1\nranges = 'observed'\n"
                                    "statements = ['Alba > Coda on quality', 'w(quality) > w(price)']\n" +
                                    tree);
  const ScratchFolder folder;
  io::save_problem(folder.path() / "copy.toml", file);
  const io::ProblemFile copy = io::read_problem(folder.path() / "copy.toml");
  CHECK(copy.table.excluded() == file.table.excluded());
  CHECK(copy.table.values() == file.table.values());
  CHECK(CompatibleSet{io::additive_problem(copy)}.identity() ==
        CompatibleSet{io::additive_problem(file)}.identity());
}

TEST_CASE("a requirement leaves a criterion a criterion", "[io]") {
  const Table table =
      read("require = ['days <= 30', 'staff >= 2.5']\n", "bid;days (min);staff\nA;20;3\nB;40;3\nC;9;2,4\n")
          .table;
  CHECK(table.criterion_names().labels() == Labels{"days"});
  CHECK(table.alternatives().labels() == Labels{"A"});
}

TEST_CASE("faulty keys of trees and knock-outs are refused with their place", "[io]") {
  const std::string table = "bid,a (max: 0 to 9),b (max: 0 to 9)\nA,1,2\nB,3,1\n";
  const auto refused = [&](const std::string& problem, const std::string& cause) {
    CHECK_THROWS_WITH(io::additive_problem(read(problem, table)), mentions("p.toml") && mentions(cause));
  };
  refused("[groups]\ng = {group = 'h'}\nh = {group = 'g'}\n[criteria]\na = {group = 'g'}", "cycle");
  refused("[groups]\ng = {}", "'g' is empty");
  refused("[groups]\na = {}\n[criteria]\nb = {group = 'a'}", "names both");
  refused("[groups]\ng = {wieght = 1}", "did you mean 'weight'");
  refused("[groups]\nmodel = 'general'", "above all sections");
  refused("[criteria]\na = {weight = 1}", "none for 'b'");
  refused("[criteria]\na = {weight = [1, 2]}", "weight_tolerance");
  refused("[criteria]\na = {target = 1, direction = 'min'}", "no direction");
  refused("[criteria]\na = {points = [[1, 2, 3]]}", "pairs");
  refused("require = ['a > 5']", "leave nobody");
  refused("require = ['a']", "compares nothing");
  refused("missing = 'zero'", "missing");
  refused("[excluded]\nA = 'late'", "take its row out");
  CHECK_THROWS_WITH(read(screening + tree),
                    mentions("t.csv:3") && mentions("missing = \"unknown\"") && !mentions("t.csv:5"));
  CHECK_THROWS_WITH(read("[criteria]\na = {direction = 'min', score = 'ratio'}", "x,a\nA,1\nB,0\n"),
                    mentions("t.csv") && mentions("'a'") && mentions("not positive"));
  CHECK_THROWS_WITH(io::additive_problem(read("[criteria]\na = {weight = 1}\nb = {weight = 2}",
                                              "x,a (max),b (max)\nA,1,2\nB,3,1\n")),
                    mentions("p.toml gives weights") && mentions("range = [1, 3], weight = 1"));
}

std::filesystem::path hierarchy_case(const std::string& name) {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  return std::filesystem::path{folder} / "hierarchy" / name;
}

using Record = std::map<std::string, std::string>;

List<Record> records(const std::filesystem::path& path) {
  const io::CsvGrid grid{io::read_file(path), path.string()};
  List<Record> all(grid.rows());
  for (Index row = 0; row < grid.rows(); ++row) {
    for (Index column = 0; column < grid.columns(); ++column)
      all[row][grid.header()[column]] = grid.cell(row, column);
  }
  return all;
}

std::string asem_tree() {
  std::string groups = "ranges = 'observed'\n[groups]\n";
  std::string criteria = "[criteria]\n";
  for (Record& node : records(hierarchy_case("asem/structure.csv"))) {
    const std::string place = node["Parent"] == "NA" ? "" : ", group = '" + node["Parent"] + "'";
    const std::string entry = node["iCode"] + " = { weight = " + node["Weight"] + place;
    if (node["Type"] == "Aggregate") groups += entry + " }\n";
    if (node["Type"] == "Indicator")
      criteria += entry + ", direction = " + (node["Direction"] == "1" ? "'max'" : "'min'") + " }\n";
  }
  return groups + criteria;
}

TEST_CASE("the ASEM index and its pillars equal COINr's", "[cases]") {
  const AdditiveProblem problem =
      io::additive_problem(read(asem_tree(), io::read_file(hierarchy_case("asem/treated.csv"))));
  const Valuation scores = analyze(problem).scores.value();
  const CriteriaTree& nodes = problem.table().tree();
  REQUIRE(nodes.groups().count() == 11);
  List<Record> expected = records(hierarchy_case("asem/expected_scores.csv"));
  REQUIRE(expected.count() == 51);
  for (Record& country : expected) {
    const Index a = problem.table().alternatives().index_of(country["uCode"]);
    CHECK(scores.ranking.ranks[a] == std::stoi(country["Rank"]));
    for (const Index group : nodes.groups()) {
      const double value =
          nodes.sum_under(group, scores.contributions.row(a)) / nodes.sum_under(group, scores.weights);
      CHECK(100 * value == near(std::stod(country[nodes.names()[group]]), 1e-11));
    }
  }
}

TEST_CASE("the raw ASEM table runs with its gaps", "[cases]") {
  const std::string keys =
      "missing = 'unknown'\nweight_tolerance = 0.25\nignore = ['uCode', 'GDP_group', 'GDPpc_group', "
      "'Pop_group', "
      "'EurAsia_group', 'Time', 'Area', 'Energy', 'GDP', 'Population']\n";
  const AdditiveProblem problem =
      io::additive_problem(read(keys + asem_tree(), io::read_file(hierarchy_case("asem/raw.csv"))));
  CHECK(problem.table().gaps().count() > 20);
  const Analysis found =
      analyze(problem, {.parts = Parts::only({"robust", "smaa"}), .smaa = {.samples = 1024}});
  Index certain_pairs = 0;
  for (Index a = 0; a < problem.alternatives(); ++a) {
    for (Index b = 0; b < problem.alternatives(); ++b) {
      if (a == b || !found.robust.value().necessary(a, b)) continue;
      CHECK(found.smaa.value().pairwise_winning(b, a) == 0);
      ++certain_pairs;
    }
  }
  CHECK(certain_pairs > 100);
}

TEST_CASE("the relations on the six nodes of the students' hierarchy are the recomputed ones", "[cases]") {
  std::string problem = "model = 'general'\nstatements = [";
  for (Record& said : records(hierarchy_case("mchp-students/statements.csv")))
    problem += "'" + said["better"] + " > " + said["worse"] + " on " + said["node"] + "',";
  problem += "]\n[groups]\n1 = {}\n2 = {}\n";
  std::string criteria = "[criteria]\n";
  for (const std::string node : {"1.1", "1.2", "2.1", "2.2"}) {
    problem += "'" + node + "' = { group = '" + node[0] + "' }\n";
    for (const char* leaf : {".1", ".2"})
      criteria += "'g" + node + leaf + "' = { direction = 'max', range = [1, 5], group = '" + node + "' }\n";
  }
  const CompatibleSet set{io::additive_problem(
      read(problem + criteria, io::read_file(hierarchy_case("mchp-students/table.csv"))))};
  std::map<std::string, Relation> relations;
  for (const std::string node : {"1", "1.1", "1.2", "2", "2.1", "2.2"})
    relations.emplace(node, robust_relations(View{set, {node}}).necessary);
  List<Record> expected = records(hierarchy_case("mchp-students/necessary.csv"));
  REQUIRE(expected.count() == 6 * 15);
  for (Record& row : expected) {
    std::string beaten;
    for (const std::string& other : set.problem().table().alternatives().labels()) {
      if (other != row["student"] && relations.at(row["node"])(row["student"], other)) beaten += other;
    }
    CHECK(beaten == row["recomputed"]);
  }
}

}  // namespace rankwise::test::tree_keys_test
