// Ordinal regression: extreme ranks beside the big-M program, fits, repairs, explanations and questions.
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
    report(detail::concat("UTASTAR, ", n, " reference alternatives"),
           measure([&](int) { fit(problem, {.delta = 1e-4}); }, false));
    if (n > 500) continue;
    report(detail::concat("rankwise fit, ", n),
           measure_command(settings,
                           {"fit", write_problem(settings, problem, piecewise), "--delta=1e-4", "--json"}));
    Repairs found;
    const Timing timing = measure([&](int) { found = find_repairs(problem); }, false);
    report(detail::concat("repairs, ", n - 1, " noisy comparisons"), timing, {},
           detail::concat("drops ", found.repairs[0].statements.count(),
                          found.repairs[0].smallest ? ", proved" : ", not proved"));
  }
  for (const Index n : {15, 100, 1000}) {
    const CompatibleSet set{oracle::random_problem(settings.seed, n, 6, PiecewiseLinear{4}, 10)};
    const RobustRelations robust = robust_relations(set);
    report(detail::concat("ranges and regret ", n, " x 6, 4 segments"),
           measure([&](int threads) { value_ranges(set, robust, {{.threads = threads}}); }));
    report(detail::concat("discriminating function ", n, " x 6"),
           measure([&](int) { discriminating_function(set, robust); }, false));
    report(detail::concat("explain ", n, " x 6"), measure([&](int) { explain(set, "a1", "a2"); }, false));
    report(detail::concat("rankwise explain ", n, " x 6"),
           measure_command(settings,
                           {"explain", write_problem(settings, set.problem(), piecewise), "a1", "a2"}));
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
    report(detail::concat("next question among ", n), measure([&](int) { next_question(set); }, false),
           cpu_seconds([&] { smaa(set); }), "beside one default SMAA run");
  }
}

const Suite extreme_ranks_suite{"extreme_ranks", run_extreme_ranks};
const Suite regression_suite{"regression", run_regression};
const Suite questions_suite{"questions", run_questions};

}  // namespace rankwise::bench::regression
