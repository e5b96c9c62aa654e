#include "oracles/random_problems.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

// Kinds of fault that users of other tools have reported, each on a small input with a known answer.
namespace rankwise::test::edge_cases_test {

Analysis analysis_of(const Table& table, const Labels& texts) {
  Statements said;
  for (const std::string& text : texts) said.add(parse_statement(text, table));
  return analyze({table, Linear{}, said}, {.smaa = {.precision = 0.003}});
}

Analysis analysis_of(const Matrix& values, const Labels& texts = {}) {
  return analysis_of(oracle::unit_table(values), texts);
}

TEST_CASE("a single feasible point has exact odds", "[additive]") {
  const Smaa odds =
      *analysis_of(Matrix{{1, 1, 0}, {0, 0, 1}}, {"w(c1) >= w(c2)", "w(c2) >= w(c3)", "w(c3) >= w(c1)"}).smaa;
  CHECK(odds.dimension == 0);
  CHECK(distance(odds.mean_weights, Vector::Constant(3, 1.0 / 3)) < 1e-12);
  CHECK(odds.rank_acceptability(0, 0) == 1);
  CHECK(odds.max_error == 0);
  CHECK(analysis_of(Matrix::Constant(1, 1, 0.5)).smaa->mean_weights[0] == near(1));
}

TEST_CASE("a flat polytope, stated or implied, is sampled within its hull", "[additive]") {
  for (const Labels& texts : {Labels{"w(c1) >= w(c2)", "w(c2) >= w(c1)"}, Labels{"w(c1) = w(c2)"}}) {
    const Smaa odds = *analysis_of(Matrix{{0, 0, 1}, {1, 0, 0}}, texts).smaa;
    CHECK(odds.dimension == 1);
    CHECK(distance(odds.mean_weights, vector_of({0.25, 0.25, 0.5})) < 0.004);
    CHECK(odds.pairwise_winning(0, 1) == near(2.0 / 3, 0.006));
  }
}

TEST_CASE("a cycle is a conflict with a margin of exactly 0", "[additive]") {
  const Matrix values{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
  const Labels texts{"a1 > a2", "a2 > a3", "a3 > a1", "a1 > a4"};
  const Analysis cyclic = analysis_of(values, texts);
  REQUIRE_FALSE(cyclic.consistent());
  CHECK(cyclic.conflict->statements == List<Index>{0, 1, 2});
  CHECK(cyclic.representative->slack == 0.0);
  CHECK((!cyclic.robust && cyclic.allows_for_errors && !cyclic.verdict.value().certain));
  CHECK(cyclic.ranking.value().ranking.ranks[3] == 4);
  CHECK_THROWS_WITH(CompatibleSet({cyclic.table, Linear{}, cyclic.statements}),
                    mentions("statement 3 'a3 > a1'"));
  for (Index dropped = 0; dropped < 3; ++dropped) {
    Labels rest = texts;
    rest.erase(rest.begin() + dropped);
    CHECK(analysis_of(values, rest).consistent());
  }
}

TEST_CASE("constant criteria tell nothing apart", "[additive]") {
  const List<Criterion> criteria{maximize("x"), maximize("y"), maximize("z")};
  const Analysis one = analysis_of({criteria, {{"A", {1, 0, 5}}, {"B", {0, 1, 5}}}}, {});
  CHECK(one.table.uninformative_criteria() == Labels{"z"});
  CHECK(one.smaa->rank_acceptability(0, 0) == near(0.5, 0.006));
  CHECK(one.representative->values.allFinite());
  const Analysis all = analysis_of({criteria, {{"A", {1, 0, 5}}, {"B", {1, 0, 5}}}}, {});
  CHECK(all.ranking->ranking.ranks == List<int>{1, 1});
  CHECK(all.smaa->rank_acceptability(1, 0) == 1);
}

TEST_CASE("identical rows tie in any order", "[additive]") {
  for (const Index odd_one : {0, 1, 2}) {
    Matrix values{{1, 0}, {1, 0}, {1, 0}};
    values.row(odd_one) << 0, 1;
    const Index a = (odd_one + 1) % 3;
    const Index b = (odd_one + 2) % 3;
    const Analysis found = analysis_of(values);
    const RowMatrix& rai = found.smaa->rank_acceptability.probabilities;
    CHECK((found.robust->necessary(a, b) && found.robust->necessary(b, a)));
    CHECK(rai.row(a) == rai.row(b));
    CHECK(distance(rai.row(a), Matrix{{0.5, 0.5, 0}}) < 0.006);
    CHECK(distance(rai.row(odd_one), Matrix{{0.5, 0, 0.5}}) < 0.006);
    CHECK(found.ranking->ranking.ranks[a] == found.ranking->ranking.ranks[b]);
  }
  CHECK(analysis_of(Matrix{{1, 0}, {1, 0}, {0, 1}}, {"a1 > a3", "a1 > a2"}).conflict->statements ==
        List<Index>{1});
}

TEST_CASE("25 symmetric criteria give even ranks", "[additive]") {
  const Smaa odds = *analysis_of(Matrix::Identity(25, 25)).smaa;
  CHECK(distance(odds.rank_acceptability.probabilities, Matrix::Constant(25, 25, 0.04)) < 0.003);
  CHECK(odds.rank_acceptability.alternatives[1] == "a2");
}

TEST_CASE("each kind of statement builds the right row", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{1, 0}, {0, 1}});
  const auto mean_of_first = [&](const Statements& said) {
    return smaa(CompatibleSet{{table, Linear{}, said}}, {.precision = 0.003}).mean_weights[0];
  };
  const Analysis bounded = analysis_of(table, {"w(c1) <= 0.2"});
  CHECK(bounded.smaa->mean_weights[0] == near(0.1, 0.003));
  CHECK(bounded.robust->necessary.strictly(1, 0));
  CHECK_FALSE(bounded.robust->possible("a1", "a2"));
  CHECK(mean_of_first(Statements{}.prefer("a1", "a2")) == near(0.75, 0.004));
  CHECK(mean_of_first(Statements{}.weakly_prefer("a2", "a1")) == near(0.25, 0.004));
  CHECK(mean_of_first(Statements{}.indifferent("a1", "a2")) == near(0.5));
  CHECK(mean_of_first(Statements{}.more_important("c2", "c1")) == near(0.25, 0.004));
  CHECK(mean_of_first(Statements{}.weight_between("c1", 0.1, 0.4)) == near(0.25, 0.004));
  CHECK(mean_of_first(Statements{}.weight_ratio("c1", 3, "c2")) == near(0.875, 0.004));
  CHECK(mean_of_first(Statements{}.weight_ratio("c1", 3, "c2", Sense::equal)) == near(0.75));
  CHECK(mean_of_first(Statements{}.weights({{2, "c1"}, {1, "c2"}}, Sense::strict, 1.6)) == near(0.8, 0.004));
  CHECK_THROWS_WITH(mean_of_first(Statements{}.prefer("a1", "b7")),
                    mentions("statement 1 'a1 > b7': unknown alternative"));
}

