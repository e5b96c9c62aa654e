#include <glpk.h>

#include <array>
#include <functional>
#include <future>
#include <latch>
#include <sstream>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/uta.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/analysis_json.hpp"
#include "rankwise/io/decision_json.hpp"
#include "rankwise/io/fit_output.hpp"
#include "rankwise/io/index_matrix_reader.hpp"
#include "rankwise/io/network_file.hpp"
#include "rankwise/io/ranking_json.hpp"
#include "rankwise/io/records_reader.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/io/srmp_output.hpp"
#include "rankwise/io/valuation_output.hpp"
#include "rankwise/io/zones_json.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/ranking/rank_from.hpp"
#include "rankwise/risk/decide.hpp"
#include "rankwise/zones/find_zones.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::host_test {

std::filesystem::path bundled(const char* name) {
  return std::filesystem::path{RANKWISE_SOURCE_DIR} / "examples" / name;
}

struct Inputs {
  AdditiveProblem cars = io::additive_problem(io::read_problem(bundled("cars.toml")));
  CompatibleSet set{cars};
  io::ProblemFile drone = io::read_problem(bundled("drone.toml"));
  srmp::Problem rules{drone.table, drone.statements, {}};
  PairwiseWinning sites = io::read_pairwise_winning(io::read_grid(bundled("sites_pwi.csv"))).indices;
  risk::Network orchard = io::read_network(bundled("orchard.bifxml"));
  Records bakes = io::read_records(bundled("bakes.csv")).records;
};

/// One method of each family, between them through GLPK's simplex and search, CaDiCaL and the samplers.
std::string all_results(const Inputs& in, int threads) {
  const Control control{threads};
  std::ostringstream out;
  io::write_json(out, analyze(in.cars, {.parts = Parts{}.with({"ranges", "extreme_ranks"}),
                                        .smaa = {.samples = 2000},
                                        .control = control}));
  const Relation necessary = robust_relations(in.set, {.control = control}).necessary;
  for (Index a = 0; a < necessary.size(); ++a) out << necessary.count_in_row(a);
  const Smaa odds = smaa(in.set, {.samples = 2000, .control = control});
  for (const io::LabelledTable& table : io::tables_of(odds)) io::write_csv(out, table);
  io::write_json(out, fit(in.cars, {.control = control}));
  io::write_json(out, rank_from(in.sites, {.method = RankingMethod::program, .control = control}));
  io::write_json(out, srmp::analyze(in.rules, {.learn = {.control = control}, .robust = true, .pool = 20}));
  io::write_json(out, risk::decide(in.orchard));
  io::write_json(out, find_zones(in.bakes, class_probability(in.bakes, "grade", "good"),
                                 {.folds = 0, .control = control}));
  return out.str();
}

/// Starts work(0) to work(3) at the same moment, each in a thread of the host's.
Labels from_four_threads(const std::function<std::string(int)>& work) {
  std::latch start{4};
  std::array<std::future<std::string>, 4> runs;
  for (int k = 0; auto& run : runs) {
    run = std::async(std::launch::async, [&, own = k++] {
      start.arrive_and_wait();
      std::string result = work(own);
      glp_free_env();  // GLPK leaves that to whoever owns the thread.
      return result;
    });
  }
  Labels results;
  for (auto& run : runs) results.push_back(run.get());
  return results;
}

TEST_CASE("Host threads get the single-threaded results, from shared inputs and from their own", "[glpk]") {
  const std::string alone = all_results(Inputs{}, 1);
  const Inputs shared;  // Not used before, so that anything it works out lazily is raced for.
  for (const std::string& result : from_four_threads([&](int k) { return all_results(shared, 1 + k % 2); }))
    CHECK(result == alone);
  for (const std::string& result : from_four_threads([](int k) { return all_results(Inputs{}, 1 + k % 2); }))
    CHECK(result == alone);
}

TEST_CASE("Host threads that save to one path leave one whole file", "[glpk]") {
  const ScratchFolder folder;
  const Labels seen = from_four_threads([&](int k) {
    io::write_file(folder.path() / "f", [&](std::ostream& out) {
      for (int i = 0; i < 1000; ++i) out << k << std::flush;
    });
    return io::read_file(folder.path() / "f");
  });
  for (const std::string& text : seen) CHECK(text == std::string(1000, text.at(0)));
}

/// Maximises x + y with x + 2y <= 4 and x <= 3, and gathers what GLPK prints.
struct HostProgram {
  glp_prob* problem = glp_create_prob();
  std::string printed;

  HostProgram() {
    glp_set_obj_dir(problem, GLP_MAX);
    glp_add_cols(problem, 2);
    glp_add_rows(problem, 1);
    for (const int j : {1, 2}) {
      glp_set_col_bnds(problem, j, GLP_DB, 0, 3);
      glp_set_obj_coef(problem, j, 1);
    }
    glp_set_mat_row(problem, 1, 2, std::array{0, 1, 2}.data(), std::array{0.0, 1.0, 2.0}.data());
    glp_set_row_bnds(problem, 1, GLP_UP, 0, 4);
  }
  HostProgram(const HostProgram&) = delete;
  HostProgram& operator=(const HostProgram&) = delete;
  ~HostProgram() {
    glp_term_hook(nullptr, nullptr);
    glp_delete_prob(problem);
  }

  void listen() {
    glp_term_hook(
        [](void* self, const char* text) {
          static_cast<HostProgram*>(self)->printed += text;
          return 1;
        },
        this);
  }

  double solve() const { return glp_simplex(problem, nullptr) == 0 ? glp_get_obj_val(problem) : -1; }
};

int glpk_blocks() {
  int blocks = 0;
  glp_mem_usage(&blocks, nullptr, nullptr, nullptr);
  return blocks;
}

TEST_CASE("A host's GLPK problem, solution and terminal switch outlast every method", "[glpk]") {
  for (const int terminal : {GLP_OFF, GLP_ON}) {
    HostProgram host;
    host.listen();
    REQUIRE(host.solve() == near(3.5));
    host.printed.clear();
    glp_term_out(terminal);
    const int blocks = glpk_blocks();
    all_results(Inputs{}, 2);
    CHECK(host.printed.empty());
    CHECK(glpk_blocks() == blocks);
    CHECK(glp_term_out(GLP_ON) == terminal);
    CHECK(glp_get_col_prim(host.problem, 2) == near(0.5));
    host.listen();
    glp_set_row_bnds(host.problem, 1, GLP_UP, 0, 5);
    CHECK(host.solve() == near(4));
    CHECK_THAT(host.printed, mentions("OPTIMAL"));
  }
}

TEST_CASE("A host's GLPK hook outlasts calls from its other threads, even a fatal error in one", "[glpk]") {
  HostProgram host;
  host.listen();
  const Labels outcomes = from_four_threads([](int k) -> std::string {
    if (k > 0) return all_results(Inputs{}, 1);
    glp_mem_limit(1);
    lp::Model large;
    for (Index j = 0; j < 20'000; ++j) large.add_row({{large.add_variable({0, 5}), 2}}, lp::at_most(3));
    try {
      (void)lp::solve(large);
    } catch (const SolverError& error) {
      return error.what();
    }
    return {};
  });
  CHECK_THAT(outcomes[0], mentions("GLPK stopped"));
  CHECK(outcomes[1] == outcomes[3]);
  CHECK(host.printed.empty());
  CHECK(host.solve() == near(3.5));
  CHECK_THAT(host.printed, mentions("OPTIMAL"));
}

}  // namespace rankwise::test::host_test
