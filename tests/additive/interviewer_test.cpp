#include "rankwise/additive/interviewer.hpp"

#include "oracles/interviewee.hpp"
#include "rankwise/detail/additive/interview_information.hpp"
#include "rankwise/detail/additive/interview_tradeoffs.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"

namespace rankwise::test::interviewer_test {

using elicit::Answer;
using elicit::Step;

AdditiveProblem two_rivals() {
  return {Table{{maximize("x"), maximize("y")}, {{"A", {1, 0}}, {"B", {0, 1}}}}, Linear{}};
}

/// P(A is best) by quadrature over the weight, the sharpness and the slip rate.
double odds_of_first(int for_it, int against) {
  const ErrorModel model = elicit::answer_errors;
  constexpr int points = 60;
  double first = 0;
  double all = 0;
  for (int i = 0; i < points * points * points; ++i) {
    const auto along = [](int k) { return (k % points + 0.5) / points; };
    const double gap = 2 * along(i) - 1;
    const double sharpness =
        model.least_sharpness * std::pow(model.most_sharpness / model.least_sharpness, along(i / points));
    const double slip = along(i / points / points) / 2;
    const double chance = chance_of_statement(gap, sharpness, slip);
    const double weight = std::pow(sharpness, model.sharpness_tilt) *
                          std::pow(1 - slip, 1 / model.mean_slip_rate - 2) * std::pow(chance, for_it) *
                          std::pow(1 - chance, against);
    all += weight;
    first += gap > 0 ? weight : 0;
  }
  return first / all;
}

TEST_CASE("an answer that decides alone is checked, and a contradiction is evidence", "[additive]") {
  AdditiveInterviewer interviewer{two_rivals()};
  List<Step> steps{{{0, 1}, Answer::first}};
  const elicit::Standing once = interviewer.after(steps);
  CHECK(once.is_check);
  CHECK_FALSE(once.settled);
  CHECK(std::abs(once.odds[0] - odds_of_first(1, 0)) < 0.025);

  steps.push_back({{0, 1}, Answer::second});
  CHECK(std::abs(interviewer.after(steps).odds[0] - 0.5) < 0.05);
  steps.insert(steps.end(), 3, Step{{1, 0}, Answer::first});
  const elicit::Standing end = interviewer.after(steps);
  CHECK(std::abs(end.odds[1] - odds_of_first(4, 1)) < 0.02);
  CHECK((end.done() && end.settled && !end.certain));
  CHECK(end.leader() == 1);
  CHECK(end.doubted == List<Index>{0});
}

TEST_CASE("an interview's odds are those that SMAA gives for its answers", "[additive]") {
  RandomStream random{3};
  const AdditiveProblem problem{oracle::random_table(random, 8, 3), PiecewiseLinear{2}};
  oracle::Interviewee person{problem, random, 0.2};
  AdditiveInterviewer interviewer{problem, {.tradeoffs = true, .most_questions = 4}};
  List<Step> steps;
  const elicit::Standing standing = person.sit_through(interviewer, steps);
  CHECK(steps.count() <= 4);
  const Smaa later = smaa(CompatibleSet{interviewer.problem_after(steps)}, {.errors = elicit::answer_errors});
  for (Index a = 0; a < 8; ++a) CHECK(std::abs(standing.odds[a] - later.rank_acceptability(a, 0)) < 0.05);
}

TEST_CASE("a careful person's places are found under every model, by pairs and by trade-offs", "[additive]") {
  Index right = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table table = oracle::random_table(random, 5, 3, 4);
    const AdditiveProblem problem = seed % 4 == 0   ? AdditiveProblem{table, Linear{}}
                                    : seed % 4 == 1 ? AdditiveProblem{table, PiecewiseLinear{2}}
                                    : seed % 4 == 2 ? AdditiveProblem{table, General{}}
                                                    : AdditiveProblem{table, Choquet{}};
    const Index top = seed < 8 ? 1 : 5;
    oracle::Interviewee person{problem, random};
    AdditiveInterviewer interviewer{problem, {.top = top, .tradeoffs = seed / 4 == 1, .samples = 800}};
    List<Step> steps;
    const elicit::Standing end = person.sit_through(interviewer, steps);
    REQUIRE(end.ranking.count() == top);
    CHECK(end.settled == (end.confidence >= 0.95));
    right += std::equal(end.ranking.begin(), end.ranking.end(), person.ranking().begin()) ? 1 : 0;
  }
  CHECK(right >= 10);
}

