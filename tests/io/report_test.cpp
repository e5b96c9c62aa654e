#include <pugixml.hpp>
#include <set>

#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/report/svg_label.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/report_analysis.hpp"
#include "support/small_problems.hpp"

namespace rankwise::test::io_report {

/// Reports are well-formed XML too, so a strict parser can judge them.
class Page {
 public:
  explicit Page(const std::string& html) { REQUIRE(document_.load_string(html.c_str())); }

  pugi::xpath_node_set nodes(const std::string& path) const { return document_.select_nodes(path.c_str()); }
  Labels texts(const std::string& path) const {
    Labels found;
    for (const pugi::xpath_node& node : nodes(path)) found.emplace_back(node.node().child_value());
    return found;
  }
  std::string verdict() const { return detail::join(texts("//section/*"), " "); }

 private:
  pugi::xml_document document_;
};

std::string figure_under(const std::string& heading) {
  return "//h2[.='" + heading + "']/following::div[svg][1]/svg";
}

Table two_criteria(const List<Alternative>& rows) {
  return {{maximize("x", {.range = Interval{0, 1}}), maximize("y", {.range = Interval{0, 1}})}, rows};
}

std::string verdict_on(const List<Alternative>& rows, const Statements& said = {},
                       const AnalysisOptions& options = {}) {
  return Page{io::html_report({two_criteria(rows), Linear{}, said}, options)}.verdict();
}

TEST_CASE("A report says how sure its recommendation is", "[io]") {
  CHECK_THAT(verdict_on({{"A", {0, 0}}, {"B", {1, 1}}}),
             mentions("Choose B: nothing can beat it") && !mentions("draw level"));
  CHECK_THAT(verdict_on({{"A", {1, 0}}, {"B", {1, 1}}}),
             mentions("Choose B") && mentions("another may draw level"));
  CHECK_THAT(verdict_on({{"A", {1, 1}}, {"B", {0, 0}}, {"C", {1, 1}}}), mentions("A and C tie for first"));
  CHECK_THAT(verdict_on({{"A", {1, 0}}, {"B", {0, 1}}}), mentions("No clear leader"));
  CHECK_THAT(
      verdict_on({{"A", {1, 0}}, {"B", {0, 0.25}}}),
      mentions("A is the best choice on what is known, but that is not certain") && mentions(" prior)"));
  CHECK_THAT(verdict_on({{"A", {1, 0}}, {"B", {0, 0.25}}, {"C", {1, 0}}}),
             mentions("A and C tie as the best choice"));
  // M beats each of the others with probability 0.58, but is first with only 0.16.
  CHECK_THAT(verdict_on({{"A", {1, 0}}, {"B", {0, 1}}, {"M", {0.58, 0.58}}}),
             mentions("M is the best choice") && mentions("is first more often"));
}

TEST_CASE("A report owns up to what was not worked out", "[io]") {
  const List<Alternative> rows{{"A", {1, 0}}, {"B", {0, 0.25}}, {"C", {0.5, 0.1}}};
  CHECK_THAT(verdict_on(rows, {}, {.control = {.time_limit = 0}}),
             mentions("time limit") && mentions("no probabilities") && !mentions("best choice"));
  CHECK_THAT(verdict_on(rows, {}, {.parts = Parts::only({"robust"})}), mentions("No recommendation"));
  CHECK_THAT(verdict_on(rows, {}, {.smaa = {.among = {"C", "B"}}}),
             mentions("only 2 of the 3") && mentions("C is the best choice"));
  CHECK_THAT(verdict_on(rows, {}, {.parts = Parts::only({"smaa"}), .smaa = {.ranks = 1, .pairwise = false}}),
             mentions("A is the best choice"));
}

TEST_CASE("A report on conflicting statements starts with the conflict", "[io]") {
  Statements said;
  said.prefer("A", "B").prefer("A", "C").prefer("B", "A");
  const Page page{
      io::html_report({two_criteria({{"A", {1, 0}}, {"B", {0, 1}}, {"C", {0, 0}}}), Linear{}, said})};
  CHECK_THAT(page.verdict(), mentions("The statements conflict, so the odds allow for errors"));
  CHECK(page.texts("//h2[position() <= 2]") == Labels{"The conflict", "Repairs"});
  CHECK(page.texts("//ul[1]/li") == Labels{"Statement 1: A > B", "Statement 3: B > A"});
}

TEST_CASE("A report says what was assumed, why the others lost, and what would change that", "[io]") {
  Statements said;
  said.weight_ratio("x", 2, "y").weight_between("y", 0.1, 1);
  const Page page{io::html_report({two_criteria({{"A", {1, 0}}, {"<B>", {0, 1}}}), Linear{}, said})};
  CHECK(page.texts("//h2[.='What was assumed']/following-sibling::ul[1]/li") ==
        Labels{"Going from the worst x to the best counts at least 2 times as much as doing so on y.",
               "Going from the worst y to the best counts for at least 10% of the whole. "
               "Going from the worst y to the best counts for at most 100% of the whole."});
  CHECK(page.texts("//td/a[@href='#e0']") == Labels{"<B>"});
  CHECK(page.texts("//p[@id='e0']/b") == Labels{"<B>:"});
  const std::string rival = page.nodes("//p[@id='e0']").first().node().last_child().value();
  CHECK_THAT(rival, mentions("It cannot be better.") && mentions("loses most on x (0.7") &&
                        mentions("Enough to draw level: x at 0.7"));
  CHECK_THAT(page.texts("//h3[.='What if x mattered more, or less?']/following-sibling::p[1]").at(0),
             mentions("<B> from 0.00 to 0.50; A from 0.50 to 1.00"));
  CHECK(page.nodes("//nav/a").size() > 5);
  CHECK(page.nodes("//nav/a[not(substring(@href, 2) = //h2/@id)]").empty());
}

TEST_CASE("A report with no statement speaks of none, and names its files", "[io]") {
  const std::string html = io::html_report({two_criteria({{"A", {1, 0}}, {"B", {0, 0.9}}}), Linear{}});
  CHECK(html.find("the statements") == std::string::npos);
  const Page page{io::with_sources(html, {"some/where/a&b.toml", "bids.csv", "./bids.csv"})};
  CHECK(page.texts("//head/title") == Labels{"a&b: Analysis of 2 alternatives on 2 criteria"});
  CHECK_THAT(page.texts("//header").at(0), mentions("criteria, from a&b.toml and bids.csv"));
}

TEST_CASE("A report calls nothing certain that rests on statements which may err", "[io]") {
  const std::string html = io::html_report({two_criteria({{"A", {1, 0}}, {"B", {0, 1}}}), Linear{},
                                            Statements{}.prefer("A", "B").with_errors_estimated()});
  CHECK_THAT(Page{html}.verdict(), mentions("not certain") && mentions("allow for errors"));
  CHECK_THAT(html, mentions("What holds if every statement is true") && !mentions("What is certain"));
}

TEST_CASE("A report's pictures hold the analysis's numbers", "[io]") {
  // With w the weight of x, the order is ABC below 0.2, BAC to 0.5, BCA to 0.8, and then CBA.
  const Page page{io::html_report({two_criteria({{"A", {0, 1}}, {"B", {0.8, 0.8}}, {"C", {1, 0}}}), Linear{}},
                                  {.smaa = {.precision = 0.004}})};
  const auto matches = [&](const std::string& heading, const List<double>& expected) {
    const Labels cells = page.texts(figure_under(heading) + "/g[@font-size]/text");
    return std::ranges::equal(cells, expected, [](const std::string& cell, double percent) {
      return std::abs(std::stod(cell) - percent) <= 1;
    });
  };
  const Labels order = page.texts("//h2[.='Ranking']/following-sibling::div[1]/table/tbody/tr/td[2]");
  CHECK(order[0] == "B");
  CHECK(matches("Probability of each rank", {60, 40, 20, 30, 50, 20, 30, 50}));
  CHECK(matches("Pairwise probabilities", {80, 80, 20, 50, 20, 50}));
  CHECK(page.texts(figure_under("Rank ranges") + "/g[@text-anchor='start']/text") ==
        Labels{"1 to 2", "1 to 3", "1 to 3"});
  const Labels values = page.texts(figure_under("Value by criterion") + "/g[@text-anchor='start']/text");
  CHECK(values[0] == "0.800");
  CHECK(std::stod(values[1]) == near(0.5, 0.03));
  CHECK(page.nodes("//h2[.='The next question']").size() == 1);
}

TEST_CASE("A report's function is the mean of those that fit", "[io]") {
  // A is better where x weighs over 0.5. The widest slack is at 1, and the mean at 0.75.
  const io::AnalysisReport report = io::analyze_for_report(
      {two_criteria({{"A", {1, 0}}, {"B", {0, 1}}}), Linear{}, Statements{}.prefer("A", "B")});
  REQUIRE(report.analysis.scores);
  CHECK(report.analysis.scores->weights[0] == near(0.75, 0.02));
}

TEST_CASE("Names stay text in a report, which needs no other file", "[io]") {
  const std::string name = "</text></svg><script>alert('&amp;')</script><img src=\"x\" onerror=\"y\"/>";
  const Table table{{maximize(name), ordinal("y", {"<b>", "<i>"})}, {{name, {1, 0}}, {"é<a>", {0, 1}}}};
  const Page page{io::html_report({table, Linear{}})};
  CHECK(
      page.nodes("//script | //img | //a[not(@href)] | //b[not(parent::p[@id])] | //b/* | //link | //@src | "
                 "//@href[not(starts-with(., '#'))] | //@onerror")
          .empty());
  CHECK(std::ranges::count(page.texts("//td"), name) >= 2);
}

TEST_CASE("Every small problem gets a report with only finite figures", "[io]") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const std::string html = io::html_report(small_problem(seed), {.smaa = {.samples = 200}});
    CHECK(Page{html}.texts("//h1").count() == 1);
    for (const char* fault : {">nan", "-nan", " nan", ">inf", "-inf", " inf"})
      CHECK(html.find(fault) == std::string::npos);
  }
}

