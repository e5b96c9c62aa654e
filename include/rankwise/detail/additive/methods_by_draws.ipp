#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "rankwise/additive/methods.hpp"
#include "rankwise/additive/methods_by_draws.hpp"
#include "rankwise/detail/additive/both_controls.hpp"
#include "rankwise/detail/additive/classic_scores.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/ranking/rank_tally.hpp"

namespace rankwise::detail {

inline void refuse_what_draws_cannot_give(ClassicMethod method, const Statements& said, const Parts& parts) {
  const std::string model =
      method == ClassicMethod::promethee ? "PROMETHEE with uncertain cells" : quote(name_of(method));
  for (Index i = 0; i < said.count(); ++i) {
    if (std::ranges::all_of(said[i].claims,
                            [](const Claim& claim) { return std::holds_alternative<WeightRelation>(claim); }))
      continue;
    refuse(said.describe(i), ": ", model,
           " takes only statements on weights; leave it out, or use another model");
  }
  const bool is_all_exact = !parts.smaa && !parts.ranking && !parts.scores && !parts.methods;
  for (const auto& [is_wanted, name] :
       {std::pair{parts.robust && is_all_exact, "robust"},
        std::pair{parts.extreme_ranks.value_or(false), "extreme_ranks"}, std::pair{parts.ranges, "ranges"},
        std::pair{parts.discriminating, "discriminating"},
        std::pair{parts.show_representative, "representative"}}) {
    if (is_wanted)
      refuse(model, " gives odds alone, and so no part ", quote(name),
             "; leave that out, or use another model");
  }
}

/// The autocorrelation time of the weights, from the spread between the chains.
inline double inflation_of_weights(const SmaaDraws& draws) {
  if (draws.chains.empty()) return 1;
  const Matrix centred = draws.weights.rowwise() - draws.weights.colwise().mean();
  Matrix sums = Matrix::Zero(1 + std::ranges::max(draws.chains), centred.cols());
  for (Index s = 0; s < centred.rows(); ++s) sums.row(draws.chains[s]) += centred.row(s);
  return std::max(1.0, sums.squaredNorm() / (centred.squaredNorm() + tolerance::tie));
}

/// Counts a method's ranks over draws of the weights and cells. Its arguments must outlive it.
class MethodOdds {
 public:
  MethodOdds(const CompatibleSet& set, ClassicScores scores, const SmaaOptions& options, Watch& watch)
      : set_{set},
        table_{set.problem().table()},
        scores_{std::move(scores)},
        options_{options},
        watch_{watch} {
    for (const std::string& name : options.among) ranked_.push_back(table_.alternatives().index_of(name));
    if (ranked_.empty()) ranked_ = indices(table_.rows());
  }

  Smaa run() {
    constexpr double to_spare = 1.25;
    SmaaOptions drawing = options_;
    drawing.control = watch_.remaining(0.3);
    SmaaDraws draws = weight_draws(set_, drawing, to_spare);
    if (const double first = inflation_of_weights(draws); first > to_spare && !options_.samples)
      draws = weight_draws(set_, drawing, to_spare * first);
    Smaa odds = count(draws);
    odds.effective_samples = static_cast<double>(odds.samples) / inflation_of_weights(draws);
    odds.stopped = draws.stopped != Stopped::no ? draws.stopped : watch_.stopped();
    if (odds.samples == 0) return odds;
    constexpr double half_width_of_one_draw = 0.98;
    const bool is_exact = odds.dimension == 0 && !table_.has_distributions();
    odds.max_error = is_exact ? 0 : half_width_of_one_draw / std::sqrt(odds.effective_samples);
    odds.mean_parameters = draws.parameters.colwise().mean();
    odds.mean_weights = draws.weights.colwise().mean();
    add_confidence(odds);
    return odds;
  }

 private:
  Vector drawn_values(const Vector& theta, const Vector& weights, Index sample) {
    scores_.update(theta, redraw_cells(table_, random_, sample, cells_));
    const Vector all = scores_.values(weights);
    Vector values(ranked_.count());
    for (Index a = 0; a < values.size(); ++a) values[a] = all[ranked_[a]];
    return values;
  }

  double tie() const { return std::max(options_.indifference, tolerance::drift); }

