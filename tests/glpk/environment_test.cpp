#include <glpk.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "rankwise/detail/parallel.hpp"
#include "rankwise/lp/solver.hpp"
#include "support/catch.hpp"

namespace rankwise::test::lp_environment {

/// Its optimum is 1 for each variable.
lp::Model halves(Index variables) {
  lp::Model model;
  for (Index j = 0; j < variables; ++j) {
    model.add_row({{model.add_variable({0, 5}, {}, lp::Kind::integer), 2}}, lp::at_most(3));
  }
  model.set_objective(lp::Goal::maximize, lp::terms_of(Vector::Ones(variables)));
  return model;
}

template <class Action>
long bytes_printed(const Action& action) {
  std::fflush(stdout);
  std::FILE* const file = std::tmpfile();
  const int original = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  action();
  std::fflush(stdout);
  const long bytes = lseek(STDOUT_FILENO, 0, SEEK_CUR);
  dup2(original, STDOUT_FILENO);
  close(original);
  std::fclose(file);
  return bytes;
}

template <class Action>
bool throws_solver_error(const Action& action) {
  try {
    action();
  } catch (const SolverError&) {
    return true;
  }
  return false;
}

void run_out_of_memory() {
  glp_mem_limit(1);
  (void)lp::solve(halves(20'000), {.relax = true});
}

TEST_CASE("A fatal error in GLPK is a silent exception, and every solver works afterwards", "[glpk]") {
  lp::Solver bystander{halves(3)};
  REQUIRE(bystander.solve().optimal());
  bool thrown = false;
  CHECK(bytes_printed([&] { thrown = throws_solver_error(run_out_of_memory); }) == 0);
  CHECK(thrown);
  CHECK(bystander.solve().objective() == near(3));
}

TEST_CASE("A fatal error inside a callback ends the outer solve too, even if it is caught", "[glpk]") {
  lp::Solver outer{halves(3)};
  bool thrown = false;
  const auto swallow = [&] { return thrown = throws_solver_error(run_out_of_memory); };
  CHECK_THROWS_AS(outer.solve({.keep_going = swallow}), SolverError);
  CHECK(thrown);
  CHECK(outer.solve().objective() == near(3));
}

TEST_CASE("Solving prints nothing, and leaves the host's own problems and output alone", "[glpk]") {
  glp_prob* const own = glp_create_prob();
  glp_add_cols(own, 7);
  int blocks_before = 0;
  int blocks_after = 0;
  glp_mem_usage(&blocks_before, nullptr, nullptr, nullptr);
  CHECK(bytes_printed([] { detail::parallel_for(8, 2, [](Index) { (void)lp::solve(halves(4)); }); }) == 0);
  CHECK(lp::solve(halves(4)).optimal());
  glp_mem_usage(&blocks_after, nullptr, nullptr, nullptr);
  CHECK(blocks_after == blocks_before);
  CHECK(glp_get_num_cols(own) == 7);
  CHECK(bytes_printed([] { glp_printf("host"); }) == 4);
  glp_delete_prob(own);
}

TEST_CASE("Threads solve side by side", "[glpk]") {
  List<double> optima(400);
  detail::parallel_for_each_worker(optima.count(), 4, [&] {
    return [&, solver = lp::Solver{halves(2)}](Index task) mutable {
      optima[task] = solver.optimize(lp::Goal::maximize, {{task % 2, static_cast<double>(task)}}).objective();
    };
  });
  for (Index task = 0; task < optima.count(); ++task) CHECK(optima[task] == near(static_cast<double>(task)));
}

TEST_CASE("A solver may cross threads, and outlive the one that it last ran in", "[glpk]") {
  lp::Solver solver{halves(3)};
  const auto elsewhere = [&] {
    double optimum = 0;
    std::thread{[&] {
      detail::on_library_thread = true;
      optimum = solver.solve().objective();
    }}.join();
    return optimum;
  };
  CHECK(elsewhere() == near(3));
  CHECK(solver.solve().objective() == near(3));
  CHECK(elsewhere() == near(3));
}

}  // namespace rankwise::test::lp_environment