TEST_CASE("Coarse bands hold the exact ones, and meet them at the best end", "[io]") {
  RandomStream random{3};
  const Table table = oracle::random_table(random, 24, 2, 0);
  Statements said;
  const List<Index> order = detail::descending_order(table.values().col(0));
  const bool more_is_better = table.criteria()[0].direction == Direction::maximize;
  for (Index k = 0; k < 8; ++k)
    said.prefer(table.alternatives()[order[more_is_better ? k : 23 - k]], table.alternatives()[order[12]]);
  const AdditiveProblem problem{table, General{}, said};
  const io::AnalysisReport report = io::analyze_for_report(problem, {.parts = Parts::only({"robust"})});
  const List<MarginalBand> exact = marginal_bands(CompatibleSet{problem});
  REQUIRE(report.bands.count() == 2);
  for (Index j = 0; j < 2; ++j) {
    for (Index k = 0; k < exact[j].values.count(); ++k) {
      CHECK(report.bands[j].values[k].low <= exact[j].values[k].low + 1e-7);
      CHECK(report.bands[j].values[k].high >= exact[j].values[k].high - 1e-7);
    }
    CHECK(report.bands[j].values.back().low == near(report.weight_ranges[j].low, 1e-7));
    CHECK(report.bands[j].values.back().high == near(report.weight_ranges[j].high, 1e-7));
  }
}