TEST_CASE("a trade-off sets round values or levels of two criteria against each other", "[additive]") {
  const Table table{
      {minimize("price"), maximize("share", {.range = Interval{0, 1}}), maximize("doors"),
       ordinal("comfort", {"poor", "fair", "good"}), maximize("same")},
      {{"A", {27'311, 0.13, 2, 0, 1}}, {"B", {39'450, 0.77, 5, 2, 1}}, {"C", {31'007, 0.4, 4, 1, 1}}}};
  const AdditiveProblem problem{table, PiecewiseLinear{2}};
  RandomStream random{1};
  const Matrix functions = smaa_draws(CompatibleSet{problem}, {.samples = 64}).parameters;
  const auto pairs = detail::TradeoffMaker{problem}.candidates(functions, random);
  CHECK(pairs.count() > 50);
  for (const auto& [first, second] : pairs) {
    List<bool> first_is_better;
    for (Index j = 0; j < table.columns(); ++j) {
      if (first[j] != second[j]) first_is_better.push_back((first[j] > second[j]) == (j > 0));
      REQUIRE((table.range(j).contains(first[j]) && table.range(j).contains(second[j])));
    }
    REQUIRE(first_is_better == List<bool>{true, false});
    REQUIRE((std::fmod(first[0], 1000) == 0 && detail::concat(first[1]).size() <= 3));
    REQUIRE((std::fmod(first[2], 1) == 0 && std::fmod(first[3], 1) == 0));
  }
  const Table flat{{maximize("x"), maximize("y")}, {{"A", {1, 0}}, {"B", {0, 0}}}};
  CHECK_THROWS_WITH((AdditiveInterviewer{{flat, Linear{}}, {.tradeoffs = true}}), mentions("two criteria"));
}

TEST_CASE("the information of an answer is that of the error model", "[additive]") {
  constexpr Index count = 300;
  RandomStream random{5};
  SmaaDraws draws;
  draws.sharpness.resize(count);
  draws.slip_rates.resize(count);
  Vector gap(count);
  List<Index> outcomes;
  Vector chances = Vector::Zero(3);
  for (Index s = 0; s < count; ++s) {
    outcomes.push_back(s % 3);
    gap[s] = random.uniform(-0.3, 0.1) + 0.1 * static_cast<double>(s % 3);
    draws.sharpness[s] = std::exp(random.uniform(1, 8));
    draws.slip_rates[s] = random.uniform(0, 0.3);
    chances[s % 3] += 3 * chance_of_statement(gap[s], draws.sharpness[s], draws.slip_rates[s]) / count;
  }
  const auto entropy = [](double p) { return -p * std::log2(p) - (1 - p) * std::log2(1 - p); };
  detail::AnswerInformation information{draws, outcomes};
  CHECK(std::abs(information.bits(information.column_of(gap.data())) -
                 (entropy(chances.mean()) - chances.unaryExpr(entropy).mean())) < 1e-5);
}

TEST_CASE("an interview ends on ties, on skips and on doubt that lies in the cells", "[additive]") {
  AdditiveInterviewer rivals{two_rivals()};
  const elicit::Standing tie = rivals.after({{{0, 1}, Answer::indifferent}});
  CHECK((tie.done() && tie.settled && tie.tied.count() == 1));
  const elicit::Standing skipped = rivals.after({{{0, 1}, {}}});
  CHECK((skipped.done() && !skipped.settled));

  Matrix values(2, 2);
  values << 0, 1, 4.9, 1;
  const Table table{
      {maximize("x"), maximize("y")}, {"A", "B"}, values, {{{0, 0}, UncertainValue::uniform(0, 10)}}};
  const elicit::Standing open = AdditiveInterviewer{{table, Linear{}}}.after({});
  CHECK((open.done() && !open.settled));
  CHECK(std::abs(open.odds[0] - 0.51) < 0.04);
}

TEST_CASE("typed statements stay true in an interview, and only they make a winner certain", "[additive]") {
  AdditiveInterviewer interviewer{two_rivals().with(Statements{}.more_important("y", "x"))};
  const elicit::Standing standing = interviewer.after(List<Step>(3, Step{{0, 1}, Answer::first}));
  CHECK(standing.leader() == 1);
  CHECK(standing.certain);
  CHECK(standing.doubted == List<Index>{0, 1, 2});
  CHECK_THROWS_WITH((AdditiveInterviewer{two_rivals(), {.confidence = 95}}), mentions("such as 0.95"));
}

TEST_CASE("an interview that is stopped still has a question, and claims nothing", "[additive]") {
  const Control stop{.progress = [](const Progress&) { return false; }};
  for (const bool tradeoffs : {false, true}) {
    AdditiveInterviewer interviewer{two_rivals(), {.tradeoffs = tradeoffs, .control = stop}};
    const elicit::Standing standing = interviewer.after(List<Step>(3, Step{{0, 1}, Answer::first}));
    CHECK(standing.stopped == Stopped::callback);
    CHECK((standing.question && !standing.settled));
  }
}

}  // namespace rankwise::test::interviewer_test
