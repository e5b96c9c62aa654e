#include "rankwise/additive/choice_model.hpp"

#include <array>
#include <cmath>

#include "rankwise/core/random.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::choice_model_test {

const ScaleOptions unit{.range = Interval{0, 1}};

Table two_criteria() {
  return {{maximize("x", unit), maximize("y", unit)},
          {{"A", {1, 0.1}}, {"B", {0.2, 0.9}}, {"C", {0.5, 0.6}}}};
}

/// A task with uniform cells, picked by a logit on these coefficients.
ChoiceTask simulated(RandomStream& random, const List<double>& coefficients, Index options,
                     const std::string& person = {}) {
  ChoiceTask task{{}, 0, person};
  double best = -infinity;
  for (Index k = 0; k < options; ++k) {
    Alternative& option = task.options.emplace_back();
    double value = -std::log(random.exponential());
    for (const double coefficient : coefficients)
      value += coefficient * option.values.emplace_back(random.uniform());
    if (value > best) task.chosen = k;
    best = std::max(best, value);
  }
  return task;
}

/// By the definition. value(x, y) is in log-odds.
template <class Value>
double chance_of_pick(const ChoiceTask& task, double random_picks, const Value& value) {
  const auto of = [&](const Alternative& option) { return value(option.values[0], option.values[1]); };
  double total = 0;
  for (const Alternative& option : task.options)
    total += std::exp(of(option) - of(task.options[*task.chosen]));
  return (1 - random_picks) / total + random_picks / static_cast<double>(task.options.count());
}

double prior_sharpness(RandomStream& random) { return 20 * std::exp(1.5 * random.normal()); }
double prior_random_picks(RandomStream& random) { return 1 - std::pow(random.uniform(), 1.0 / 9); }

TEST_CASE("one person's posterior agrees with quadrature", "[additive]") {
  RandomStream random{1};
  Choices said;
  for (Index task = 0; task < 8; ++task) said.tasks.push_back(simulated(random, {6, 4}, 2 + task % 3));
  const Choices fresh{{simulated(random, {6, 4}, 3)}};
  double total = 0, weight = 0, slips = 0, a_beats_b = 0, foreseen = 0;
  for (int i = 0; i < 60; ++i) {
    const double w = (i + 0.5) / 60;
    for (int k = -16; k <= 16; ++k) {
      const double sharpness = 20 * std::exp(1.5 * k / 4);
      const auto value = [&](double x, double y) { return sharpness * (w * x + (1 - w) * y); };
      for (int e = 0; e < 16; ++e) {
        const double random_picks = 1 - std::pow((e + 0.5) / 16, 1.0 / 9);
        double mass = std::exp(-k * k / 32.0);
        for (const ChoiceTask& task : said.tasks) mass *= chance_of_pick(task, random_picks, value);
        total += mass;
        weight += mass * w;
        slips += mass * random_picks;
        a_beats_b += w > 0.5 ? mass : 0;
        foreseen += mass * chance_of_pick(fresh.tasks[0], random_picks, value);
      }
    }
  }
  const CompatibleSet set{{two_criteria(), Linear{}}};
  const ChoiceModel model = learn_choices(set, said);
  CHECK(model.stopped == Stopped::no);
  CHECK(model.weight_of("x").value == near(weight / total, 0.006));
  CHECK(model.random_picks.value == near(slips / total, 0.006));
  CHECK(smaa(set, model).pairwise_winning(0, 1) == near(a_beats_b / total, 0.015));
  CHECK(predict(model, fresh).probabilities[0][*fresh.tasks[0].chosen] == near(foreseen / total, 0.015));
}

TEST_CASE("shapes and interactions agree with importance sampling from the prior", "[additive]") {
  RandomStream random{2};
  Choices said;
  for (Index task = 0; task < 4; ++task) said.tasks.push_back(simulated(random, {6, 2}, 2));
  enum class Case { piecewise, exact_weights, choquet };
  for (const Case which : {Case::piecewise, Case::exact_weights, Case::choquet}) {
    CAPTURE(which);
    double total = 0, of_a = 0, of_c = 0;
    for (int draw = 0; draw < 60'000; ++draw) {
      const double w = which == Case::exact_weights ? 0.7 : random.uniform();
      const double u = random.uniform(), v = random.uniform();
      const auto bent = [](double x, double half) {
        return x < 0.5 ? 2 * x * half : half + (2 * x - 1) * (1 - half);
      };
      const auto function = [&](double x, double y) {
        return which == Case::choquet ? u * x + v * y + (1 - u - v) * std::min(x, y)
                                      : w * bent(x, u) + (1 - w) * bent(y, v);
      };
      const double sharpness = prior_sharpness(random), random_picks = prior_random_picks(random);
      double mass = 1;
      for (const ChoiceTask& task : said.tasks)
        mass *= chance_of_pick(task, random_picks,
                               [&](double x, double y) { return sharpness * function(x, y); });
      total += mass;
      of_a += mass * function(1, 0.1);
      of_c += mass * function(0.5, 0.6);
    }
    Statements typed;
    if (which == Case::exact_weights) typed.weights({{1, "x"}}, Sense::equal, 0.7);
    const CompatibleSet set{which == Case::choquet
                                ? AdditiveProblem{two_criteria(), Choquet{}}
                                : AdditiveProblem{two_criteria(), PiecewiseLinear{2}, typed}};
    const Vector values = learn_choices(set, said).people[0].values;
    CHECK(values[0] == near(of_a / total, 0.008));
    CHECK(values[2] == near(of_c / total, 0.008));
  }
}

