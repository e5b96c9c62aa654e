#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/choice_model.hpp"
#include "rankwise/detail/additive/choice_sampler.hpp"
#include "rankwise/detail/additive/choice_summary.hpp"
#include "rankwise/detail/additive/posterior.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

inline void require_model_for_choices(const AdditiveProblem& problem) {
  if (!problem.rank_rows().empty()) {
    refuse(problem.statements().describe(problem.rank_rows()[0].statement),
           ": a rank requirement cannot be combined with choices; state comparisons in its place");
  }
  for (Index i = 0; i < problem.statements().count(); ++i) {
    if (!problem.statements()[i].is_evidence()) continue;
    refuse(
        problem.statements().describe(i),
        ": a statement or answer that may err cannot be combined with choices; mark it certain, or add it to "
        "them as a task");
  }
  const FeatureMap<>& map = problem.feature_map();
  if (map.extras().labels() !=
      (problem.model_name() == Choquet::name ? Choquet::extras(problem.table()) : Labels{}))
    refuse("a model with extra variables, such as class thresholds, cannot be learned from choices");
}

inline List<Index> currencies_named(const AdditiveProblem& problem, const Labels& names) {
  List<Index> found;
  for (const std::string& name : names) {
    found.push_back(problem.table().criterion_names().index_of(name));
    if (choice_summary::score_of_a_unit(problem.feature_map().scales()[found.back()]) == 0)
      refuse("no rate can be paid in ", quote(name), ", which is constant or not monotone");
  }
  return found;
}

/// The weights, and the values of a few alternatives, which show how far the shapes have settled.
inline RowMatrix watched_for_choices(const RowMatrix& weight_map, const RowMatrix& of_table) {
  constexpr Index few = 8;
  const Index values = std::min(of_table.rows(), few);
  RowMatrix watched(weight_map.rows() + values, weight_map.cols());
  watched.topRows(weight_map.rows()) = weight_map;
  watched.bottomRows(values) = of_table.topRows(values);
  return watched;
}

inline void describe_population(const AdditiveProblem& problem, const ChoiceSpace& space,
                                const List<Vector>& draws, const List<Index>& paid_in, ChoiceModel& model) {
  using namespace choice_summary;
  constexpr Index draws_of_mixture = 10'000;
  const RowMatrix& weight_map = space.weight_map();
  const Matrix typical = weights_in(weight_map, draws.count(), [&](Index s) { return draws[s].data(); });
  const Index count = model.draws->people * ceil_div(draws_of_mixture, model.draws->people);
  const Matrix mixture = weights_in(weight_map, count, [&](Index s) {
    const auto [draw, person] = model.draws->of_mixture(s, count);
    return model.draws->coefficients(draw, person).data();
  });
  for (Index j = 0; j < typical.cols(); ++j) {
    model.weights.push_back(by_mean(typical.col(j)));
    model.weights_among_people.push_back(middle(mixture.col(j), held_among_people));
  }
  Vector sharpness(draws.count());
  Vector random_picks(draws.count());
  for (Index s = 0; s < draws.count(); ++s) {
    sharpness[s] = space.sharpness_of(draws[s]);
    random_picks[s] = draws[s][weight_map.cols()];
  }
  model.sharpness = by_median(sharpness);
  model.random_picks = by_mean(random_picks);
  const FeatureMap<>& map = problem.feature_map();
  model.trade_offs =
      trade_offs(map, paid_in.empty() ? currencies(map, model.weights) : paid_in, typical, mixture);
}

inline const ChoiceDraws& draws_of(const ChoiceModel& model) {
  if (!model.draws) refuse("the choice model holds no draws; get one from learn_choices()");
  return *model.draws;
}

/// The mean over the posterior, for one person or else for the mixture of all.
inline Vector pick_probabilities(const ChoiceDraws& draws, const RowMatrix& options,
                                 std::optional<Index> person) {
  constexpr Index enough_draws = 2'000;
  const Index count = person ? std::min(draws.draws.count(), enough_draws)
                             : draws.people * ceil_div(enough_draws, draws.people);
  Vector sum = Vector::Zero(options.rows());
  Vector odds(options.rows());
  for (Index s = 0; s < count; ++s) {
    const auto [draw, anybody] = draws.of_mixture(s, count);
    const auto coefficients = draws.coefficients(draw, person.value_or(anybody));
    for (Index k = 0; k < odds.size(); ++k) odds[k] = options.row(k).dot(coefficients);
    const double greatest = odds.maxCoeff();
    for (Index k = 0; k < odds.size(); ++k) odds[k] = std::exp(odds[k] - greatest);
    const double random = draws.random_picks(draw);
    const double scale = (1 - random) / odds.sum();
    for (Index k = 0; k < odds.size(); ++k) sum[k] += scale * odds[k] + random * share(1, odds.size());
  }
  return sum / static_cast<double>(count);
}

