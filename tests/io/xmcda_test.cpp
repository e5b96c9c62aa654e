#include <cstdlib>
#include <sstream>

#include "rankwise/detail/io/read/uncertain_cell.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/xmcda_writer.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::xmcda_test {

using Text = std::string;

/// tag("a/b", "x") is <a><b>x</b></a>. A tag may have attributes.
Text tag(const Text& path, const Text& inside) {
  const auto slash = path.find('/');
  const Text first = path.substr(0, slash);
  return '<' + first + '>' + (slash == Text::npos ? inside : tag(path.substr(slash + 1), inside)) + "</" +
         first.substr(0, first.find(' ')) + '>';
}

Text alternative(const Text& id) { return tag("alternativeID", id); }
Text on(const Text& id) { return tag("criterionID", id); }
Text direction(const Text& word) { return tag("preferenceDirection", word); }

Text row(const Text& id, const Text& wrapper, const Text& cost, const Text& grade) {
  return tag("alternativePerformances", alternative(id) + tag("performance", on("c") + tag(wrapper, cost)) +
                                            tag("performance", on("g") + tag(wrapper + "/label", grade)));
}

Text performances(const Text& wrapper = "value") {
  return tag("performanceTable",
             row("a", wrapper, tag("real", " +1.5 "), "low") +
                 row("b", wrapper, tag("integer", "4"), "HIGH") +
                 row("d", wrapper, tag("rational", tag("numerator", "9") + tag("denominator", "4")), "high"));
}

Text cost_scale() { return tag("scale/quantitative", direction("min") + tag("minimum/real", "0")); }

Text criteria_2(const Text& more = {}) {
  const auto level = [](const Text& label, const Text& rank) {
    return tag("rankedLabel", tag("label", label) + tag("rank", rank));
  };
  return tag("criteria", tag("criterion id='c' name='Cost'", cost_scale() + more) +
                             tag("criterion id='g'/scale/qualitative",
                                 direction("min") + level("high", "1") + level("low", "2")));
}

Text pairs(const Text& type, const Text& initial, const Text& terminal, const Text& value = {}) {
  return tag("alternativesComparisons",
             tag("comparisonType", type) +
                 tag("pairs/pair", tag("initial", initial) + tag("terminal", terminal) + value));
}

Text members(const Text& one, const Text& other) {
  return tag("element", alternative(one)) + tag("element", alternative(other));
}

/// Reads a folder with a file for each block.
io::ProblemFile read(const Labels& blocks, const io::XmcdaOptions& options = {}) {
  const ScratchFolder folder;
  for (Index i = 0; i < blocks.count(); ++i)
    folder.write(detail::concat(i, ".xml"), tag("x:XMCDA xmlns:x='x'", '\n' + blocks[i]));
  return io::read_xmcda({folder.path()}, options);
}

io::ProblemFile read_with(const Text& block) { return read({criteria_2(), performances(), block}); }

Labels texts(const io::ProblemFile& problem) {
  Labels all;
  for (const Statement& said : problem.statements) all.push_back(said.text);
  return all;
}

void check_table(const Table& table) {
  Matrix expected(3, 2);
  expected << 1.5, 0, 4, 1, 2.25, 1;
  CHECK(table.values() == expected);
  CHECK(table.criteria()[0].direction == Direction::minimize);
  CHECK(table.range(0) == Interval{1.5, 4});  // A minimum alone is no range.
  CHECK(table.criteria()[1].scale.levels == Labels{"low", "high"});
  CHECK(table.criteria()[1].scale.ordinal);
}

TEST_CASE("XMCDA 2 gives a table, comparisons and intensities", "[io]") {
  const io::ProblemFile problem =
      read({pairs("strong", alternative("a"), alternative("b")) +
                pairs("indif", alternative("b"), alternative("d")) +
                pairs("weak", tag("alternativesSet", members("a", "b")),
                      tag("alternativesSet", members("d", "b")), tag("value/label", "0")),
            performances(), criteria_2(), tag("alternatives", "<alternative id='a' name='Café &amp; co'/>")});
  check_table(problem.table);
  CHECK(problem.table.criterion_names().labels() == Labels{"Cost", "g"});
  CHECK(texts(problem) == Labels{"'Café & co' > b", "b ~ d", "'Café & co' - b >= d - b"});
  CHECK_THAT(problem.statements[0].origin, mentions("0.xml:2"));
  CHECK(problem.xmcda.value_or(io::XmcdaSource{}).alternative_ids == Labels{"a", "b", "d"});
}