/// The lower triangular root of a covariance from the prior, with the Wishart as a sum of squares.
std::array<double, 3> prior_spread(RandomStream& random) {
  const double one = 2 * std::abs(random.normal()), other = 2 * std::abs(random.normal());
  double xx = 0, xy = 0, yy = 0;
  for (int k = 0; k < 5; ++k) {
    const double x = random.normal() / one, y = random.normal() / other;
    xx += x * x, xy += x * y, yy += y * y;
  }
  const double determinant = xx * yy - xy * xy;
  const double first = std::sqrt(yy / determinant);
  return {first, -xy / determinant / first, 1 / std::sqrt(yy)};
}

TEST_CASE("a small population agrees with importance sampling, also within a statement", "[additive]") {
  RandomStream random{3};
  Choices said;
  for (int task = 0; task < 3; ++task) {
    said.tasks.push_back({{{"", {0.9, 0.2}}, {"", {0.5 + 0.1 * task, 0.8}}}, 0, "Ann"});
    said.tasks.push_back({{{"", {0.9, 0.2}}, {"", {0.2 + 0.1 * task, 0.7}}}, 1, "Bob"});
  }
  for (const double least : {0.0, 0.4}) {
    CAPTURE(least);
    double total = 0, typical = 0;
    std::array<double, 2> own{};
    for (int draw = 0; draw < 150'000; ++draw) {
      const double w = random.uniform(least, 1), sharpness = prior_sharpness(random);
      const double random_picks = prior_random_picks(random);
      const auto root = prior_spread(random);
      std::array<double, 2> weight{};
      double mass = 1;
      for (std::size_t person = 0; person < 2; ++person) {
        const double z = random.normal();
        const double on_x = w * std::exp(root[0] * z);
        const double sum = on_x + (1 - w) * std::exp(root[1] * z + root[2] * random.normal());
        const double share = weight[person] = std::max(on_x / sum, least);
        for (std::size_t task = person; task < said.tasks.size(); task += 2) {
          mass *= chance_of_pick(said.tasks[task], random_picks, [&](double x, double y) {
            return sharpness * sum * (share * x + (1 - share) * y);
          });
        }
      }
      total += mass, typical += mass * w, own[0] += mass * weight[0], own[1] += mass * weight[1];
    }
    Statements typed;
    if (least > 0) typed.weight_between("x", least, 1);
    const ChoiceModel model = learn_choices(CompatibleSet{{two_criteria(), Linear{}, typed}}, said);
    CHECK(model.weight_of("x").value == near(typical / total, 0.012));
    CHECK(model.person("Ann").weights[0].value == near(own[0] / total, 0.012));
    CHECK(model.person("Bob").weights[0].value == near(own[1] / total, 0.012));
  }
}

TEST_CASE("a simulated population is recovered, with rates in the user's units", "[additive]") {
  RandomStream random{4};
  const Table table{{maximize("x", unit), maximize("y", unit), maximize("z", {.range = Interval{0, 2}})},
                    {{"X", {1, 0, 0}}, {"Y", {0, 1, 0}}}};
  constexpr Index people = 120;
  Choices said;
  List<double> true_weights;
  double prefer_x = 0;
  for (Index person = 0; person < people; ++person) {
    List<double> own{9, 6, 3};
    for (double& coefficient : own) coefficient *= std::exp(0.5 * random.normal());
    true_weights.push_back(own[0] / (own[0] + own[1] + 2 * own[2]));
    prefer_x += own[0] > own[1] ? 1.0 / people : 0;
    for (int task = 0; task < 15; ++task)
      said.tasks.push_back(simulated(random, own, 3, std::to_string(person)));
  }
  const CompatibleSet set{{table, Linear{}}};
  const ChoiceModel model = learn_choices(set, said, {.control = {.threads = 2}});
  CHECK(model.weight_of("x").value == near(9.0 / 21, 0.04));
  CHECK(model.weight_of("z").value == near(6.0 / 21, 0.04));
  CHECK(model.sharpness.value == near(21, 4));
  const Learned rate = model.trade_off("z", "y").rate;
  CHECK(rate.interval.contains(0.5));
  CHECK(rate.interval.high - rate.interval.low < 0.3);
  CHECK(smaa(set, model).rank_acceptability(0, 0) == near(prefer_x, 0.08));
  Index covered = 0;
  double own_error = 0, pooled_error = 0;
  for (Index person = 0; person < people; ++person) {
    const Learned& found = model.people[person].weights[0];
    covered += found.interval.contains(true_weights[person]) ? 1 : 0;
    own_error += std::abs(found.value - true_weights[person]);
    pooled_error += std::abs(9.0 / 21 - true_weights[person]);
  }
  CHECK(covered >= 106);
  CHECK(own_error < 0.8 * pooled_error);
}