inline std::optional<Index> person_to_predict(const ChoiceDraws& draws, const rankwise::Choices& tasks,
                                              Index task) {
  const std::string& name = tasks.tasks[task].person;
  if (name.empty()) return std::nullopt;
  const std::optional<Index> person = draws.named_people.find(name);
  if (!person) {
    refuse(place_of_task(tasks, task), ": unknown person ", quote(name),
           ", who made none of the choices that were learned from; leave the person empty to predict for "
           "anybody");
  }
  return person;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE ChoiceModel learn_choices(const CompatibleSet& set, const Choices& choices,
                                          const ChoiceOptions& options) {
  SmaaOptions{.precision = options.precision}.validate();
  Watch watch{options.control};
  const AdditiveProblem& problem = set.problem();
  const Table& table = problem.table();
  detail::require_model_for_choices(problem);
  if (choices.tasks.empty()) detail::refuse("there are no choices to learn from");
  const List<Index> paid_in = detail::currencies_named(problem, options.paid_in);
  const Prior prior = detail::prior_for(problem, options.prior);
  if (prior == Prior::given) detail::refuse("choices take the prior 'weights' or 'uniform'");

  const detail::ChoiceSpace space{set, prior};
  detail::ChoiceDraws draws{{problem, space.lift()}, detail::people_of(choices), set.identity()};
  const detail::ChoiceData data{choices, draws.named_people, draws.features};
  limits::require(data.people() * std::max(table.rows(), space.size()), limits::values_of_people,
                  "values (people times alternatives or parameters)");
  detail::ChoiceSample sample =
      detail::ChoiceSampler{space, data,
                            detail::watched_for_choices(space.weight_map(), draws.features.of_table()),
                            options.precision, options.seed}
          .run(watch);
  draws.people = data.people();
  draws.draws = std::move(sample.people);

  ChoiceModel model{.criteria = table.criterion_names().labels(),
                    .tasks = choices.tasks.count(),
                    .prior = prior,
                    .seed = options.seed,
                    .effective_samples = sample.effective_samples,
                    .stopped = sample.stopped,
                    .draws = std::make_shared<const detail::ChoiceDraws>(std::move(draws))};
  for (Index person = 0; person < data.people(); ++person) {
    model.people.push_back(detail::choice_summary::chooser(*model.draws, person, space.weight_map(), table));
    model.people.back().tasks = data.first_task[person + 1] - data.first_task[person];
  }
  detail::describe_population(problem, space, sample.typical, paid_in, model);
  return model;
}

RANKWISE_INLINE Smaa smaa(const CompatibleSet& set, const ChoiceModel& model, const SmaaOptions& options) {
  constexpr Index batches = 256;  // The tally takes draw s for one of chain s % 256.
  constexpr Index most_numbers = 8'000'000;
  const detail::ChoiceDraws& draws = detail::draws_of(model);
  options.validate();
  if (draws.set_identity != set.identity()) detail::refuse("the choice model was learned on another set");
  if (options.parameter_draws.size() > 0)
    detail::refuse("a choice model brings its own draws of the parameters");
  const AdditiveProblem& problem = set.problem();
  const Index affordable = std::max(most_numbers / problem.parameters(), batches);
  const double for_precision = std::min(3 * std::pow(options.precision, -2), static_cast<double>(affordable));
  Index count = options.samples.value_or(batches * detail::ceil_div(std::lround(for_precision), batches));
  if (problem.table().joint_draws() > 0) count = problem.table().joint_draws();
  limits::require(count, limits::matrix_cells / problem.parameters(), "samples of a choice model");

  // Each of the tally's chains gets one stretch of ours, so that it sees their autocorrelation.
  SmaaOptions given = options;
  given.prior.reset();
  given.parameter_draws.resize(count, problem.parameters());
  Index next = 0;
  for (Index batch = 0; batch < batches; ++batch) {
    for (Index row = batch; row < count; row += batches) {
      const auto [draw, person] = draws.of_mixture(next++, count);
      given.parameter_draws.row(row) = draws.features.lift().parameters_at(draws.function(draw, person));
    }
  }
  Smaa odds = smaa(set, given);
  odds.prior = model.prior;
  if (model.stopped != Stopped::no && odds.dimension > 0) {
    // Until the chains have settled, all people err together.
    constexpr double settled = 50;
    const double apart = model.effective_samples < settled ? 1 : static_cast<double>(draws.people);
    odds.effective_samples = std::min(odds.effective_samples, model.effective_samples * apart);
    odds.max_error = std::max(odds.max_error, 1 / std::sqrt(std::max(odds.effective_samples, 1.0)));
  }
  if (odds.stopped == Stopped::no && model.stopped != Stopped::work_limit) odds.stopped = model.stopped;
  if (odds.stopped == Stopped::no && !options.samples && odds.max_error > options.precision)
    odds.stopped = Stopped::work_limit;
  return odds;
}

RANKWISE_INLINE Prediction predict(const ChoiceModel& model, const Choices& tasks) {
  const detail::ChoiceDraws& draws = detail::draws_of(model);
  Prediction found{.probabilities = {}, .stopped = model.stopped};
  Index known = 0;
  double hits = 0;
  double loss = 0;
  for (Index task = 0; task < tasks.tasks.count(); ++task) {
    const Vector& odds = found.probabilities.emplace_back(detail::pick_probabilities(
        draws, draws.features.of_task(tasks, task), detail::person_to_predict(draws, tasks, task)));
    const std::optional<Index> chosen = tasks.tasks[task].chosen;
    if (!chosen) continue;
    const double best = odds.maxCoeff() - detail::tolerance::tie;
    ++known;
    hits += odds[*chosen] >= best ? detail::share(1, (odds.array() >= best).count()) : 0;
    loss -= std::log(odds[*chosen]);
  }
  if (known == 0) return found;
  found.hit_rate = hits / static_cast<double>(known);
  found.log_loss = loss / static_cast<double>(known);
  return found;
}

}  // namespace rankwise