  Smaa count(const SmaaDraws& draws) {
    constexpr Index chunk = 256;
    Labels names;
    for (const Index a : ranked_) names.push_back(table_.alternatives()[a]);
    if (options_.leaders) refuse("only an additive model can keep the odds of its leaders alone");
    RankTally tally{std::move(names), {options_.ranks, options_.pairwise, tie(), options_.simd}};
    Matrix winning_weights = Matrix::Zero(ranked_.count(), table_.columns());
    const Index total = draws.weights.rows();
    while (tally.draws() < total && watch_.keep_going("sampling", share(tally.draws(), total))) {
      Matrix values(std::min(chunk, total - tally.draws()), ranked_.count());
      for (Index k = 0; k < values.rows(); ++k) {
        const Index s = tally.draws() + k;
        values.row(k) = drawn_values(draws.parameters.row(s), draws.weights.row(s), s);
        const double best = values.row(k).maxCoeff();
        for (Index a = 0; a < values.cols(); ++a) {
          if (values(k, a) >= best - tie()) winning_weights.row(a) += draws.weights.row(s);
        }
      }
      tally.add(values, watch_.threads());
    }
    Smaa odds;
    odds.criteria = table_.criterion_names().labels();
    odds.mean_weights = Vector::Zero(table_.columns());
    odds.prior = draws.prior;
    odds.seed = options_.seed;
    odds.samples = tally.draws();
    odds.dimension = set_.dimension();
    std::tie(odds.rank_acceptability, odds.pairwise_winning) = std::move(tally).finish();
    for (Index a = 0; a < ranked_.count(); ++a) {
      const double wins = winning_weights.row(a).sum();
      odds.central_weights.push_back(wins > 0 ? std::optional<Vector>{winning_weights.row(a) / wins}
                                              : std::nullopt);
    }
    odds.confidence.resize(odds.central_weights.size());
    return odds;
  }

  /// The weights at which a row wins need not be convex here, so even certain cells are tried.
  void add_confidence(Smaa& odds) {
    constexpr Index draws_of_cells = 1000;
    const Index tries = table_.has_distributions() ? draws_of_cells : 1;
    for (Index a = 0; a < ranked_.count(); ++a) {
      const std::optional<Vector>& centre = odds.central_weights[a];
      if (!centre || !watch_.keep_going("confidence", share(a, ranked_.count()))) continue;
      Index wins = 0;
      for (Index s = 0; s < tries; ++s) {
        const Vector values = drawn_values(odds.mean_parameters, *centre, s);
        wins += values[a] >= values.maxCoeff() - tie() ? 1 : 0;
      }
      odds.confidence[a] = share(wins, tries);
    }
  }

  const CompatibleSet& set_;
  const Table& table_;
  ClassicScores scores_;
  const SmaaOptions& options_;
  Watch& watch_;
  List<Index> ranked_;
  RandomStream random_{options_.seed, stream_of_classic_cells};
  Matrix cells_ = table_.values();
};

inline Valuation method_valuation(const AdditiveProblem& problem, ClassicScores scores, const Vector& theta) {
  Valuation found = problem.valuation(theta);
  scores.update(theta);
  found.values = scores.values(found.weights);
  found.contributions = scores.contributions(found.weights);
  found.ranking = ValueFunction<>::ranking_by(problem.table(), found.values);
  return found;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Analysis analyze_by_draws(const Table& table, ClassicMethod method,
                                          const Statements& statements, const AnalysisOptions& options) {
  detail::refuse_what_draws_cannot_give(method, statements, options.parts);
  options.smaa.validate();
  if (options.top_k < 1) detail::refuse("the number of top places must be at least 1, not ", options.top_k);
  if (options.parts.ranking && !options.smaa.pairwise)
    detail::refuse("the ranking needs the pairwise winning indices");
  Watch watch{detail::both_controls(options.control, options.smaa.control)};
  const AdditiveProblem weights{table, Linear{.straighten = true}, statements, {.allows_for_errors = true}};
  const detail::ClassicScores scores{weights, method};
  Analysis found{.table = table,
                 .statements = statements,
                 .conflict = find_conflict(weights, {watch.remaining(0.5)}),
                 .parts = options.parts,
                 .top_k = options.top_k,
                 .scales = scales_of(table),
                 .model = std::string{name_of(method)},
                 .stated_weight_sum = weights.stated_weight_sum()};
  found.parts.robust = found.parts.representative = false;
  if (found.conflict) {
    found.repairs = find_repairs(weights, {.most = options.repairs, .control = watch.remaining()});
    return found;
  }
  const CompatibleSet set{weights};
  Watch sampling{watch.remaining(0.7)};
  const Smaa& odds = found.smaa.emplace(detail::MethodOdds{set, scores, options.smaa, sampling}.run());
  if (odds.samples == 0) return found;
  found.scores = detail::method_valuation(weights, scores, odds.mean_parameters);
  if (options.parts.ranking)
    found.ranking =
        rank_from(odds.pairwise_winning, {.effort = options.ranking_effort, .control = watch.remaining(0.5)});
  if (options.parts.volume)
    found.volume =
        volume_share(set, {.seed = options.smaa.seed, .control = watch.remaining(0.5)}, options.smaa.prior);
  if (options.parts.methods) {
    SmaaOptions comparing = options.smaa;
    comparing.control = watch.remaining();
    found.methods = compare_methods(set, comparing);
  }
  return found;
}

}  // namespace rankwise
