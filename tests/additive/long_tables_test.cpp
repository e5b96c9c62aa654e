// The paths that only long tables and many statements take, each against the plain one.

#include <algorithm>

#include "oracles/erring_people.hpp"
#include "oracles/plain_relations.hpp"
#include "oracles/random_problems.hpp"
#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/detail/additive/evidence.hpp"
#include "rankwise/detail/additive/representative.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/polytope/fitted_jumps.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::long_tables_test {

double farthest(const Vector& one, const Vector& other) {
  return Vector{one - other}.lpNorm<Eigen::Infinity>();
}

/// Under the general model, with the first `ranked` rows in the order of their sums.
AdditiveProblem ranked_by_sums(std::uint64_t seed, Index rows, Index ranked) {
  RandomStream random{seed};
  const Table table = oracle::random_table(random, rows, 5);
  const List<Index> order = detail::descending_order(table.values().topRows(ranked).rowwise().sum());
  Statements said;
  for (Index k = 1; k < ranked; ++k)
    said.prefer(table.alternatives()[order[k - 1]], table.alternatives()[order[k]]);
  return {table, General{}, said};
}

void check_random_pairs(const AdditiveProblem& problem, Index pairs) {
  const RobustRelations found = robust_relations(CompatibleSet{problem});
  RandomStream random{3};
  Index necessary = 0;
  for (Index k = 0; k < pairs; ++k) {
    const Index a = random.below(problem.alternatives());
    Index b = random.below(problem.alternatives());
    while (k % 2 == 0 && !found.necessary(a, b)) b = (b + 1) % problem.alternatives();
    CAPTURE(a, b);
    CHECK(found.necessary(a, b) == oracle::plainly_necessary(problem, a, b));
    CHECK(found.possible(b, a) == oracle::plainly_possible(problem, b, a));
    necessary += a != b && found.necessary(a, b) ? 1 : 0;
  }
  CHECK(necessary > pairs / 8);
}

TEST_CASE("features that are kept as stretches are those of the feature map", "[additive]") {
  RandomStream random{1};
  const Table plain = oracle::random_table(random, 250, 4, 200);
  List<Criterion> criteria = plain.criteria();
  criteria[1].direction = Direction::minimize;
  criteria[2].scale.shape = Shape::concave;
  const Table table = plain.with_criteria(criteria);
  const AdditiveProblem problem{table, General{}};
  const FeatureRows& rows = problem.feature_rows();
  REQUIRE_FALSE(rows.is_matrix());

  const Vector theta = oracle::random_simplex_point(random, problem.parameters());
  Vector values(table.rows());
  for (Index a = 0; a < table.rows(); ++a) {
    const Vector features = problem.feature_map()(table.values().row(a));
    CHECK(farthest(rows.row(a), features) == 0);
    values[a] = features.dot(theta);
  }
  CHECK(farthest(rows * theta, values) < 1e-13);
  CHECK(farthest(problem.features() * theta, values) < 1e-13);
  CHECK(farthest(problem.valuation(theta).values, values) < 1e-13);
  const Vector part = theta.segment(100, 250);
  CHECK(farthest(rows.times_part(part, 100), FeatureRows{problem.features()}.times_part(part, 100)) < 1e-13);
}

TEST_CASE("the relations of long tables are those of a program for each pair", "[additive]") {
  check_random_pairs(oracle::random_problem(2, 200, 4, General{}, 8), 40);
  check_random_pairs(oracle::random_problem(2, 1600, 5, Linear{}, 8), 400);
}

TEST_CASE("the central path finds the margin of the simplex method, at one point in any order",
          "[additive]") {
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const AdditiveProblem problem = ranked_by_sums(seed, 90, 70);
    List<PreferenceRow> rows = problem.rows();
    if (seed == 2) rows[5].sense = Sense::equal;
    if (seed == 3) rows.push_back({rows[9].negated().terms, Sense::strict, 0.01});
    const auto centre_of = [&] {
      return detail::widest_on_simplex(problem.parameters(), detail::margin_rows(rows, false),
                                       detail::Aim::optimum);
    };
    const auto centre = centre_of();
    REQUIRE(centre);
    CHECK(std::abs(centre->margin - detail::widest_slack(problem, rows)->slack) < 1e-8);
    std::ranges::reverse(rows);
    CHECK(farthest(centre->x, centre_of().value().x) < 1e-5);
  }
}