TEST_CASE("XMCDA 3 and 4 give the same table, and statements from matrices", "[io]") {
  const auto level = [](const Text& label, const Text& value) {
    return tag("valuedLabel", tag("label", label) + tag("value/integer", value));
  };
  const auto column = [](const Text& id, const Text& holds) {
    return tag("column", alternative(id) + tag("values/value/boolean", holds));
  };
  for (const Text entry : {"criterionScale", "criterionScales"}) {
    const io::ProblemFile problem = read(
        {performances("values/value"),
         tag("criteriaScales",
             tag(entry, on("c") + tag("scales", cost_scale())) +
                 tag(entry, on("g") + tag("scales/scale/qualitative",
                                          direction("max") +
                                              tag("valuedLabels", level("high", "7") + level("low", "2"))))),
         tag("alternativesMatrix mcdaConcept='weak'/row",
             alternative("a") + column("b", "false") + column("d", "true")),
         tag("alternativesSets", tag("alternativesSet id='s'", members("a", "b")) +
                                     tag("alternativesSet id='t'", members("d", "a"))),
         tag("alternativesSetsMatrix mcdaConcept='strict'/row",
             tag("alternativesSetID", "s") + tag("column/alternativesSetID", "t"))});
    check_table(problem.table);
    CHECK(texts(problem) == Labels{"a >= d", "a - b > d - a"});
  }
}

TEST_CASE("XMCDA gives ranks, inactive rows and the settings of RORUTA", "[io]") {
  const auto ranked = [](const Text& id, const Text& value) {
    return tag("alternativeValue", alternative(id) + tag("value", value));
  };
  CHECK(texts(read_with(tag("alternativesValues mcdaConcept='ranking'",
                            ranked("a", tag("integer", "2")) + ranked("b", tag("integer", "1")) +
                                ranked("d", tag("integer", "2"))))) == Labels{"b > a", "a ~ d"});
  CHECK(texts(read_with(
            tag("alternativesValues", ranked("a", tag("interval", tag("lowerBound/integer", "3") +
                                                                      tag("upperBound/integer", "2")))))) ==
        Labels{"2 <= rank(a) <= 3"});
  CHECK(read_with(tag("alternatives/alternative id='b'/active", "false")).table.alternatives().labels() ==
        Labels{"a", "d"});
  CHECK(read_with(tag("alternatives", "<alternative id='d' name='X'/><alternative id='a' name='X'/>"))
            .table.alternatives()
            .labels() == Labels{"d", "a", "b"});
  const auto setting = [](const Text& meaning, const Text& number) {
    return read_with(tag("criteriaValues mcdaConcept='" + meaning + "'/criterionValue",
                         on("c") + tag("value/integer", number)));
  };
  CHECK(setting("preferenceDirection", "0").table.criteria()[0].direction == Direction::maximize);
  CHECK(setting("characteristicPoints", "4").table.criteria()[0].scale.segments == 3);
  CHECK(setting("characteristicPoints", "4").model == "piecewise");
  CHECK(setting("characteristicPoints", "0").model == "general");
  CHECK(read_with(tag("methodParameters/parameter name='strict'/value/boolean", "true")).strictly_monotone);
}

