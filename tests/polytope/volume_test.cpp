#include "oracles/random_problems.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::polytope_volume {

/// w0 >= w1 >= ..., which holds 1 / count! of the simplex.
Polytope ordered(Index count) {
  Polytope part{count};
  for (Index j = 1; j < count; ++j) part.add_at_least({{j - 1, 1}, {j, -1}}, 0);
  return part;
}

/// low <= w0 <= high.
Polytope slab(Index count, double low, double high) {
  Polytope part{count};
  part.add_at_least({{0, 1}}, low);
  part.add_at_most({{0, 1}}, high);
  return part;
}

VolumeShare of_simplex(const Polytope& part, const VolumeOptions& options = {}) {
  return volume_share(part, Polytope::simplex(part.coordinates()), options);
}

void check_share(const VolumeShare& found, double expected, double precision) {
  CHECK((found.relative_error <= precision && found.stopped == Stopped::no && !found.flat));
  CHECK(std::log(found.share) == near(std::log(expected), 2 * found.relative_error));
  CHECK((found.low < found.share && found.share <= found.high));
}

TEST_CASE("Volume shares match closed forms down to 1e-12", "[polytope]") {
  for (const Index count : {2, 3, 7, 15})
    check_share(of_simplex(ordered(count), {.precision = 0.06}), 1 / std::tgamma(count + 1), 0.06);
  check_share(of_simplex(slab(3, 0.5, 1), {.precision = 0.005}), 0.25, 0.005);
  check_share(of_simplex(slab(7, 0.99, 1), {.precision = 0.06}), 1e-12, 0.06);
  check_share(of_simplex(slab(3, 1 - 1e-6, 1), {.precision = 0.06}), 1e-12, 0.06);
  check_share(of_simplex(slab(4, 0.3, 0.3 + 1e-7), {.precision = 0.06}), 3 * 0.49e-7, 0.06);
  check_share(of_simplex(slab(40, 0.1, 1), {.precision = 0.1}), std::pow(0.9, 39), 0.1);

  Polytope cube{5};
  for (Index j = 0; j < 5; ++j) {
    cube.add_at_least({{j, 1}}, 0);
    cube.add_at_most({{j, 1}}, 1);
  }
  check_share(volume_share(Polytope{Matrix::Ones(1, 5), Vector::Ones(1)}, cube), 1.0 / 120, 0.02);
}

TEST_CASE("The volume's interval covers the truth 95 times in 100", "[polytope]") {
  int covered = 0;
  double bias = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const VolumeShare found = of_simplex(ordered(5), {.precision = 0.1, .seed = seed});
    covered += found.low <= 1.0 / 120 && 1.0 / 120 <= found.high ? 1 : 0;
    bias += (120 * found.share - 1) / 200;
  }
  CHECK((covered >= 180 && covered <= 198));
  CHECK(bias == near(0, 0.012));
}

TEST_CASE("Flat, empty and whole parts have exact shares", "[polytope]") {
  const VolumeShare flat = of_simplex(slab(3, 0.2, 0.2));
  CHECK((flat.flat && flat.share == 0 && flat.high == 0 && flat.dimension == 1 && flat.whole_dimension == 2));
  const VolumeShare empty = of_simplex(slab(3, 0.3, 0.2));
  CHECK((empty.flat && empty.share == 0 && empty.dimension == -1));
  for (const Index count : {1, 4}) {
    const VolumeShare all = of_simplex(slab(count, -1, 2));
    CHECK((all.share == 1 && all.relative_error == 0 && !all.flat));
  }
  const VolumeShare nearly_all = of_simplex(slab(3, 0, 0.999));
  CHECK((nearly_all.low < 1 - 1e-6 && nearly_all.high == 1));
  CHECK_THROWS_WITH(of_simplex(ordered(3), {.precision = 0}), mentions("precision"));
  CHECK_THROWS_WITH(volume_share(ordered(3), Polytope::simplex(4)), mentions("coordinates"));
}

TEST_CASE("A volume share ignores the threads, and stays honest when stopped", "[polytope]") {
  CHECK(of_simplex(ordered(5)).share == of_simplex(ordered(5), {.control = {.threads = 2}}).share);
  for (const int allowed : {0, 12, 60}) {
    int calls = 0;
    const VolumeShare found = of_simplex(
        ordered(5),
        {.precision = 0.001, .control = {.progress = [&](const Progress&) { return ++calls <= allowed; }}});
    CHECK(found.stopped == Stopped::callback);
    CHECK((found.low <= 1.05 / 120 && found.high >= 0.95 / 120 && found.relative_error > 0.001));
  }
}

TEST_CASE("A compatible set's share equals rejection sampling from its model", "[polytope]") {
  for (const AdditiveProblem& problem :
       {oracle::random_problem(1, 8, 4, Linear{}, 3), oracle::random_problem(2, 8, 3, Choquet{}, 3)}) {
    const CompatibleSet set{problem};
    // Both models' parameters add up to 1 and lie between -1 and 1.
    RandomStream random{3};
    const Polytope model = problem.model_polytope();
    Vector theta(problem.parameters());
    double in_model = 0, compatible = 0;
    while (in_model < 6000) {
      for (double& parameter : theta) parameter = random.uniform(-1, 1);
      theta[0] += 1 - theta.sum();
      if (!model.contains(theta)) continue;
      ++in_model;
      compatible += set.polytope().contains(theta) ? 1 : 0;
    }
    const VolumeShare found = volume_share(set, {.precision = 0.01});
    CHECK(found.share < 0.9);
    CHECK(found.share == near(compatible / in_model, 4 * std::sqrt(compatible) / in_model));
  }
  RandomStream random{4};
  const Table table = oracle::random_table(random, 4, 3);
  Statements said;
  said.weight_order({"c1", "c2"}, Sense::equal);
  CHECK(volume_share(CompatibleSet{{table, Linear{}, said}}).flat);
  Statements ranked;
  ranked.in_top("a1", 3);
  CHECK_THROWS_WITH(volume_share(CompatibleSet{{table, Linear{}, ranked}}),
                    mentions("a1") && mentions("convex"));
}

}  // namespace rankwise::test::polytope_volume