TEST_CASE("A report lists 200 alternatives, and summarises more", "[io]") {
  RandomStream random{5};
  for (const Index count : {200, 201}) {
    const Page page{io::html_report({oracle::random_table(random, count, 2, 0), Linear{}},
                                    {.smaa = {.samples = 64}, .ranking_effort = 0.01})};
    CHECK(page.nodes("//h2[.='Ranking']/following-sibling::div[1]/table/tbody/tr").size() ==
          (count == 200 ? 200 : 50));
    CHECK(page.nodes("//p[.='Shown: the first 50 of 201 alternatives.']").size() == (count == 200 ? 0 : 5));
    CHECK(page.nodes("//svg[@height > 1100 and @aria-label != 'Hasse diagram']").empty());
  }
}

TEST_CASE("Labels fit their width, and lose their middle only if they must", "[io]") {
  const std::string name = "Société coopérative d'aménagement de 東京都千代田区 17";
  CHECK(detail::join(detail::SvgLabel{name, 140, 8}.lines(), " ") == name);
  const detail::SvgLabel shortened{name, 140, 2};
  CHECK(shortened.lines().count() == 2);
  CHECK(shortened.width() <= 140);
  CHECK_THAT(shortened.lines()[1], mentions("…") && mentions("区 17"));
}

/// Dominance between random points, many of them equal.
Relation dominance(RandomStream& random, Index count) {
  const Table table = oracle::random_table(random, count, 3, 3);
  Relation relation{table.alternatives()};
  for (Index a = 0; a < count; ++a) {
    for (Index b = 0; b < count; ++b) {
      if ((table.values().row(a) - table.values().row(b)).minCoeff() >= 0) relation.set(a, b);
    }
  }
  return relation;
}

TEST_CASE("A drawn graph has every arrow, and its boxes stand apart", "[io]") {
  RandomStream random{7};
  for (Index count = 1; count <= 25; ++count) {
    const io::Graph graph = io::graph_of(dominance(random, count));
    const Page drawing{io::to_svg(graph)};
    CHECK(drawing.nodes("//path[@fill != 'none']").size() == graph.arrows.size());
    const double width = drawing.nodes("/svg")[0].node().attribute("width").as_double();
    std::set<std::array<double, 3>> boxes;
    for (const pugi::xpath_node& box : drawing.nodes("//rect[@rx]")) {
      const auto number = [&](const char* key) { return box.node().attribute(key).as_double(); };
      boxes.insert({number("y"), number("x"), number("x") + number("width")});
    }
    CHECK(boxes.size() == graph.nodes.size());
    std::array<double, 3> before{};
    for (const auto& box : boxes) {
      CHECK(box[1] > (box[0] == before[0] ? before[2] : 0));
      CHECK(box[2] < width);
      before = box;
    }
  }
}

TEST_CASE("DOT holds a relation's covering pairs, with names as text", "[io]") {
  Relation chain{Names{"alternative", {"low \\N", "top \"1\"", "R&amp;D", "twin"}}};
  const List<int> worth{0, 2, 1, 1};
  for (Index a = 0; a < 4; ++a) {
    for (Index b = 0; b < 4; ++b) {
      if (worth[a] >= worth[b]) chain.set(a, b);
    }
  }
  CHECK(io::to_dot(chain) == R"(digraph "Hasse diagram" {
  node [fontname="Helvetica"];
  n0 [shape=box, label="top \"1\""];
  n1 [shape=box, label="R&amp;amp;D\ntwin"];
  n2 [shape=box, label="low \\N"];
  n0 -> n1;
  n1 -> n2;
}
)");
}

}  // namespace rankwise::test::io_report
