#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/interviewer.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/additive/withdrawal.hpp"
#include "rankwise/core/error_model.hpp"
#include "rankwise/detail/additive/answer_judge.hpp"
#include "rankwise/detail/additive/interview_goal.hpp"
#include "rankwise/detail/additive/interview_information.hpp"
#include "rankwise/detail/additive/interview_tradeoffs.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// The work of one AdditiveInterviewer::after(). Its arguments must outlive it.
class InterviewTurn {
 public:
  InterviewTurn(const CompatibleSet& set, const List<elicit::Step>& steps, const InterviewerOptions& options,
                Watch& watch)
      : set_{set},
        problem_{set.problem()},
        steps_{steps},
        options_{options},
        watch_{watch},
        seed_{options.seed + static_cast<std::uint64_t>(steps.count())},
        top_{std::min(options.top, problem_.alternatives())} {}

  elicit::Standing run() {
    draw();
    find_kinds();
    const InterviewGoal goal{draws_.values, kind_, top_, watch_};
    describe(goal);
    if (standing_.settled) {
      if (goal.probability() == 1) test_certainty();
    } else if (problem_.table().has_distributions()) {
      // Answers speak of expected values. Once those give a clear result, the rest is doubt in the cells.
      constexpr double share_of_doubt_left = 0.2;
      take_expected_values();
      const InterviewGoal on_average{draws_.values, kind_, top_, watch_};
      if (is_cut_short_ || 1 - on_average.probability() > share_of_doubt_left * (1 - options_.confidence))
        choose(on_average);
    } else {
      choose(goal);
    }
    standing_.stopped = watch_.stopped() != Stopped::no ? watch_.stopped() : draws_.stopped;
    return std::move(standing_);
  }

 private:
  using Column = AnswerInformation::Column;

  static constexpr Index questions_for_each_place = 60;
  /// Beyond this, a person would rather recall the answer than judge anew.
  static constexpr Index most_repeats = 5;
  /// All the pairs among this many rows are scored.
  static constexpr Index rows_to_pair = 32;
  static constexpr double least_bits = 1e-4;

  void draw() {
    constexpr double share_of_time = 0.7;
    constexpr Index fewest_to_trust = 256;
    constexpr double effort_while_someone_waits = 0.06;
    draws_ = smaa_draws(set_, {.samples = options_.samples,
                               .seed = seed_,
                               .prior = options_.prior,
                               .errors = options_.errors,
                               .control = watch_.remaining(share_of_time),
                               .warm_up_effort = effort_while_someone_waits});
    is_cut_short_ = draws_.values.rows() < std::min(options_.samples, fewest_to_trust);
    has_odds_ = draws_.values.rows() > 0;
    if (!has_odds_) {
      draws_.parameters = set_.interior().transpose();
      draws_.values = (problem_.feature_rows() * set_.interior()).transpose();
    }
    if (draws_.sharpness.size() != draws_.values.rows()) draw_errors_from_prior();
  }

  /// Before the first answer, nothing is known of how the person errs.
  void draw_errors_from_prior() {
    const ErrorModel& model = options_.errors;
    RandomStream random{seed_, stream_of_errors};
    draws_.sharpness.resize(draws_.values.rows());
    draws_.slip_rates.setConstant(draws_.values.rows(), model.mean_slip_rate);
    const double ratio = model.most_sharpness / model.least_sharpness;
    const double tilt = std::max(model.sharpness_tilt, rounding_tolerance);
    for (double& sharpness : draws_.sharpness) {
      const double power = std::lerp(1.0, std::pow(ratio, tilt), random.uniform());
      sharpness = model.least_sharpness * std::pow(power, 1 / tilt);
    }
  }

  bool is_redrawn(Index a) const {
    for (Index j = 0; j < problem_.table().columns(); ++j) {
      const UncertainValue* cell = problem_.table().uncertain(a, j);
      if (cell != nullptr && cell->is_redrawn()) return true;
    }
    return false;
  }

  /// Rows are of one kind if they always tie, or if the latest answer on them found them equal. No question
  /// could tell which of those is the better.
  void find_kinds() {
    kind_ = indices(problem_.alternatives());
    const auto merge = [&](Index a, Index b) {
      std::ranges::replace(kind_, Index{kind_[a]}, Index{kind_[b]});
    };
    for (Index a = 0; a < kind_.count(); ++a) {
      const Index twin = set_.tie_leader(a);
      if (twin != a && !is_redrawn(a) && !is_redrawn(twin)) merge(a, twin);
    }
    for (auto step = steps_.begin(); step != steps_.end(); ++step) {
      if (!step->compares_rows() || step->answer != elicit::Answer::indifferent) continue;
      const auto overrules = [&](const elicit::Step& later) {
        return later.answer && later.answer != step->answer && later.asks_the_same_as(*step);
      };
      if (std::none_of(step, steps_.end(), overrules)) merge(step->question.first, step->question.second);
    }
  }

