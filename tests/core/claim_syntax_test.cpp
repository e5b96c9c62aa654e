#include "rankwise/core/statement_parser.hpp"
#include "support/catch.hpp"

namespace rankwise::test::claim_syntax_test {

Statement parsed(std::string_view text) {
  List<Alternative> rows;
  for (const char* name : {"A", "B", "C", "CX-5", "Stoke on Trent", "B - C", "x>y"})
    rows.push_back({name, {0, 0, 0}});
  return parse_statement(text, {{maximize("price"), maximize("boot"), maximize("size, in all")}, rows});
}

std::string intensity(std::string_view text, Index claim = 0) {
  return Statements{}.intensity(std::get<Intensity>(parsed(text).claims[claim]))[0].text;
}

TEST_CASE("intensities are cut where the table's names allow", "[core]") {
  CHECK(intensity("A - B > C - A") == "A - B > C - A");
  CHECK(intensity("a-b <= CX-5-c ON Price,boot") == "'CX-5' - C >= A - B on price, boot");
  CHECK(intensity("A - B ~ C - Stoke on Trent on 'size, in all'") ==
        "A - B ~ C - 'Stoke on Trent' on 'size, in all'");
  CHECK(intensity("A - B > C - A > A - 'x>y'", 1) == "C - A > A - 'x>y'");
  CHECK(std::get<Comparison>(parsed("B - C > CX-5").claims[0]).left == "B - C");
  CHECK_THROWS_WITH(parsed("A - B > C"), mentions("'C' is not the difference"));
  CHECK_THROWS_WITH(parsed("A - B > C - Zed"), mentions("unknown alternative 'Zed'"));
  CHECK_THROWS_WITH(parsed("A - B > C - A on prise"), mentions("did you mean 'price'"));
}

TEST_CASE("rank requirements, interactions and certainty are read", "[core]") {
  const auto ranks = [](std::string_view text, Index claim = 0) {
    const auto found = std::get<RankRequirement>(parsed(text).claims[claim]);
    return detail::concat(found.alternative, ' ', found.best, ' ', std::min<Index>(found.worst, 99));
  };
  CHECK(ranks("CX-5 in the top 3") == "CX-5 1 3");
  CHECK(ranks("Rank(a) = 2") == "A 2 2");
  CHECK(ranks("2 < rank('x>y') < 6") == "x>y 3 99");
  CHECK(ranks("2 < rank('x>y') < 6", 1) == "x>y 1 5");
  CHECK_THROWS_WITH(parsed("rank(A) <= 2.5"), mentions("whole number"));

  const auto mixed = std::get<InteractionRelation>(parsed("i(boot, price) >= 2 w(boot) - 0.1").claims[0]);
  CHECK(mixed.interactions[0].one == "price");
  CHECK(mixed.rest.terms[0].factor == -2);
  CHECK(mixed.rest.number == -0.1);
  CHECK_THROWS_WITH(parsed("w(boot) / i(boot, price) > 1"), mentions("either sign"));

  CHECK(parsed("Certain: A > B").certain);
  CHECK_FALSE(parsed("A > B").certain);
}

}  // namespace rankwise::test::claim_syntax_test