Choices few_people() {
  RandomStream random{5};
  Choices said;
  for (int task = 0; task < 18; ++task)
    said.tasks.push_back(simulated(random, {8, 1}, 2, std::to_string(task % 3)));
  return said;
}

TEST_CASE("under every model all people meet the typed statements, whatever they picked", "[additive]") {
  for (const Sense sense : {Sense::strict, Sense::equal}) {
    const Statements typed = Statements{}.chain({"B", "A"}, sense);
    for (const AdditiveProblem& problem : List<AdditiveProblem>{{two_criteria(), Linear{}, typed},
                                                                {two_criteria(), PiecewiseLinear{3}, typed},
                                                                {two_criteria(), General{}, typed},
                                                                {two_criteria(), Choquet{}, typed}}) {
      CAPTURE(sense, problem.model_name());
      const CompatibleSet set{problem};
      const ChoiceModel model = learn_choices(set, few_people(), {.precision = 0.1});
      const Smaa odds = smaa(set, model, {.samples = 2'000});
      CHECK(odds.pairwise_winning(0, 1) == 0);
      CHECK(odds.pairwise_winning(1, 0) == (sense == Sense::strict ? 1 : 0));
      for (const Chooser& person : model.people)
        CHECK(person.ranking.rank_of("B") <= person.ranking.rank_of("A"));
    }
  }
}

TEST_CASE("a Choquet model of nine criteria is learned too", "[additive]") {
  RandomStream random{6};
  List<Criterion> criteria;
  for (int j = 0; j < 9; ++j) criteria.push_back(maximize("c" + std::to_string(j), unit));
  const List<double> truth{12, 1, 1, 1, 1, 1, 1, 1, 1};
  const CompatibleSet set{
      {Table{criteria, {{"A", List<double>(9, 1)}, {"B", List<double>(9, 0)}}}, Choquet{}}};
  Choices said;
  for (int task = 0; task < 60; ++task)
    said.tasks.push_back(simulated(random, truth, 2, std::to_string(task % 2)));
  Index polls = 0;
  const ChoiceModel model =
      learn_choices(set, said, {.control = {.progress = [&](const Progress&) { return ++polls < 250; }}});
  CHECK(model.person("1").weights[0].value > 0.25);
  CHECK(model.person("1").values[0] == near(1));
  CHECK(smaa(set, model, {.samples = 512}).rank_acceptability(0, 0) == 1);
}

TEST_CASE("choices give one result at any thread count, and something when stopped at once", "[additive]") {
  const CompatibleSet set{{two_criteria(), Linear{}}};
  const ChoiceModel one = learn_choices(set, few_people(), {.precision = 0.05});
  const ChoiceModel three = learn_choices(set, few_people(), {.precision = 0.05, .control = {.threads = 3}});
  CHECK(one.person("1").values == three.person("1").values);
  const ChoiceModel cut =
      learn_choices(set, few_people(), {.control = {.progress = [](const Progress&) { return false; }}});
  CHECK(cut.stopped == Stopped::callback);
  CHECK(smaa(set, {.seed = 3}).seed == 3);
  CHECK(smaa(set, cut).stopped == Stopped::callback);
  CHECK(smaa(set, cut).max_error > 0.5);
}

TEST_CASE("faulty tasks are refused by their number", "[additive]") {
  const CompatibleSet set{{two_criteria(), Linear{}}};
  const ChoiceTask sound{{{"A", {}}, {"B", {}}}, 0, "Ann"};
  const auto learn = [&](const ChoiceTask& task) {
    return learn_choices(set, {{sound, task}}, {.precision = 0.1});
  };
  CHECK_THROWS_WITH(learn({{{"A", {}}}, 0, "Ann"}), mentions("task 2") && mentions("two options"));
  CHECK_THROWS_WITH(learn({sound.options, {}, "Ann"}), mentions("task 2") && mentions("chosen"));
  CHECK_THROWS_WITH(learn({sound.options, 2, "Ann"}), mentions("task 2") && mentions("position 2"));
  CHECK_THROWS_WITH(learn({sound.options, 0}), mentions("task 2") && mentions("no person"));
  CHECK_THROWS_WITH(learn({{{"A", {}}, {"Z", {}}}, 0, "Ann"}), mentions("task 2") && mentions("'Z'"));
  CHECK_THROWS_WITH(learn({{{"A", {}}, {"", {2, 0}}}, 0, "Ann"}), mentions("task 2") && mentions("'x'"));
  const ChoiceModel model = learn(sound);
  CHECK_THROWS_WITH(predict(model, {{{sound.options, {}, "Cy"}}}), mentions("task 1") && mentions("'Cy'"));
  CHECK_THROWS_WITH(smaa(CompatibleSet{{two_criteria(), Choquet{}}}, model), mentions("another set"));
  CHECK_THROWS_WITH(
      learn_choices(CompatibleSet{{two_criteria(), Linear{}, Statements{}.in_top("A", 1)}}, {{sound}}),
      mentions("statement 1") && mentions("rank requirement"));
}

}  // namespace rankwise::test::choice_model_test
