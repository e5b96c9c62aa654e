// Choice models from one person and from many, and fits to many votes.
#include <algorithm>
#include <cmath>
#include <rankwise/additive/choice_model.hpp>
#include <rankwise/additive/uta.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/models/piecewise_linear.hpp>
#include <string>

#include "harness.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::choices {

/// Picks among three of the table's rows, by a logit with log-normal coefficients.
Choices simulated(RandomStream& random, const AdditiveProblem& problem, Index people, Index tasks_each) {
  Choices said;
  for (Index person = 0; person < people; ++person) {
    Vector coefficients(problem.parameters());
    for (double& each : coefficients)
      each = 20 * std::exp(0.5 * random.normal()) / static_cast<double>(coefficients.size());
    for (Index k = 0; k < tasks_each; ++k) {
      ChoiceTask& task = said.tasks.emplace_back(ChoiceTask{{}, 0, std::to_string(person)});
      double best = -infinity;
      for (Index option = 0; option < 3; ++option) {
        const Index a = random.below(problem.alternatives());
        const double value = problem.features().row(a).dot(coefficients) - std::log(random.exponential());
        task.options.push_back({problem.table().alternatives()[a], {}});
        if (value > best) task.chosen = option;
        best = std::max(best, value);
      }
    }
  }
  return said;
}

void time_learning(RandomStream& random, const AdditiveProblem& problem, Index people, Index tasks_each) {
  const CompatibleSet set{problem};
  const Choices said = simulated(random, problem, people, tasks_each);
  double effective_samples = 0;
  const Timing timing = measure([&](int threads) {
    effective_samples = learn_choices(set, said, {.control = {.threads = threads}}).effective_samples;
  });
  report(io::concat("choices, ", people, " x ", tasks_each, ", ", problem.model_name()), timing, {},
         io::concat(io::fixed(effective_samples, 0), " effective samples"));
}

void run_choices(const Settings& settings) {
  RandomStream random{settings.seed};
  const Table table = oracle::random_table(random, 200, 6);
  time_learning(random, {table, Linear{}}, 1, 300);
  time_learning(random, {table, Linear{}}, 30, 12);
  time_learning(random, {table, Linear{}}, 300, 12);
  time_learning(random, {table, PiecewiseLinear{3}}, 1, 3000);
  for (const Index count : {1'000, 10'000}) {
    Statements votes;
    for (const ChoiceTask& task : simulated(random, {table, Linear{}}, 1, count).tasks) {
      const std::string& chosen = task.options[*task.chosen].name;
      const std::string& other = task.options[(*task.chosen + 1) % 3].name;
      if (chosen != other) votes.prefer(chosen, other);
    }
    const AdditiveProblem problem{table, PiecewiseLinear{4}, votes};
    time_alone(io::concat("fit, ", count, " votes"), [&] { static_cast<void>(fit(problem)); });
  }
}

const Suite choices_suite{"choices", run_choices};

}  // namespace rankwise::bench::choices