  void take_expected_values() {
    for (Index a = 0; a < problem_.alternatives(); ++a) {
      if (is_redrawn(a))
        draws_.values.col(a) = draws_.parameters * Vector{problem_.features().row(a).transpose()};
    }
  }

  void describe(const InterviewGoal& goal) {
    standing_.ranking = goal.ranking();
    for (Index place = 0; place < top_ && !is_cut_short_; ++place) {
      if (goal.probability_up_to(place) >= options_.confidence) standing_.probable_places = place + 1;
    }
    standing_.settled = standing_.probable_places == top_;
    if (!standing_.settled) standing_.contenders = goal.holders_of(standing_.probable_places);
    for (Index a = 0; a < kind_.count(); ++a) {
      if (kind_[a] == kind_[goal.ranking().back()] && std::ranges::count(goal.ranking(), a) == 0)
        standing_.tied.push_back(a);
    }
    if (!has_odds_) return;
    standing_.confidence = goal.probability();
    Vector best = draws_.values.col(0);
    for (Index a = 1; a < kind_.count(); ++a) best = best.cwiseMax(draws_.values.col(a));
    for (Index a = 0; a < kind_.count(); ++a)
      standing_.odds.push_back(share((draws_.values.col(a).array() == best.array()).count(), best.size()));
    for (Index i = 0; i < steps_.count(); ++i) {
      if (is_doubted(steps_[i])) standing_.doubted.push_back(i);
    }
  }

  /// The coefficients of the first side's lead.
  Vector lead_in(const elicit::Step& step) const {
    if (!step.made_up) return problem_.difference(step.question.first, step.question.second);
    return problem_.feature_map()(step.made_up->first) - problem_.feature_map()(step.made_up->second);
  }

  bool is_doubted(const elicit::Step& step) const {
    if (!step.answer || step.answer == elicit::Answer::indifferent) return false;
    const Vector lead = draws_.parameters * lead_in(step);
    const double sign = step.answer == elicit::Answer::first ? 1 : -1;
    return 2 * (sign * lead.array() < 0).count() > lead.size();
  }

  /// The set holds only the statements that cannot err, so what is necessary in it needs no answer.
  void test_certainty() {
    AnswerJudge judge{set_};
    const List<Index>& ranking = standing_.ranking;
    for (Index a = 0; a < problem_.alternatives(); ++a) {
      const Index place = std::ranges::find(ranking, a) - ranking.begin();
      if (place == 0) continue;
      if (!watch_.keep_going("checking the leaders", share(a, problem_.alternatives()))) return;
      if (judge.can_turn_out(a, Sense::strict, ranking[place - 1])) return;
    }
    const Withdrawals tested = test_withdrawals(set_, ranking, {.control = watch_.remaining()});
    standing_.hangs_on = tested.hangs_on;
    standing_.settled = tested.hangs_on.empty();
    standing_.certain = standing_.settled && tested.stopped == Stopped::no;
  }

  void choose(const InterviewGoal& goal) {
    if (steps_.count() >= options_.most_questions.value_or(questions_for_each_place * top_)) return;
    AnswerInformation information{draws_, goal.outcomes()};
    most_bits_ = is_cut_short_ || watch_.stopped() != Stopped::no ? -1 : least_bits;
    options_.tradeoffs ? score_tradeoffs(information) : score_pairs(goal, information);
    standing_.shared_cells_matter = !problem_.is_separable();
    standing_.is_check = standing_.question && times_asked(*standing_.question) > 0;
  }

  Index times_asked(const elicit::Step& question) const {
    return std::ranges::count_if(steps_,
                                 [&](const elicit::Step& step) { return step.asks_the_same_as(question); });
  }

  bool may_ask(const elicit::Step& question) const {
    const auto closes_it = [&](const elicit::Step& step) {
      return (step.is_skip() || step.answer == elicit::Answer::indifferent) &&
             step.asks_the_same_as(question);
    };
    return times_asked(question) < most_repeats && std::ranges::none_of(steps_, closes_it);
  }

  void offer(const elicit::Step& question, double bits) {
    if (bits <= most_bits_ || !may_ask(question)) return;
    most_bits_ = bits;
    standing_.question = question;
  }

  /// Those that vie for the open places, and then the best of the others, in the table's order.
  List<Index> rows_worth_pairing(const InterviewGoal& goal) const {
    List<Index> rows;
    const auto add = [&](Index a) {
      if (rows.count() < rows_to_pair && std::ranges::count(rows, a) == 0) rows.push_back(a);
    };
    // The places that add most to the doubt come first.
    Vector doubt(top_);
    for (Index place = 0; place < top_; ++place)
      doubt[place] = (place == 0 ? 1 : goal.probability_up_to(place - 1)) - goal.probability_up_to(place);
    for (const Index place : descending_order(doubt)) std::ranges::for_each(goal.holders_of(place), add);
    std::ranges::for_each(goal.by_mean(), add);
    std::ranges::sort(rows);
    return rows;
  }

