// Interviews of simulated people who err: how often the winner is right, after how many questions, whether
// its odds are calibrated, and the time to choose a question. INTERVIEW_PEOPLE sets how many there are in
// each row.
#include <array>
#include <cstdlib>
#include <ctime>
#include <rankwise/additive/interviewer.hpp>
#include <rankwise/additive/smaa.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/models/linear.hpp>

#include "harness.hpp"
#include "oracles/interviewee.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::interview_suite {

struct People {
  const char* name;
  double slip_rate = 0;
  double sharpness = infinity;
  bool tradeoffs = false;
};

/// The leader when its probability first reaches a level, or else when the interview ends.
struct Claims {
  double level = 0;
  double claimed = 0;
  double right = 0;
};

void interview(const Settings& settings, const People& people, Index count) {
  std::array<Claims, 3> claims{{{0.6}, {0.8}, {0.95}}};
  Index questions = 0;
  const std::clock_t start = std::clock();
  for (Index i = 0; i < count; ++i) {
    RandomStream random{settings.seed, static_cast<std::uint64_t>(i)};
    const AdditiveProblem problem{oracle::random_table(random, 20, 6), Linear{}};
    oracle::Interviewee person{problem, random, people.slip_rate, people.sharpness};
    AdditiveInterviewer interviewer{problem, {.tradeoffs = people.tradeoffs, .seed = random.bits()}};
    auto next = claims.begin();
    for (List<elicit::Step> steps; next != claims.end();) {
      const elicit::Standing standing = interviewer.after(steps);
      const double odds = standing.odds[standing.leader()];
      for (; next != claims.end() && (odds >= next->level || standing.done()); ++next) {
        next->claimed += odds;
        next->right += standing.leader() == person.ranking()[0] ? 1 : 0;
      }
      if (!standing.question) break;
      steps.push_back(person.answer(*standing.question));
      ++questions;
    }
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const auto of_all = [&](double sum) { return io::percent(sum / static_cast<double>(count)); };
  Labels pairs;
  for (const Claims& at : claims) pairs.push_back(io::concat(of_all(at.right), " of ", of_all(at.claimed)));
  report(io::concat(count, " people, 20 x 6, ", people.name, people.tradeoffs ? ", trade-offs" : ""),
         {seconds / static_cast<double>(questions + count)}, {},
         io::concat(io::fixed(detail::share(questions, count), 1),
                    " questions; right of claimed: ", io::join(pairs, ", ")));
}

void time_choice(const Settings& settings, Index rows, bool tradeoffs) {
  constexpr Index answers = 4;
  RandomStream random{settings.seed};
  const AdditiveProblem problem{oracle::random_table(random, rows, 6), Linear{}};
  oracle::Interviewee person{problem, random};
  AdditiveInterviewer interviewer{problem, {.confidence = 0.99, .tradeoffs = tradeoffs}};
  List<elicit::Step> steps;
  while (steps.count() < answers) {
    const auto question = interviewer.after(steps).question;
    if (!question) break;
    steps.push_back(person.answer(*question));
  }
  const CompatibleSet set{interviewer.problem_after(steps)};
  report(io::concat("next ", tradeoffs ? "trade-off" : "pair", " among ", rows, " x 6, against SMAA"),
         {cpu_seconds([&] { static_cast<void>(interviewer.after(steps)); })},
         cpu_seconds([&] { static_cast<void>(smaa(set)); }));
}

void run(const Settings& settings) {
  constexpr double blunt = 30;
  const char* const wanted = std::getenv("INTERVIEW_PEOPLE");
  const Index count = wanted != nullptr ? std::max(1L, std::strtol(wanted, nullptr, 10)) : 20;
  for (const bool tradeoffs : {false, true}) time_choice(settings, 1000, tradeoffs);
  for (const People& people :
       {People{"one slip in ten", 0.1}, People{"no slip"}, People{"one slip in ten", 0.1, infinity, true},
        People{"no slip", 0, infinity, true}, People{"logit noise", 0, blunt},
        People{"slips and logit noise", 0.1, blunt}})
    interview(settings, people, count);
}

const Suite suite{"interview", run};

}  // namespace rankwise::bench::interview_suite
