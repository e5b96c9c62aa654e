#include <rankwise/io/number_columns.hpp>

#include "support/reference_cases.hpp"

#include "oracles/random_problems.hpp"
#include "support/scratch_folder.hpp"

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
  CHECK(runs.count() == 18);
  CHECK(compared_keys(runs) == KeyCounts{{"max_epsilon", 3}, {"max_epsilon_ranks", 1}, {"compatible", 2}});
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
  CHECK(runs.count() == 15);
  CHECK(compared_keys(runs) == KeyCounts{{"necessary", 14}, {"possible", 12}});
}

TEST_CASE("the reference indices agree", "[cases]") {
  const auto runs = reference_runs({"stochastic_ror"});
  for (const ReferenceRun& run : runs) {
    CAPTURE(run.name());
    const Prior prior =
        run.run["parameters"]["measure"] == "uniform_polytope" ? Prior::uniform : Prior::weights;
    const Smaa odds = smaa(CompatibleSet{run.problem(true)}, {.precision = 0.003, .prior = prior});
    const Matrix as_good = 1 - odds.pairwise_winning.probabilities.transpose().array();
    run.check("rai", odds.rank_acceptability.probabilities);
    run.check("rai_first_row", odds.rank_acceptability.probabilities.row(0));
    run.check("pwi_strict", odds.pairwise_winning.probabilities);
    run.check("poi_weak", as_good);
    run.check("poi_weak_first_row", as_good.row(0));
    if (prior == Prior::uniform) continue;
    CHECK(odds.rank_acceptability(0, 0) == near(0.7775, 0.006));
    CHECK(smaa(CompatibleSet{run.problem(true)}, {.precision = 0.003, .prior = Prior::uniform})
              .rank_acceptability(0, 0) == near(0.4601, 0.006));
  }
  CHECK(runs.count() == 8);
  CHECK(compared_keys(runs) ==
        KeyCounts{
            {"rai", 4}, {"rai_first_row", 1}, {"pwi_strict", 1}, {"poi_weak", 3}, {"poi_weak_first_row", 1}});
}

TEST_CASE("the reference extreme ranks agree", "[cases]") {
  const auto runs = reference_runs({"extreme_ranks"});
  for (const ReferenceRun& run : runs) {
    CAPTURE(run.name());
    const ExtremeRanks found = extreme_ranks(CompatibleSet{run.problem(true)});
    CHECK(found.proved());
    run.check("best_rank", as_vector(found.best));
    run.check("worst_rank", as_vector(found.worst));
  }
  CHECK(runs.count() == 7);
  CHECK(compared_keys(runs) == KeyCounts{{"best_rank", 7}, {"worst_rank", 7}});
}

TEST_CASE("the reference UTA fits agree", "[cases]") {
  const auto runs = reference_runs({"uta", "utastar"});
  for (const ReferenceRun& run : runs) {
    CAPTURE(run.name());
    FitOptions options{run.run["method"] == "uta" ? UtaMethod::uta : UtaMethod::utastar,
                       run.parameter("delta")};
    options.tolerance =
        std::max(0.0, run.parameter("post_optimality_error_cap") - run.expected("total_error")(0, 0));
    const Fit found = fit(run.problem(false), options);
    run.check("total_error", scalar(found.total_error));
    const auto criteria = found.weight_ranges.count();
    run.check("min_weights",
              Vector::NullaryExpr(criteria, [&](Index j) { return found.weight_ranges[j].low; }));
    run.check("max_weights",
              Vector::NullaryExpr(criteria, [&](Index j) { return found.weight_ranges[j].high; }));
  }
  CHECK(runs.count() == 11);
  CHECK(compared_keys(runs) == KeyCounts{{"total_error", 11}, {"min_weights", 6}, {"max_weights", 6}});
}

void check_smaa2(const ReferenceRun& run, const Smaa& odds) {
  const Index n = odds.confidence.count();
  run.check("rai", odds.rank_acceptability.probabilities);
  run.check("rai_first_row", odds.rank_acceptability.probabilities.row(0));
  run.check("pwi_strict", odds.pairwise_winning.probabilities);
  run.check("central_weights", Matrix::NullaryExpr(n, odds.criteria.count(), [&](Index a, Index j) {
              return odds.central_weights[a].value()[j];
            }));
  run.check("central_weight_first_cell", scalar(odds.central_weights[0].value()[0]));
  run.check("confidence", Vector::NullaryExpr(n, [&](Index a) { return odds.confidence[a].value(); }));
}

TEST_CASE("the thrombolysis and antidepressant runs agree", "[cases]") {
  const auto runs = reference_runs({"smaa2"});
  for (const ReferenceRun& run : runs) {
    CAPTURE(run.name());
    const Table table = run.table();
    const auto& weights = run.run["weights"];
    Statements said;
    if (weights["type"] == "ordinal")
      said.weight_order(weights["most_to_least"].get<std::vector<std::string>>());
    for (Index j = 0; weights["type"] == "exact" && j < table.columns(); ++j) {
      said.weights({{1, table.criterion_names()[j]}}, Sense::equal,
                   weights["value"][static_cast<std::size_t>(j)]);
    }
    check_smaa2(run, smaa(CompatibleSet{{table, Linear{}, said}}, {.precision = 0.003}));
  }
  CHECK(runs.count() == 5);
  CHECK(compared_keys(runs) == KeyCounts{{"rai", 4},
                                         {"rai_first_row", 1},
                                         {"central_weights", 3},
                                         {"central_weight_first_cell", 1},
                                         {"confidence", 3}});
}

TEST_CASE("replaying the peer's own draws gives its results exactly", "[cases]") {
  const ReferenceRun run = reference_runs({"smaa2_replay"}).at(0);
  const ScratchFolder folder;
  const auto unpacked = folder.path() / "samples.csv";
  REQUIRE(std::system(detail::concat("gzip -dc '", (run.folder / "samples.csv.gz").string(), "' > '",
                                     unpacked.string(), "'")
                          .c_str()) == 0);
  // Three weights, then each drug's three partial values.
  const Matrix draws = io::read_numbers(io::read_grid(unpacked), detail::indices(9)).values;
  UncertainCells cells;
  for (Index k = 0; k < 6; ++k)
    cells.emplace(std::pair{k / 3, k % 3},
                  UncertainValue::draws({draws.col(3 + k).begin(), draws.col(3 + k).end()}));
  const Table unit = oracle::unit_table(Matrix::Zero(2, 3));
  const Table table{unit.criteria(), unit.alternatives().labels(), unit.values(), cells};
  check_smaa2(run, smaa(CompatibleSet{{table, Linear{}}}, {.parameter_draws = draws.leftCols(3)}));
  CHECK(run.compared == std::set<std::string>{"rai", "pwi_strict", "central_weights", "confidence"});
}

TEST_CASE("a fixed margin of 0.01 invents five necessary pairs on the webometrics table", "[cases]") {
  const auto runs = reference_runs({"ror"});
  const auto found = std::ranges::find(runs, "webometrics-20/general", &ReferenceRun::name);
  REQUIRE(found != runs.end());
  const ReferenceRun& run = *found;
  const auto pairs = [&](double margin) {
    return as_matrix(
               robust_relations(
                   CompatibleSet{
                       {run.table(), Linear{.straighten = true}, run.statements(), {.min_margin = margin}}})
                   .necessary)
        .sum();
  };
  CHECK(pairs(0.01) - pairs(0) == 5);
}

}  // namespace rankwise::test::reference_cases_test
