#include <string>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/problem_template.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::layouts_test {

std::string fixture(const std::string& name) {
  return io::read_file(RANKWISE_SOURCE_DIR "/tests/fixtures/layouts/" + name);
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

/// The problem after init, with "max" for each open direction, and with the comment that starts so made a
/// key.
io::ProblemFile drafted(const std::string& table, const std::string& chosen = "ranges = [") {
  const ScratchFolder folder;
  const io::ProblemTemplate made = io::problem_template(folder.write("t.csv", table));
  INFO(made.text);
  CHECK(made.fault.value_or("").empty());
  return io::read_problem(folder.write(
      "t.toml", replaced(replaced(made.text, "= \"?\"", "= \"max\""), "\n# " + chosen, '\n' + chosen)));
}

Labels names(const io::ProblemFile& file) { return file.table.alternatives().labels(); }
Labels criteria(const io::ProblemFile& file) { return file.table.criterion_names().labels(); }
Vector weights(const io::ProblemFile& file) {
  return file.table.tree().stated_weights().value_or(Vector::Zero(file.table.columns()));
}

TEST_CASE("rows of weights and directions are carried over, wherever they stand", "[io]") {
  const std::string data = "Ash,50,900,12\nBeech,44,700,11\nCedar,42,720,14\n";
  const std::string header = "kiln,output,fuel,life\n";
  const std::string text =
      GENERATE_COPY(fixture("weight-rows.csv"), header + "Weight (%),30%,50%,20%\nGoal,max,min,max\n" + data,
                    "Kilns\n\nWeights,3,5,2\n,benefit,cost,benefit\n" + header + data,
                    header + data + ",0.3,0.5,0.2\n,+,-,+\n",
                    header + data + "w,0.3,0.5,0.2\nf,5,5,5\nq,1,20,1\np,4,90,2\nmin/max,max,min,max\n",
                    header + "unit,t,kg,years\n" + data +
                        "Mean,45.33,773.3,12.33\n\nGewichtung,30,50,20\nTyp,1,-1,1\nSource: the makers\n",
                    "output,fuel,life,kiln\n50,900,12,Ash\n44,700,11,Beech\n42,720,14,Cedar\n0.3,0.5,0.2,"
                    "weights\n1e0,(1),1,type",
                    "Ash,Beech,Cedar,Weight,Type,Criterion\n50,44,42,0.3,max,output\n900,700,720,0.5,min,"
                    "fuel\n12,11,14,0.2,max,life",
                    "Criterion,Type,Weight,Ash,Beech,Cedar\noutput,max,0.3,50,44,42\nfuel,min,0.5,900,700,"
                    "720\nlife,max,0.2,12,11,14\n");
  CAPTURE(text);
  const io::ProblemFile file = drafted(text, "ranges = \"observed\"");
  CHECK(names(file) == Labels{"Ash", "Beech", "Cedar"});
  REQUIRE(criteria(file) == Labels{"output", "fuel", "life"});
  CHECK(weights(file).isApprox(Vector{{0.3, 0.5, 0.2}}));
  CHECK(file.table.criteria()[1].direction == Direction::minimize);
  CHECK(file.table.range(1) == Interval{700, 900});
  CHECK_THROWS_WITH(io::parse_table(text), mentions("weights") && mentions("rankwise init"));
}

TEST_CASE("a table's weights wait for their scales", "[io]") {
  CHECK_THROWS_WITH(io::additive_problem(drafted(fixture("weight-rows.csv"), "nothing")),
                    mentions("no scale"));
}

TEST_CASE("a score sheet with criteria in rows gives the sheet's own scores", "[io]") {
  const std::string text = GENERATE(
      fixture("criteria-in-rows.csv"),
      "Vendors\n\nid;criterion;weight;Oak;Pine;Elm;notes\nC1;Speed;0,5;4;5;4;\nC2;Support;0,3;5;2;4;by "
      "phone\nC3;Price;0,2;4;3;5;\n;Rank;;1;3;2;\n",
      "Factor,Oak,Pine,Elm,Importance\nSpeed,4,5,4,5\nSupport,5,2,4,3\nPrice,4,3,5,2\nTotal,43,37,42,\n");
  CAPTURE(text);
  const io::ProblemFile file = drafted(text);
  CHECK(names(file) == Labels{"Oak", "Pine", "Elm"});
  REQUIRE(criteria(file) == Labels{"Speed", "Support", "Price"});
  CHECK(file.table.range(0) == Interval{1, 5});
  CHECK((file.table.values() * weights(file)).isApprox(Vector{{4.3, 3.7, 4.2}}));
  CHECK_THROWS_WITH(io::parse_table(text), mentions("the criteria are in the rows"));
}

TEST_CASE("no row or column is lost for want of a header or of names", "[io]") {
  CHECK(names(drafted(fixture("no-header.csv"))) == Labels{"Ash", "Beech", "Cedar"});
  CHECK(criteria(drafted(fixture("no-names.csv"))) == Labels{"yield", "cost", "life"});
  CHECK(drafted("0.5\t3\n0.25\t4\n1\t9").table.values() == Matrix{{0.5, 3}, {0.25, 4}, {1, 9}});
  CHECK(criteria(drafted("site,2020,2021\nA,1,2\nB,3,1")) == Labels{"2020", "2021"});
  CHECK(names(drafted("id,a,b\n17,1,2\n23,3,1")) == Labels{"17", "23"});
  CHECK_THROWS_WITH(io::parse_table(fixture("no-header.csv")), mentions("no header"));
  CHECK_THROWS_WITH(io::parse_table(fixture("no-names.csv")), mentions("no column names the alternatives"));
}

TEST_CASE("codes and results beside the data are no criteria", "[io]") {
  CHECK(names(drafted(fixture("code-and-name.csv"))) == Labels{"Swift", "Hauler", "Runabout"});
  const io::ProblemFile file =
      drafted("No,van,total cost,reach,Score,Rank\n1,Swift,3,2,5,3\n2,Hauler,4,5,9,1\n3,Runabout,2,5,7,2");
  CHECK(names(file) == Labels{"Swift", "Hauler", "Runabout"});
  CHECK(criteria(file) == Labels{"total cost", "reach"});
  CHECK(criteria(drafted("van,price,score\nA,3,2\nB,4,9\nC,1,1")) == Labels{"price", "score"});
}

TEST_CASE("a method's own results are no criteria, whatever they are called", "[io]") {
  const std::string text =
      GENERATE("part,O,S,D,RPN\nfan,2,7,4,56\nseal,3,9,6,162\npump,5,8,5,200",
               "part,O,S,D,D+,D-,Utility,Rank\na,2,7,4,.1,.9,.9,1\nb,3,9,6,.3,.6,.7,2\nc,5,8,5,.4,.5,.6,3\n"
               "d,1,8,2,.7,.4,.3,4\ne,4,6,3,.8,.1,.1,5",
               "part,O,S,D,overall_risk_score,remark\nfan,2,7,4,1.5,it is the least of them\n"
               "seal,3,9,6,8.1,to be changed every year\npump,5,8,5,6.2,it has failed twice so far");
  CAPTURE(text);
  CHECK(criteria(drafted(text)) == Labels{"O", "S", "D"});
}

TEST_CASE("a row of norms is no alternative, whatever it is called", "[io]") {
  const std::string data = "car,a,b,c\nA,1,2,4\nB,2,3,4\nC,2,6,7\n";
  CHECK(names(drafted(data + "Divisor,3,7,9")) == Labels{"A", "B", "C"});
  CHECK(names(drafted(data + "Divisor,3,7,10")) == Labels{"A", "B", "C", "Divisor"});
}

TEST_CASE("a header with no cell above the names heads the numbers", "[io]") {
  const io::ProblemFile file = drafted("yield,cost,life\nAsh,50,900,12\nBeech,44,700,11\nCedar,42,720,14");
  CHECK(names(file) == Labels{"Ash", "Beech", "Cedar"});
  CHECK(criteria(file) == Labels{"yield", "cost", "life"});
  CHECK(file.table.range(1) == Interval{700, 900});
}

TEST_CASE("init asks about rows beyond the weights, and points at weights outside the table", "[io]") {
  const ScratchFolder folder;
  const auto draft = [&](const std::string& table) {
    return io::problem_template(folder.write("t.csv", table));
  };
  const auto fenced = draft("21,0,53\n19,20,31\n0,27,18\n25,7,25\n####\n0.5,0.25,0.25\n####\n17,23,26");
  CHECK_THAT(fenced.text, mentions("weights_in = \"line 6\""));
  CHECK_THAT(fenced.to_do[0], mentions("'line 8', beyond the weights"));
  const auto beside = draft("car,a,b,c,,,,,\nA,1,2,4,,weights,0.5,0.3,0.2\nB,2,3,4,,,,,\nC,2,6,7,,,,,");
  CHECK_THAT(beside.to_check.back(), mentions("the weights at F2 stand outside the table"));
}

TEST_CASE("a row that stands or looks like weights is asked about, whatever it is called", "[io]") {
  const std::string data = "Ash,50,900,12\nBeech,44,700,11\nCedar,42,720,14\n";
  const std::string header = "kiln,output (max),fuel (min),life (max)\n";
  const std::string text = GENERATE_COPY(header + data + "pj,0.2,0.5,0.6",
                                         "kiln,output,fuel,life\npj,2,5,6\ntype,max,min,max\n" + data);
  CAPTURE(text);
  CHECK_THROWS_WITH(io::parse_table(text), mentions("'pj'"));
  CHECK(names(drafted(text, "weights_in")) == Labels{"Ash", "Beech", "Cedar"});
  CHECK(drafted(text, "real_alternatives").table.rows() == 4);
}

TEST_CASE("workings under a table are set aside", "[io]") {
  const std::string data = "car,a,b\nA,1,2\nB,2,3\nC,3,7\n";
  CHECK(names(drafted(data + GENERATE("Means,2,4", ",14,62\n,3.7,7.9"))) == Labels{"A", "B", "C"});
  CHECK(
      names(drafted(
          "car,a,b,,,\nA,1,2,,9,9\nB,2,3,,,\nC,3,7,,,\n,,,,9,9\ncar,a,b,,9,9\nA,.1,.2,,9,9\nB,.2,.3,,9,9")) ==
      Labels{"A", "B", "C"});
}

TEST_CASE("several runs in long format are told apart", "[io]") {
  const io::ProblemFile file = drafted(
      "run,alternative,criterion,score\n7,A,x,1\n7,A,y,2\n7,B,x,3\n7,B,y,1\n9,A,x,2\n9,A,y,2\n9,B,x,4\n9,B,y,"
      "0");
  CHECK(criteria(file) == Labels{"x", "y"});
  CHECK(file.table.rows() == 4);
}

TEST_CASE("long format becomes a row for each alternative", "[io]") {
  const io::ProblemFile alloys = drafted(fixture("long.csv"));
  CHECK(names(alloys) == Labels{"Alloy P", "Alloy Q"});
  CHECK(criteria(alloys) == Labels{"strength", "density"});
  CHECK(alloys.table.observed_span(1, 1) == Interval{4.4, 4.5});

  const io::ProblemFile judged = drafted(
      "criterion,bid,judge,score,weight\nx,A,Ida,1,3\nx,B,Ida,2,3\ny,A,Ida,3,1\ny,B,Ida,4,1\n"
      "x,A,Jon,3,3\nx,B,Jon,2,3\ny,A,Jon,5,1\ny,B,Jon,2,1");
  CHECK(judged.table.values() == Matrix{{2, 4}, {2, 3}});
  CHECK(weights(judged).isApprox(Vector{{0.75, 0.25}}));

  const io::TableSpec spec{.arrangement = {.names = Labels{"n"}, .criteria_in = "c", .values_in = "v"}};
  CHECK_THROWS_WITH(io::parse_table("n,c,v\nA,x (min),1\nA,x (min),2", spec),
                    mentions("table:3") && mentions("on line 2"));
  CHECK_THROWS_WITH(io::parse_table("n,c,v\nA,x (min),1\nB,y (min),2\nB,x (min),z", spec),
                    mentions("table:4: 'x (min)' of 'B'"));
}

TEST_CASE("a panel gives one year, or names from two columns", "[io]") {
  CHECK(drafted(fixture("years.csv")).table.values() == Matrix{{240.25, 33}, {390.5, 42}});
  const Table all =
      io::parse_table(fixture("years.csv"), {.arrangement = {.names = Labels{"country", "year"}}});
  CHECK(all.alternatives().labels() ==
        Labels{"Norland 2020", "Norland 2021", "Sudland 2020", "Sudland 2021"});
  CHECK(names(drafted("make,trim,a,b\nAlba,S,1,2\nAlba,L,2,3\nBrio,S,3,1")) ==
        Labels{"Alba S", "Alba L", "Brio S"});
  CHECK_THROWS_WITH(io::parse_table(fixture("years.csv")), mentions("a row for each 'year'"));
}

TEST_CASE("two columns make one uncertain cell", "[io]") {
  const io::ProblemFile file = drafted(fixture("mean-and-sd.csv"));
  REQUIRE(criteria(file) == Labels{"gain", "cost"});
  CHECK(file.table.uncertain(0, 0)->text() == "normal(20, 6)");
  CHECK(file.table.observed_span(1, 1) == Interval{5, 9});
  CHECK(drafted("n;gain;gain (sd);k\nA;1,125;0,5;1.200,5\nB;2;1;3").table.uncertain(0, 0)->text() ==
        "normal(1.125, 0.5)");
  CHECK_THROWS_WITH(
      io::parse_table("n,a,b\nA,1,\nB,1,2", {.arrangement = {.intervals = {{"x (min)", "a", "b"}}}}),
      mentions("table:2: column 'b'") && mentions("both or neither"));
}

TEST_CASE("the upper of two header rows names groups", "[io]") {
  const std::string text = GENERATE(
      as<std::string>{},
      ",cost,,quality,\nbid,price,upkeep,design,life\nA,1,2,3,4\nB,4,3,2,1\nweights,10,20,30,40",
      "bid,cost,cost,quality,quality\n,price,upkeep,design,life\nA,1,2,3,4\nB,4,3,2,1\nweights,10,20,30,40",
      "area,criterion,weight,A,B\ncost,price,10,1,4\n,upkeep,20,2,3\nquality,design,30,3,2\n,life,40,4,1");
  CAPTURE(text);
  const io::ProblemFile file = drafted(text);
  REQUIRE(criteria(file) == Labels{"price", "upkeep", "design", "life"});
  CHECK(file.table.criteria()[1].scale.group == "cost");
  CHECK(file.table.criteria()[3].scale.group == "quality");
  CHECK(weights(file).isApprox(Vector{{0.1, 0.2, 0.3, 0.4}}));
}

TEST_CASE("other tables below and beside are not read, and a later row is not lost", "[io]") {
  const std::string text = "n,a,b,,key\nA,1,2,,x\nB,3,1\nC,2,2\n\nNormalised\nn,a,b\nA,0,1\nB,1,0\nC,0.5,1";
  CHECK(drafted(text).table.values() == Matrix{{1, 2}, {3, 1}, {2, 2}});
  CHECK_THROWS_WITH(
      io::parse_table("n,a (min),b (min)\nA,1,2\nB,3,1\nC,2,2", {.arrangement = {.cells = "A1:C3"}}),
      mentions("seems to go on") && mentions("line 4"));
}

TEST_CASE("no alternative is dropped for its name alone", "[io]") {
  const std::string header = "n,a (max),b (min)\n";
  for (const std::string name : {"Max", "Type", "Total", "Veto", "Light weight", "W", "Q", "Mean"})
    CHECK(io::parse_table(header + "Ann,30,500\nBob,45,320\nCid,32,900\n" + name + ",41,410").rows() == 4);
  const std::string gym = header + "Yoga,30,200\nWeights,35,400\nSwim,45,500";
  CHECK_THROWS_WITH(io::parse_table(gym), mentions("table:3") && mentions("real_alternatives"));
  CHECK_THROWS_WITH(drafted(gym), mentions("real_alternatives"));
  CHECK(drafted(gym, "real_alternatives").table.rows() == 3);
  CHECK(names(drafted(header + "O,30,200\nP,35,400\nQ,45,500\nweights,0.4,0.6")) == Labels{"O", "P", "Q"});
  CHECK(io::parse_table(header + "A,0.3,0.7\nB,0.5,0.5\nC,0.9,0.1").rows() == 3);
}

TEST_CASE("one run lists all the faults of a file", "[io]") {
  CHECK_THROWS_WITH(io::parse_table(fixture("gaps.csv")), mentions("table:2:") && mentions("table:4:") &&
                                                              mentions("table:5:") &&
                                                              mentions("missing = \"unknown\""));
  CHECK(drafted(fixture("gaps.csv"), "missing = \"unknown\"").table.gaps().count() == 3);
  CHECK_THROWS_WITH(io::parse_table("n,a (min),b (max)\nA,x,1\nB,2,y\nA,3,\n,1,1"),
                    mentions("'x'") && mentions("'y'") && mentions("duplicate") && mentions("is empty") &&
                        mentions("no name"));
  std::string many = "n,a (min)";
  for (int row = 0; row < 100; ++row) many += detail::concat("\nA", row, ",x");
  CHECK_THROWS_WITH(io::parse_table(many),
                    mentions("table:21:") && !mentions("table:22:") && mentions("and more"));
}

}  // namespace rankwise::test::layouts_test
