#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/core/statements.hpp"

#include <random>
#include <string>

#include "support/catch.hpp"

namespace rankwise::test::statement_parser_test {

const Table& cars() {
  static const Table table = [] {
    const Labels names{"Alba",        "Brio", "Duna 1.6", "Citroën C-4", "O'Neill", "Rock 'n' Roll",
                       "Arrow (red)", "w(x)", "a>b",      "208",         "'t Hof"};
    return Table{
        {minimize("price"), maximize("reach"), maximize("boot"), minimize("time (min)"), maximize("a<b)")},
        names,
        Matrix::Zero(names.count(), 5)};
  }();
  return table;
}

/// The claims in one canonical spelling.
std::string meaning(std::string_view text) {
  Labels parts;
  for (const Claim& claim : parse_statement(text, cars()).claims) {
    if (const auto* pair = std::get_if<Comparison>(&claim)) {
      parts.push_back(detail::concat(pair->left, detail::symbol_of(pair->sense, " ~ "), pair->right));
    } else {
      parts.push_back(detail::text_of(std::get<WeightRelation>(claim)));
    }
  }
  return detail::join(parts, "; ");
}

TEST_CASE("comparisons are read in every spelling", "[core]") {
  for (const char* text :
       {"Alba > Brio", "alba>BRIO", "Alba ≻ Brio", "Brio < Alba", "Brio ≺ Alba", " 'Alba'\u00A0>\t‘Brio’ "}) {
    CHECK(meaning(text) == "Alba > Brio");
  }
  for (const char* text : {"Alba >= Brio", "Alba ≥ Brio", "Alba ≽ Brio", "Brio <= Alba", "Brio ≤ Alba"}) {
    CHECK(meaning(text) == "Alba >= Brio");
  }
  for (const char* text : {"Alba ~ Brio", "Alba = Brio", "Alba == Brio"})
    CHECK(meaning(text) == "Alba ~ Brio");
  CHECK(meaning("Alba >= 'Duna 1.6' ~ Brio < 208") == "Alba >= Duna 1.6; Duna 1.6 ~ Brio; 208 > Brio");
  CHECK(parse_statement(" alba  ≻ Brio", cars()).text == " alba  ≻ Brio");
}

TEST_CASE("names need quotes only where they are ambiguous", "[core]") {
  CHECK(meaning("Duna  1.6 > Citroën C-4") == "Duna 1.6 > Citroën C-4");
  CHECK(meaning("O'Neill > Rock 'n' Roll") == "O'Neill > Rock 'n' Roll");
  CHECK(meaning("Arrow (red) > w(x)") == "Arrow (red) > w(x)");
  CHECK(meaning("'a>b' > '''t Hof'") == "a>b > 't Hof");
}

TEST_CASE("the text of a built statement parses back", "[core]") {
  Statements said;
  said.chain(cars().alternatives().labels()).weight_order(cars().criterion_names().labels(), Sense::weak);
  CHECK(parse_statement(said[0].text, cars()).claims.count() == cars().rows() - 1);
  CHECK(meaning(said[1].text).ends_with("w('time (min)') - w('a<b)') >= 0"));
}

TEST_CASE("weight statements reduce to linear relations", "[core]") {
  CHECK(meaning("0.1 <= w(reach) <= 0.4") == "w(reach) >= 0.1; -w(reach) >= -0.4");
  for (const char* text :
       {"w(price) >= 2 * w(boot)", "W(Price) ≥ 2w(boot)", "w(price) >= w(boot) × 2", "w(price)/w(boot) >= 2",
        "2 weight( 'boot' ) <= w(price)", "w(price) − 2 (w(boot) + 1) >= -2", "w(price) / -w(boot) <= -2"}) {
    CHECK(meaning(text) == "w(price) - 2 * w(boot) >= 0");
  }
  CHECK(meaning("w(price)/2 = 1/4 w(boot)") == "0.5 * w(price) - 0.25 * w(boot) = 0");
  CHECK(meaning("w(price) + w(boot) < 1/4") == "-w(price) - w(boot) > -0.25");
  CHECK(meaning("w(price) / (w(price) + w(boot)) > 75 %") == "0.25 * w(price) - 0.75 * w(boot) > 0");
  CHECK(meaning("w(time (min)) >= 30%") == "w('time (min)') >= 0.3");
  CHECK(meaning("0,125 < w(boot) < .5e0") == "w(boot) > 0.125; -w(boot) > -0.5");
}

/// A random linear expression, and its value at the weights.
std::pair<std::string, double> random_expression(std::mt19937& random, const Vector& weights, int depth) {
  const auto number = static_cast<double>(1 + random() % 9);
  const auto criterion = static_cast<Index>(random() % 3);
  if (depth == 0) {
    if (random() % 3 == 0) return {detail::concat(number), number};
    return {detail::weight_text(cars().criterion_names()[criterion]), weights[criterion]};
  }
  const auto [a, x] = random_expression(random, weights, depth - 1);
  const auto [b, y] = random_expression(random, weights, depth - 1);
  switch (random() % 3) {
    case 0: return {detail::concat(a, " + ", b), x + y};
    case 1: return {detail::concat(a, " - (", b, ")/", number), x - y / number};
    default: return {detail::concat(number, "(", a, ") + -(", b, ")"), number * x - y};
  }
}

TEST_CASE("a parsed relation agrees with evaluating its text", "[core]") {
  std::mt19937 random{1};
  const Vector weights{{0.17, 0.31, 0.52}};
  for (int trial = 0; trial < 200; ++trial) {
    const auto [left, x] = random_expression(random, weights, 3);
    const auto [right, y] = random_expression(random, weights, 2);
    const Statement said = parse_statement(left + " + 0.137 w(boot) <= " + right, cars());
    const auto& relation = std::get<WeightRelation>(said.claims[0]);
    double margin = -relation.number;
    for (const auto& [factor, name] : relation.terms)
      margin += factor * weights[cars().criterion_names().index_of(name)];
    REQUIRE(margin == near(y - x - 0.137 * weights[2]));
  }
}

TEST_CASE("a faulty statement is refused with its cause", "[core]") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"Alba > Brioo", "unknown alternative 'Brioo'; did you mean 'Brio'?"},
      {"w(prise) > 0.1", "unknown criterion 'prise'; did you mean 'price'?"},
      {"price > boot", "write w(price)"},
      {"", "compares nothing"},
      {"Alba Brio", "compares nothing"},
      {"Alba >", "nothing stands after"},
      {"Alba <> Brio", "nothing stands before"},
      {"Alba != Brio", "unknown alternative"},
      {"'Alba > Brio", "not closed"},
      {"'Alba' x > Brio", "unexpected 'x'"},
      {"Alba > w(price)", "at 'Alba'"},
      {"w(price > 0.1", "expected ')'"},
      {"(w(price) > 0.1", "expected ')'"},
      {"w(price) 2 > 0.1", "at '2'"},
      {"w(price) > nan", "expected a number"},
      {"w(price) > 1e999", "ordinary size"},
      {"1e200 * 1e200 * w(price) > 1", "too large"},
      {"w(price) > 1,000 w(boot)", "decimals or thousands"},
      {"w(price) * w(boot) > 0.1", "not linear"},
      {"w(price) / w(boot) > w(reach)", "not linear"},
      {"w(price) / (w(boot) - w(reach)) > 1", "either sign"},
      {"w(price) / 0 > 1", "divides by zero"},
      {"w(price) > w(price)", "no weight is left"},
      {std::string(10'000, '(') + "w(price) > 0", "nested parentheses"},
  }));
  CHECK_THROWS_WITH(parse_statement(text, cars()), mentions(cause));
}

}  // namespace rankwise::test::statement_parser_test
