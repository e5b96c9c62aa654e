#include "rankwise/io/decision_terms.hpp"
#include "rankwise/risk/multi_attribute.hpp"
#include "support/catch.hpp"

namespace rankwise::test::lottery_test {

using namespace risk;

TEST_CASE("a compound lottery reduces to a simple one", "[risk]") {
  const Lottery coin{{0.5, 3000}, {0.5, 0}};
  const Lottery either = Lottery::compound({{20, coin}, {80, Lottery{{0.25, 0}, {0.75, 1000}, {0, 7}}}});
  REQUIRE(either.outcomes().count() == 3);
  CHECK(either.outcomes()[0].probability == near(0.3));
  CHECK(either.mean() == near(900));
  CHECK(coin.variance() == near(1500 * 1500));
  CHECK(Lottery::of(either.cell()).variance() == near(either.variance(), 1e-6));
  CHECK(io::parse_lottery("20%: (0.5: 3000 | 0.5: 0) | 0,8: (0.25: 0 | 0.75: $1000)").variance() ==
        near(either.variance(), 1e-6));
  CHECK_THROWS_WITH((Lottery{{0.5, 1}, {0.4, 2}}), mentions("0.9"));
  CHECK_THROWS_WITH((Lottery{{1.5, 1}, {-0.5, 2}}), mentions("negative"));
  CHECK_THROWS_WITH(io::parse_lottery("0.5: 1,000 | 0.5: 0"), mentions("1,000"));
  CHECK_THROWS_WITH(io::parse_lottery("0.5: 1 | 0.5"), mentions("'0.5' is not"));
}

TEST_CASE("certainty equivalents meet their closed forms", "[risk]") {
  const Lottery coin{{0.5, 0}, {0.5, 3000}};
  CHECK(risk_premium(coin, UtilityFunction::linear()) == 0);
  CHECK(certainty_equivalent(coin, UtilityFunction::logarithmic(1000)) == near(1000));  // The geometric mean.
  CHECK(certainty_equivalent(coin, UtilityFunction::power(0.5)) == near(750));
  CHECK(certainty_equivalent(coin, UtilityFunction::power(-1, 1000)) == near(600));  // The harmonic mean.
  CHECK(risk_premium(coin, UtilityFunction::power(2)) == near(1500 - 3000 / std::sqrt(2)));
  CHECK(expected_utility(coin, UtilityFunction::exponential(1000)) == near((1 - std::exp(-3)) / 2));
  for (const double tolerance : {1000.0, -1000.0, 100.0}) {
    const double premium = tolerance * std::log(std::cosh(1500 / tolerance));
    CHECK(risk_premium(coin, UtilityFunction::exponential(tolerance)) == near(premium));
    CHECK(risk_premium({{0.5, 1e7}, {0.5, 1e7 + 3000}}, UtilityFunction::exponential(tolerance)) ==
          near(premium, 1e-6));
  }
  CHECK_THROWS_WITH(certainty_equivalent(coin, UtilityFunction::logarithmic()), mentions("at 0"));
  CHECK_THROWS_WITH(io::parse_utility("exponential"), mentions("TOLERANCE"));
}

TEST_CASE("an assessed utility gives back its standard gambles", "[risk]") {
  for (const double sign : {1, -1}) {
    const UtilityFunction utility =
        UtilityFunction::assessed(0, sign * 100, {{sign * 50, 0.8}, {sign * 20, 0.5}});
    CHECK(utility(sign * 35) == near(0.65));
    CHECK(certainty_equivalent({{0.8, sign * 100}, {0.2, 0}}, utility) == near(sign * 50));
    CHECK(risk_premium({{0.5, sign * 100}, {0.5, 0}}, utility) == near(30));
    CHECK_THROWS_WITH(utility(sign * 101), mentions("101"));
  }
  CHECK(io::parse_utility("Assessed(0, 100, 50=80%)")(25) == near(0.4));
  CHECK_THROWS_WITH(UtilityFunction::assessed(0, 100, {{50, 0.4}, {20, 0.5}}), mentions("disagree"));
}

TEST_CASE("dominance finds the strongest order that holds", "[risk]") {
  const Lottery coin{{0.5, 0}, {0.5, 10}};
  CHECK(dominance({{0.1, 10}, {0.9, 11}}, coin) == Dominance::strict);
  CHECK(dominance({{0.4, 0}, {0.6, 10}}, coin) == Dominance::first_order);
  CHECK(dominance(Lottery::certain(5), coin) == Dominance::second_order);
  CHECK(dominance(Lottery::certain(5), coin, Direction::minimize) == Dominance::second_order);
  CHECK(dominance(Lottery::certain(4.9), coin) == Dominance::none);
  CHECK(dominance({{1e-15, -1}, {1, 20}}, coin) == Dominance::none);
  CHECK(compare({coin, Lottery::certain(4)}, UtilityFunction::power(0.5)).best == 1);
}

TEST_CASE("multiplicative utility solves its scaling equation", "[risk]") {
  CHECK(MultiAttributeUtility::multiplicative({0.2, 0.3}).interaction() == near(0.5 / 0.06));
  CHECK(MultiAttributeUtility::multiplicative({0.7, 0.3}).interaction() == 0);
  CHECK(MultiAttributeUtility::additive({2, 6})({1, 0.5}) == near(0.625));
  for (const List<double>& k : {List<double>{0.6, 0.5, 0.4}, {0.1, 0.2, 0.05}, {1, 0.5, 0.5}}) {
    const auto utility = MultiAttributeUtility::multiplicative(k);
    const double big = utility.interaction();
    CHECK(big != 0);
    CHECK(utility({1, 1, 1}) == near(1));
    CHECK(1 + big * utility({0.3, 0.9, 0.5}) ==
          near((1 + big * k[0] * 0.3) * (1 + big * k[1] * 0.9) * (1 + big * k[2] * 0.5)));
  }
  CHECK_THROWS_WITH(MultiAttributeUtility::multiplicative({0.5, 0}), mentions("two"));
  CHECK_THROWS_WITH(MultiAttributeUtility::multiplicative({0.5, 2}), mentions("from 0 to 1"));
}

TEST_CASE("a table's expected utilities equal those of its joint lotteries", "[risk]") {
  const Table table{
      {maximize("gain"), minimize("loss")},
      {"risky", "safe", "poor"},
      (Matrix(3, 2) << 0, 0, 25, 4, 0, 10).finished(),
      {{{0, 0}, Lottery{{0.5, 0}, {0.5, 100}}.cell()}, {{0, 1}, Lottery{{0.8, 0}, {0.2, 10}}.cell()}}};
  const auto form = MultiAttributeUtility::multiplicative({0.3, 0.4});
  const AttributeUtilities found = evaluate(table, form, {{{"gain", UtilityFunction::power(0.5)}}});
  CHECK(found.expected_utilities[0] ==
        near(form.expected({{0.4, {0, 1}}, {0.4, {1, 1}}, {0.1, {0, 0}}, {0.1, {1, 0}}})));
  CHECK(found.expected_utilities[1] == near(form({0.5, 0.6})));
  CHECK(found.dominance("risky", "poor"));
  CHECK_FALSE(found.dominance("risky", "safe"));
  CHECK_FALSE(found.dominance("poor", "poor"));
}

TEST_CASE("a known utility names the rows on whose scales its leader hangs", "[risk]") {
  const List<Alternative> rows{{"A", {1, 8}}, {"B", {0, 10}}, {"C", {0, 0}}};
  const auto form = MultiAttributeUtility::additive({0.3, 0.7});
  const AttributeUtilities observed = evaluate({{maximize("x"), maximize("y")}, rows}, form);
  CHECK(observed.expected_utility("A") == near(0.86));
  CHECK(observed.hangs_on == Labels{"C"});
  CHECK(evaluate({{maximize("x"), maximize("y", {.range = Interval{0, 10}})}, rows}, form).hangs_on.empty());
}

}  // namespace rankwise::test::lottery_test
