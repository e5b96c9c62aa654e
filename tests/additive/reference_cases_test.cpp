#include "support/reference_cases.hpp"

namespace rankwise::test::reference_cases_test {

Matrix as_matrix(const Relation& relation) {
  return Matrix::NullaryExpr(relation.size(), relation.size(),
                             [&](Index a, Index b) { return relation(a, b) ? 1.0 : 0.0; });
}

Vector as_vector(const List<int>& ranks) {
  return Eigen::Map<const Eigen::VectorXi>{ranks.data(), ranks.count()}.cast<double>();
}

Matrix scalar(double value) { return Matrix::Constant(1, 1, value); }

TEST_CASE("the reference slacks agree", "[cases]") {
  const auto runs = reference_runs({"max_min_slack", "ror"});
  for (const ReferenceRun& run : runs) {
    CAPTURE(run.name());
    const AdditiveProblem problem = run.problem(false);
    const Representative found = representative(problem);
    run.check("max_epsilon", scalar(found.slack.value_or(1)));
    run.check("max_epsilon_ranks", as_vector(found.ranking.ranks));
    run.check("compatible", scalar(find_conflict(problem) ? 0 : 1));
    if (const auto& ours = run.run["derived_by_us"]; ours.contains("max_epsilon")) {
      CHECK(found.slack.value_or(1) == near(ours["max_epsilon"].get<double>()));
    }
  }
  CHECK(runs.count() >= 16);
}

TEST_CASE("the reference relations agree, with the peer's margin and without it", "[cases]") {
  const auto runs = reference_runs({"ror"});
  for (const ReferenceRun& run : runs) {
    for (const bool with_peer_margin : {true, false}) {
      CAPTURE(run.name(), with_peer_margin);
      const RobustRelations found = robust_relations(CompatibleSet{run.problem(with_peer_margin)});
      run.check("necessary", as_matrix(found.necessary));
      run.check("possible", as_matrix(found.possible));
    }
  }
  CHECK(runs.count() >= 13);
}

TEST_CASE("the reference indices agree", "[cases]") {
  Index checked = 0;
  for (const ReferenceRun& run : reference_runs({"stochastic_ror"})) {
    if (run.run["parameters"]["measure"] != "uniform_polytope") continue;
    CAPTURE(run.name());
    const Smaa odds = smaa(CompatibleSet{run.problem(true)}, {.precision = 0.003});
    run.check("rai", odds.rank_acceptability.probabilities);
    run.check("pwi_strict", odds.pairwise_winning.probabilities);
    run.check("poi_weak", 1 - odds.pairwise_winning.probabilities.transpose().array());
    ++checked;
  }
  CHECK(checked >= 5);
}

TEST_CASE("a fixed margin of 0.01 invents five necessary pairs on the webometrics table", "[cases]") {
  for (const ReferenceRun& run : reference_runs({"ror"})) {
    if (run.name() != "webometrics-20/general") continue;
    const auto pairs = [&](double margin) {
      return as_matrix(robust_relations(
                           CompatibleSet{{run.table(), Linear{}, *run.statements(), {.min_margin = margin}}})
                           .necessary)
          .sum();
    };
    CHECK(pairs(0.01) - pairs(0) == 5);
  }
}

}  // namespace rankwise::test::reference_cases_test