TEST_CASE("values that are equal on paper tie in every sample", "[additive]") {
  const Analysis found =
      analysis_of(Matrix{{0.1, 0.7, 0.3}, {0.3, 0.1, 0.9}, {0.2, 0.4, 0.6}, {0.9, 0.2, 0.1}}, {"a1 ~ a2"});
  CHECK(found.smaa->pairwise_winning.probabilities.topLeftCorner(3, 3).isZero(0));
  CHECK(found.ranking->ranking.ranks[0] == found.ranking->ranking.ranks[2]);
  CHECK(found.representative->ranking.ranks[0] == found.representative->ranking.ranks[2]);
}

TEST_CASE("near twins are told apart, with no epsilon", "[additive]") {
  const Matrix values{{0.5 + 1e-10, 0.5}, {0.5, 0.5 + 1e-10}, {0.2, 0.9}};
  const Analysis open = analysis_of(values);
  CHECK_FALSE((open.robust->necessary(0, 1) || open.robust->necessary(1, 0)));
  CHECK(open.smaa->pairwise_winning(0, 1) == near(0.5, 0.01));
  const Analysis said = analysis_of(values, {"a1 > a2"});
  REQUIRE(said.consistent());
  CHECK_FALSE(said.robust->possible(1, 0));
}

}  // namespace rankwise::test::edge_cases_test
