#include <type_traits>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/lp/chosen_backend.hpp"
#include "rankwise/detail/lp/driver.hpp"
#include "rankwise/lp/solver.hpp"
#include "support/catch.hpp"

namespace rankwise::test::lp_backend {

using namespace detail::solving;

/// The back end of this build, without lazy rows in its search, and with its first few linear claims spoilt.
class Handicapped final : public Backend {
 public:
  explicit Handicapped(int wrong_claims = 0, lp::Status wrong_status = lp::Status::optimal)
      : wrong_claims_{wrong_claims}, wrong_status_{wrong_status} {}

  void update(const lp::Model& model, const lp::Model::Changes& changes) override {
    inner_->update(model, changes);
  }
  LinearClaim solve_linear(const SimplexRun& run) override {
    LinearClaim claim = inner_->solve_linear(run);
    if (wrong_claims_-- <= 0) return claim;
    return {wrong_status_, lp::Limit::none, claim.values / 2, claim.duals, {claim.duals}};
  }
  lp::Result solve_integer(const IntegerRun& run) override {
    ++searches;
    return inner_->solve_integer({run.seconds, run.poll, {}});
  }
  Matrix edges() override { return inner_->edges(); }
  std::int64_t pivots() const override { return inner_->pivots(); }

  int searches = 0;

 private:
  std::unique_ptr<Backend> inner_ = make_backend();
  int wrong_claims_;
  lp::Status wrong_status_;
};

/// Binaries with random worths, and knapsack rows to add at once or lazily.
struct Knapsacks {
  lp::Model bare;
  List<lp::Row> rows;

  Knapsacks(RandomStream& random, Index items, Index count) : rows(count) {
    lp::Terms worth;
    for (Index j = 0; j < items; ++j) worth.push_back({bare.add_binary(), random.uniform(1, 2)});
    bare.set_objective(lp::Goal::maximize, worth);
    for (lp::Row& row : rows) {
      for (Index j = 0; j < items; ++j) row.terms.push_back({j, random.uniform(0.1, 1)});
      row.bounds = lp::at_most(0.25 * static_cast<double>(items));
    }
  }

  lp::Model full() const {
    lp::Model model = bare;
    for (const lp::Row& row : rows) model.add_row(row.terms, row.bounds);
    return model;
  }
};

TEST_CASE("A back end without lazy rows in its search reaches the same optimum", "[glpk]") {
  RandomStream random{3};
  int repeated = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const Knapsacks problem{random, 10, 30};
    const lp::Model full = problem.full();
    const double optimum = lp::solve(full).objective();
    const auto lazy_rows = [&](const Vector& x) {
      List<lp::Row> broken = full.violated(problem.rows, x, 1e-9);
      broken.resize(std::min<std::size_t>(broken.size(), 1));
      return broken;
    };
    auto backend = std::make_unique<Handicapped>();
    const int& searches = backend->searches;
    Driver driver{std::move(backend)};
    lp::Model model = problem.bare;
    const lp::Result found = driver.solve(model, {.lazy_rows = lazy_rows});
    REQUIRE(found.optimal());
    CHECK(found.objective() == near(optimum));
    repeated += searches > 1 ? 1 : 0;

    model = problem.bare;
    const lp::Result cut_short = driver.solve(model, {.node_limit = 20, .lazy_rows = lazy_rows});
    CHECK((cut_short.optimal() || cut_short.limit() == lp::Limit::nodes));
    CHECK(cut_short.bound().value() >= optimum - 1e-9);
    if (cut_short.has_solution()) CHECK(lazy_rows(cut_short.values()).empty());
  }
  CHECK(repeated > 4);
}

TEST_CASE("A back end's wrong claim is retried, and never returned", "[glpk]") {
  lp::Model model;
  model.add_row({{model.add_variable(lp::at_least(0)), 2}}, lp::at_most(3));
  model.set_objective(lp::Goal::maximize, {{0, 1}});
  for (const lp::Status claimed : {lp::Status::optimal, lp::Status::infeasible}) {
    CHECK(Driver{std::make_unique<Handicapped>(3, claimed)}.solve(model, {}).objective() == near(1.5));
    const lp::Result hopeless = Driver{std::make_unique<Handicapped>(1000, claimed)}.solve(model, {});
    CHECK((hopeless.status() == lp::Status::unknown && hopeless.limit() == lp::Limit::numerical));
  }
}

TEST_CASE("A solve that met its time limit leaves the caller no time, and does not blame the solver",
          "[glpk]") {
  RandomStream random{4};
  const lp::Model hard = Knapsacks{random, 150, 30}.full();
  for (int trial = 0; trial < 12; ++trial) {
    Watch watch{{.time_limit = 0.0013 * trial}};
    const lp::Result result = lp::solve(hard, {.time_limit = watch.seconds_left()});
    CHECK(!watch.keep_going("", 0));
    REQUIRE(result.limit() == lp::Limit::time);
    CHECK_THROWS_WITH(result.solved_or_infeasible("a knapsack"), mentions("the time limit stopped"));
  }
}

TEST_CASE("A temporary result, model or solver hands out no reference", "[glpk]") {
  lp::Model model;
  model.add_row({{model.add_variable({1, 2}), 1}, {model.add_variable({3, 4}), 1}}, lp::unrestricted);
  model.set_objective(lp::Goal::maximize, {{0, 1}, {1, 1}});
  STATIC_REQUIRE(!std::is_reference_v<decltype(lp::solve(model).values())>);
  STATIC_REQUIRE(!std::is_reference_v<decltype(lp::solve(model).duals())>);
  STATIC_REQUIRE(!std::is_reference_v<decltype(lp::Solver{model}.model().rows())>);
  STATIC_REQUIRE(!std::is_reference_v<decltype(lp::Model{}.variables())>);
  double sum = 0;
  for (const double value : lp::solve(model).values()) sum += value;
  CHECK(sum == near(6));
}

}  // namespace rankwise::test::lp_backend