TEST_CASE("a table that is ranked in full has exact odds, however many its parameters", "[additive]") {
  const Analysis found = analyze(ranked_by_sums(4, 120, 120));
  CHECK(found.smaa->max_error == 0);
  CHECK(found.robust->necessary.related_pairs() == 120 * 119 / 2);
  const Ranking by_sums = ValueFunction<>::ranking_by(found.table, found.table.values().rowwise().sum());
  CHECK(found.ranking->ranking.ranks == by_sums.ranks);
  CHECK(found.scores->ranking.ranks == by_sums.ranks);
  CHECK(found.representative->ranking.ranks == by_sums.ranks);
}

TEST_CASE("the leaders' odds are those of the whole table", "[additive]") {
  const CompatibleSet set{oracle::random_problem(5, 80, 4, Linear{}, 3)};
  const Smaa all = smaa(set, {.samples = 3000});
  const Smaa few = smaa(set, {.samples = 3000, .leaders = 20});
  const Labels& kept = few.rank_acceptability.alternatives;
  REQUIRE(kept.count() == 20);
  CHECK(few.competitors() == 80);
  CHECK(few.rank_acceptability.probabilities.col(0).sum() > 0.995);
  for (Index k = 0; k < kept.count(); ++k) {
    const Index a = set.problem().table().alternatives().index_of(kept[k]);
    CHECK(farthest(few.rank_acceptability.probabilities.row(k),
                   all.rank_acceptability.probabilities.row(a)) == 0);
    CHECK(few.central_weights[k] == all.central_weights[a]);
    for (const std::string& other : kept)
      CHECK(few.pairwise_winning(kept[k], other) == all.pairwise_winning(kept[k], other));
  }

  const Analysis whole = analyze(set, {.smaa = {.samples = 3000}});
  const Analysis part = analyze(set, {.smaa = {.samples = 3000, .leaders = 20}});
  CHECK(part.verdict->leader == whole.verdict->leader);
  CHECK(std::ranges::is_permutation(part.verdict->contenders, whole.verdict->contenders));
  CHECK(std::ranges::is_permutation(part.order(), whole.order()));
  CHECK_THROWS_AS(smaa(set, {.leaders = 0}), InputError);
}

/// The mean of each coordinate and trait, and then of its square.
Vector moments_of(detail::Walk& walk, Index draws_a_chain) {
  walk.plan(0);
  Vector sums;
  detail::Block points;
  for (Index k = 0; k < draws_a_chain * detail::chain_groups; ++k) {
    walk.draw(k % detail::chain_groups, 0, points);
    if (k == 0) sums = Vector::Zero(2 * points.count());
    for (Index q = 0; q < points.count(); ++q) {
      for (const double value : points[q].lane) {
        sums[q] += value;
        sums[points.count() + q] += value * value;
      }
    }
  }
  return sums / static_cast<double>(draws_a_chain * detail::chain_count);
}

TEST_CASE("fitted jumps follow the posterior that the chains follow", "[additive]") {
  RandomStream random{6};
  const Table table = oracle::random_table(random, 60, 2);
  const AdditiveProblem bare{table, PiecewiseLinear{2}};
  const oracle::ErringPerson person{Vector{{0.1, 0.2, 0.3, 0.4}}, 12, 0.05};
  const CompatibleSet set{bare.with(oracle::erring_comparisons(random, table, bare.features(), person, 1000))
                              .allowing_for_errors()};
  detail::WalkSpace space = detail::weights_space(set);
  space.target.noisy = std::make_shared<const detail::NoisyReadings>(
      detail::EvidenceReader{set.problem()}.lifted(space.lift, {}));
  Watch watch{{}};
  detail::WalkContext context{watch, RandomStream{1}};
  const auto chains = detail::warmed_chains(space.target, {}, 3000, 8e9, context);
  const auto jumps = detail::fitted_jumps(space.target, *chains, context);
  REQUIRE(jumps);

  moments_of(*chains, 20);
  const Vector plain = moments_of(*chains, 60);
  const Vector fitted = moments_of(*jumps, 60);
  const Index quantities = plain.size() / 2;
  for (Index q = 0; q < quantities - 1; ++q) {  // With no ratios, the last trait is fixed.
    CAPTURE(q);
    const auto spread = [&](const Vector& moments) {
      return std::sqrt(moments[quantities + q] - moments[q] * moments[q]);
    };
    CHECK(std::abs(fitted[q] - plain[q]) < 0.08 * spread(plain));
    CHECK(std::abs(spread(fitted) / spread(plain) - 1) < 0.08);
  }
}

}  // namespace rankwise::test::long_tables_test
