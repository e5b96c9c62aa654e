// Ordinal regression: extreme ranks beside the big-M program, fits, repairs, explanations and questions.
#include <rankwise/detail/core/ranking.hpp>
#include <rankwise/io/text_table.hpp>
#include <rankwise/rankwise.hpp>

#include "harness.hpp"
#include "oracles/plain_ranks.hpp"
#include "oracles/random_problems.hpp"
#include "problems.hpp"

namespace rankwise::bench::regression {

void time_extreme_ranks(const std::string& name, const AdditiveProblem& problem) {
  ExtremeRanks found;
  const Timing timing = measure(
      [&](int threads) { found = extreme_ranks(CompatibleSet{problem}, {.control = {.threads = threads}}); });
  Index others = 0;
  const double baseline = cpu_seconds([&] {
    others = 0;
    for (Index a = 0; a < problem.alternatives(); ++a) {
      others += oracle::extreme_rank_by_mip(problem, a, true, 2) != found.best[a] ? 1 : 0;
      others += oracle::extreme_rank_by_mip(problem, a, false, 2) != found.worst[a] ? 1 : 0;
    }
  });
  report("extreme ranks " + name, timing, baseline,
         detail::concat("the baseline's fixed margin or its 2 s cap changes ", others));
}

void run_extreme_ranks(const Settings& settings) {
  time_extreme_ranks("10 x 5", oracle::random_problem(settings.seed, 10, 5, Linear{}, 3));
  time_extreme_ranks("50 x 5", oracle::random_problem(settings.seed, 50, 5, Linear{}, 10));
  time_extreme_ranks("50 x 8", oracle::random_problem(settings.seed, 50, 8, Linear{}, 20));
  time_extreme_ranks("50 x 5, 2 segments",
                     oracle::random_problem(settings.seed, 50, 5, PiecewiseLinear{2}, 20));
  time_extreme_ranks("50 x 5, general", oracle::random_problem(settings.seed, 50, 5, General{}, 10));
}

/// A complete ranking by a convex function, with noise.
AdditiveProblem noisy_ranking(std::uint64_t seed, Index alternatives) {
  RandomStream random{seed};
  const Table table = oracle::random_table(random, alternatives, 6);
  Vector values = table.values().rowwise().squaredNorm();
  for (double& value : values) value += 0.1 * random.normal();
  const List<Index> order = detail::descending_order(values);
  Statements said;
  for (Index k = 1; k < order.count(); ++k)
    said.prefer(table.alternatives()[order[k - 1]], table.alternatives()[order[k]]);
  return {table, PiecewiseLinear{4}, said};
}

void run_regression(const Settings& settings) {
  const std::string piecewise = "model = 'piecewise'\nsegments = 4";
  for (const Index n : {15, 500, 5000}) {
    const AdditiveProblem problem = noisy_ranking(settings.seed, n);
    time_alone(detail::concat("UTASTAR, ", n, " reference alternatives"),
               [&] { static_cast<void>(fit(problem, {.delta = 1e-4})); });
    if (n > 500) continue;
    const std::string file = write_problem(settings, problem, piecewise);
    const std::string function = settings.path("function.json");
    report("  rankwise fit",
           measure_command(settings, {"fit", file, "--delta=1e-4", "--json", "--save", function}));
    report("  rankwise fit --report",
           measure_command(settings, {"fit", file, "--delta=1e-4", "--report", settings.path("page.html")}));
    report("  rankwise apply", measure_command(settings, {"apply", function, settings.path("table.csv")}));
    Repairs found;
    const Timing timing = measure([&](int) { found = find_repairs(problem); }, false);
    report(detail::concat("repairs, ", n - 1, " noisy comparisons"), timing, {},
           detail::concat("drops ", found.repairs[0].statements.count(),
                          found.repairs[0].smallest ? ", proved" : ", not proved"));
  }
  for (const Index n : {15, 100, 1000}) {
    const CompatibleSet set{oracle::random_problem(settings.seed, n, 6, PiecewiseLinear{4}, 10)};
    const RobustRelations robust = robust_relations(set);
    report(detail::concat("ranges and regret ", n, " x 6, 4 segments"), measure([&](int threads) {
             static_cast<void>(value_ranges(set, robust, {{.threads = threads}}));
           }));
    time_alone("  representative function", [&] { static_cast<void>(representative(set.problem())); });
    time_alone("  discriminating function", [&] { static_cast<void>(discriminating_function(set, robust)); });
    const std::string file = write_problem(settings, set.problem(), piecewise);
    time_alone("  explain", [&] { static_cast<void>(explain(set, "a1", "a2")); });
    report("  rankwise explain", measure_command(settings, {"explain", file, "a1", "a2"}));
    report("  rankwise explain --report",
           measure_command(settings, {"explain", file, "a1", "a2", "--report", settings.path("page.html")}));
    const std::string asked = "a1 - a2 >= a3 - a4";
    time_alone("  check",
               [&] { static_cast<void>(check(set, parse_statement(asked, set.problem().table()))); });
    report("  rankwise check", measure_command(settings, {"check", file, asked}));
  }
}

/// True comparisons, and the reverse of two of them.
void run_conflicts(const Settings& settings) {
  for (const Index n : {15, 100, 1000}) {
    const AdditiveProblem consistent = oracle::random_problem(settings.seed, n, 6, Linear{}, n / 2);
    Statements said = consistent.statements();
    for (const Index k : {0, 1}) {
      const std::string& text = consistent.statements()[k].text;
      const std::size_t sign = text.find(" > ");
      said.prefer(text.substr(sign + 3), text.substr(0, sign));
    }
    const AdditiveProblem problem{consistent.table(), Linear{}, said};
    time_alone(detail::concat("conflict among ", said.count(), " comparisons"),
               [&] { static_cast<void>(find_conflict(problem)); });
    time_alone("  repairs", [&] { static_cast<void>(find_repairs(problem)); });
    report("  rankwise analyze",
           measure_command(settings, {"analyze", write_problem(settings, problem)}, {.status = 3}));
  }
}

/// The questions until a winner is necessary. choose(session) gives each.
template <class Choose>
Index questions_to_winner(std::uint64_t seed, const Choose& choose) {
  RandomStream random{seed};
  const Table table = oracle::random_table(random, 20, 6);
  elicit::SimulatedDecisionMaker person{ranks_of(table.values() * oracle::random_simplex_point(random, 6))};
  elicit::Session session{AdditiveLearner{{table, Linear{}}, {.seed = seed}}};
  while (session.leaders(1).empty()) {
    const elicit::Question question = choose(session, random);
    if (!session.tell(question, person(question))) throw Error{"a true answer was refused"};
  }
  return session.history().count();
}

void run_questions(const Settings& settings) {
  constexpr int people = 300;
  Index informed = 0;
  Index at_random = 0;
  Timing timing{cpu_seconds([&] {
    informed = 0;
    for (std::uint64_t k = 0; k < people; ++k)
      informed += questions_to_winner(
          settings.seed + k, [](auto& session, RandomStream&) { return session.next_question().value(); });
  })};
  for (std::uint64_t k = 0; k < people; ++k) {
    at_random += questions_to_winner(settings.seed + k, [](auto& session, RandomStream& random) {
      List<elicit::Question> open = session.open();
      random.shuffle(open);
      return *std::ranges::find_if(open, [&](elicit::Question pair) {
        return !session.necessary(pair.first, pair.second) && !session.necessary(pair.second, pair.first);
      });
    });
  }
  timing.seconds /= people;
  report("an interview, 20 x 6", timing, {},
         detail::concat(io::fixed(detail::share(informed, people), 1), " questions to the winner against ",
                        io::fixed(detail::share(at_random, people), 1),
                        " at random: ", io::percent(detail::share(informed, at_random))));
  for (const Index n : {20, 200, 2000}) {
    const CompatibleSet set{oracle::random_problem(settings.seed, n, 6, Linear{}, 3)};
    report(detail::concat("next question among ", n),
           measure([&](int) { static_cast<void>(next_question(set)); }, false),
           cpu_seconds([&] { static_cast<void>(smaa(set)); }), "beside one default SMAA run");
    const std::string file = write_problem(settings, set.problem());
    report(
        "  rankwise ask, three answers",
        measure_command(settings, {"ask", file}, {.input = "1\n2\n1\nq\n", .made = file + ".answers.json"}));
    std::filesystem::remove(file + ".answers.json");
  }
}

const Suite extreme_ranks_suite{"extreme_ranks", run_extreme_ranks};
const Suite regression_suite{"regression", run_regression};
const Suite conflicts_suite{"conflicts", run_conflicts};
const Suite questions_suite{"questions", run_questions};

}  // namespace rankwise::bench::regression