TEST_CASE("XMCDA that would lose a preference or a value is refused by name", "[io]") {
  const Text vetoes =
      tag("criteriaValues mcdaConcept='vetoes'/criterionValue", on("c") + tag("value/real", "1"));
  const Text thresholds = tag("thresholds/threshold/constant/real", "1");
  CHECK_THROWS_WITH(read_with(vetoes),
                    mentions("2.xml:2") && mentions("<criteriaValues mcdaConcept='vetoes'>"));
  CHECK_THROWS_WITH(read({criteria_2(thresholds), performances()}), mentions("--skip thresholds"));
  const io::ProblemFile skipping =
      read({criteria_2(thresholds), performances(), vetoes}, {{"Thresholds", "criteriaValues"}});
  CHECK_THAT(
      io::describe(skipping.xmcda.value_or(io::XmcdaSource{})),
      mentions("3 XMCDA files, <thresholds> in 0.xml") && mentions("<criteriaValues> in 2.xml skipped"));

  const auto extra_row = [](const Text& id, const Text& cost) {
    return read_with(tag("performanceTable", row(id, "value", cost, "low")));
  };
  CHECK_THROWS_WITH(extra_row("a", tag("real", "1")), mentions("a second value for alternative 'a'"));
  CHECK_THROWS_WITH(extra_row("e", tag("real", "1,5")), mentions("'1,5' is not a finite number"));
  CHECK_THROWS_WITH(extra_row("e", tag("real", "-1")), mentions("outside the scale"));
  CHECK(extra_row("e", "<NA/>").table.gaps().count() == 1);
  CHECK_THROWS_WITH(read_with(tag("alternatives", "<alternative id='e'/>")),
                    mentions("no value for alternative 'e'"));
  CHECK_THROWS_WITH(read_with(pairs("strong", alternative("a"), alternative("z"))),
                    mentions("unknown alternative 'z'"));
  CHECK_THROWS_WITH(read_with(pairs("veto", alternative("a"), alternative("b"))), mentions("'veto'"));
  CHECK_THROWS_WITH(read_with(pairs("weak", alternative("a"), alternative("b"), tag("value/real", "0.7"))),
                    mentions("degrees"));
  CHECK_THROWS_WITH(read_with(tag("alternativesMatrix/row", alternative("a"))),
                    mentions("<alternativesMatrix>"));
  CHECK_THROWS_WITH(read({performances()}), mentions("'c' has no <preferenceDirection>"));
  CHECK_THROWS_WITH(read({criteria_2()}), mentions("no <performanceTable>"));
  CHECK_THROWS_WITH(read({}), mentions("no XMCDA files"));
}

TEST_CASE("a table written as XMCDA reads back the same", "[io]") {
  Matrix values(2, 4);
  values << 0.1, 0, 1, 0, 1e-7, 2, 0, 3;
  const auto with = [&](const UncertainValue& cell) {
    return Table{
        {minimize("<cost> \"net\"", {.range = Interval{0, 1}}), ordinal("größe", {"S", "M & L", "XL"}),
         maximize("grade", {.levels = {"b", "a"}}), maximize("gain")},
        {"]]><!-- A", "B'"},
        values,
        {{{0, 3}, cell}}};
  };
  const Table table = with(UncertainValue::uniform(1, 2));
  std::ostringstream out;
  io::write_xmcda(out, table);
  const ScratchFolder folder;
  const Table back = io::read_problem(folder.write("t.XML", out.str())).table;
  CHECK(back.alternatives().labels() == table.alternatives().labels());
  CHECK(back.criterion_names().labels() == table.criterion_names().labels());
  CHECK(back.values() == table.values());
  for (Index j = 0; j < table.columns(); ++j) {
    CHECK(back.range(j) == table.range(j));
    CHECK(back.criteria()[j].direction == table.criteria()[j].direction);
    CHECK(back.criteria()[j].scale.ordinal == table.criteria()[j].scale.ordinal);
  }
  CHECK_THROWS_WITH(io::write_xmcda(out, with(UncertainValue::normal(1, 2))),
                    mentions("'normal(1, 2)' cannot be written"));
}

TEST_CASE("the XMCDA samples of other programs are read", "[cases]") {
  const char* cases = std::getenv("RANKWISE_CASES");
  REQUIRE(cases != nullptr);
  const std::filesystem::path folder = std::filesystem::path{cases} / "xmcda";
  const io::ProblemFile two = io::read_xmcda({folder / "v2/criteria.xml", folder / "v2/performances.xml",
                                              folder / "v2/intensities-of-preferences.xml"});
  CHECK(two.table.values()(1, 1) == 5);
  CHECK(texts(two) == Labels{"a04 - a03 > a04 - a02"});
  const Table three = io::read_problem(folder / "v3").table;
  CHECK(three.values()(2, 1) == 60);
  CHECK(three.criteria()[1].direction == Direction::minimize);
  CHECK_THROWS_WITH(io::read_problem(folder / "v4"), mentions("alternatives_ranks.xml:2"));
  const Table four = io::read_xmcda({folder / "v4"}, {{"alternativesValues", "criteriaFunctions"}}).table;
  CHECK(four.rows() == 12);
  CHECK(four.values()(1, 2) == 68);
}

}  // namespace rankwise::test::xmcda_test