  void score_pairs(const InterviewGoal& goal, AnswerInformation& information) {
    const List<Index> rows = rows_worth_pairing(goal);
    List<Column> values;
    for (const Index a : rows) values.push_back(information.column_of(draws_.values.col(a).data()));
    Column gap;
    for (Index i = 0; i < rows.count(); ++i) {
      for (Index k = i + 1; k < rows.count(); ++k) {
        if (kind_[rows[i]] == kind_[rows[k]]) continue;
        gap = values[i] - values[k];
        offer({{rows[i], rows[k]}, {}}, information.bits(gap));
      }
    }
  }

  /// Who skips a trade-off may not be able to weigh those two criteria at all, so others go first.
  double discount_for_skips(const elicit::MadeUpPair& pair) const {
    const auto skips_its_criteria = [&](const elicit::Step& step) {
      if (!step.made_up || !step.is_skip()) return false;
      for (Index j = 0; j < pair.first.count(); ++j) {
        if ((pair.first[j] == pair.second[j]) != (step.made_up->first[j] == step.made_up->second[j]))
          return false;
      }
      return true;
    };
    constexpr double for_each_skip = 0.25;
    return std::pow(for_each_skip, static_cast<double>(std::ranges::count_if(steps_, skips_its_criteria)));
  }

  void score_tradeoffs(AnswerInformation& information) {
    RandomStream random{seed_, stream_of_tradeoffs};
    List<Column> parameters;
    for (Index k = 0; k < problem_.parameters(); ++k)
      parameters.push_back(information.column_of(draws_.parameters.col(k).data()));
    Column gap(information.draws());
    for (elicit::MadeUpPair& pair : TradeoffMaker{problem_}.candidates(draws_.parameters, random)) {
      if (standing_.question && !watch_.keep_going("choosing a question", 1)) return;
      const double discount = discount_for_skips(pair);
      const elicit::Step question{{}, {}, std::move(pair)};
      const Vector lead = lead_in(question);
      gap.setZero();
      for (Index k = 0; k < lead.size(); ++k) {
        if (lead[k] != 0) gap += static_cast<float>(lead[k]) * parameters[k];
      }
      offer(question, discount * information.bits(gap));
    }
  }

  /// Beyond the streams that the sampler takes from the same seed.
  static constexpr std::uint64_t stream_of_errors = 1 << 20;
  static constexpr std::uint64_t stream_of_tradeoffs = stream_of_errors + 1;

  const CompatibleSet& set_;
  const AdditiveProblem& problem_;
  const List<elicit::Step>& steps_;
  const InterviewerOptions& options_;
  Watch& watch_;
  std::uint64_t seed_;
  Index top_;
  SmaaDraws draws_;
  bool has_odds_ = true;
  bool is_cut_short_ = false;
  List<Index> kind_;
  double most_bits_ = 0;
  elicit::Standing standing_;
};

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE AdditiveInterviewer::AdditiveInterviewer(const AdditiveProblem& problem,
                                                         InterviewerOptions options)
    : stated_{problem.allowing_for_errors()}, options_{std::move(options)} {
  if (options_.top < 1)
    detail::refuse("the number of places to settle must be at least 1, not ", options_.top);
  if (!(options_.confidence > 0 && options_.confidence < 1))
    detail::refuse("the confidence must be above 0 and below 1, such as 0.95, not ", options_.confidence);
  if (options_.most_questions.value_or(0) < 0)
    detail::refuse("the number of questions cannot be ", options_.most_questions.value_or(0));
  SmaaOptions{.samples = options_.samples, .prior = options_.prior, .errors = options_.errors}.validate();
  if (options_.tradeoffs) static_cast<void>(detail::TradeoffMaker{stated_.problem()});
  // A small doubt can only be told from a smaller one by enough draws that fall within it.
  constexpr double draws_in_doubt = 40;
  constexpr double most_draws = 1e6;
  const double needed = draws_in_doubt / (1 - options_.confidence);
  if (needed > most_draws) detail::refuse("the confidence can be at most ", 1 - draws_in_doubt / most_draws);
  options_.samples = std::max(options_.samples, static_cast<Index>(needed));
}

RANKWISE_INLINE AdditiveProblem AdditiveInterviewer::problem_after(const List<elicit::Step>& steps) const {
  Statements said = stated_.problem().statements();
  for (const elicit::Step& step : steps) {
    elicit::require_step(table(), step);
    if (!step.is_skip()) said.add(elicit::evidence_of(table(), step));
  }
  return stated_.problem().with(std::move(said));
}

RANKWISE_INLINE elicit::Standing AdditiveInterviewer::after(const List<elicit::Step>& steps) {
  Watch watch{options_.control};
  const CompatibleSet set = steps.empty() ? stated_ : CompatibleSet{problem_after(steps)};
  return detail::InterviewTurn{set, steps, options_, watch}.run();
}

}  // namespace rankwise
