#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include "rankwise/additive/explain.hpp"
#include "rankwise/detail/additive/both_controls.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/additive/extreme_features.hpp"
#include "rankwise/detail/additive/improvement.hpp"
#include "rankwise/detail/additive/minimiser.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/text.hpp"

namespace rankwise::detail {

/// A minimal set of statements under which coefficients · θ cannot be above 0, or nothing if it can be.
inline std::optional<List<Index>> obstacle_to_gain(const AdditiveProblem& problem, const Vector& coefficients,
                                                   Watch& watch) {
  Region gaining = Region::of_model(problem);
  gaining.rows.push_back({lp::terms_of(without_noise(coefficients)), Sense::strict});
  return minimal_obstacle(problem, gaining, watch);
}

/// The statements under which b cannot be better than a, whatever their cells hold, or nothing if it can be.
inline std::optional<StatementSet> reason_for(const CompatibleSet& set, Index a, Index b, Watch& watch) {
  const AdditiveProblem& problem = set.problem();
  const Matrix& cells = problem.table().values();
  const List<Index> all = indices(cells.cols());
  const ExtremeFeatures own = extreme_features(set, a, cells.row(a), CellEnd::worst, all);
  const ExtremeFeatures rival = extreme_features(set, b, cells.row(b), CellEnd::best, all);
  if (!own.is_bound || !rival.is_bound) return std::nullopt;
  std::optional<List<Index>> statements = obstacle_to_gain(problem, rival.features - own.features, watch);
  if (!statements) return std::nullopt;
  // An endless tail is harmless only because some statements leave it no worth.
  const Vector tails = rival.slope - own.slope;
  if (tails.isZero(0)) return StatementSet{std::move(*statements), problem.statements()};
  List<Index> both;
  std::ranges::set_union(*statements, obstacle_to_gain(problem, tails, watch).value_or(List<Index>{}),
                         std::back_inserter(both));
  return StatementSet{std::move(both), problem.statements()};
}

inline bool has_distribution(const Table& table, Index a) {
  return std::ranges::any_of(indices(table.columns()), [&](Index j) {
    const UncertainValue* cell = table.uncertain(a, j);
    return cell != nullptr && cell->is_redrawn();
  });
}

/// Fills in `for_a` and `for_b`, and what holds on average.
inline void find_functions_for_each_side(const AdditiveProblem& problem, Explanation& why, Watch& watch) {
  const PieceSearch pieces{problem};
  const bool is_uncertain = has_distribution(why.table, why.a) || has_distribution(why.table, why.b);
  const auto search = [&](Index winner, Index loser, std::optional<Valuation>& function, bool is_ruled_out) {
    PieceSearch::Found found;
    if (!is_ruled_out) found = pieces.find({problem.comparison(winner, Sense::strict, loser)}, watch);
    if (found.piece) function = problem.valuation(found.piece->theta);
    return is_uncertain ? std::optional{!found.piece && found.proved} : std::nullopt;
  };
  why.reverse_on_average = search(why.a, why.b, why.for_a, why.reverse_reason.has_value());
  why.necessary_on_average = search(why.b, why.a, why.for_b, why.necessary);
}

/// An excluded row is refused with its reason, which is all the explanation that there is.
inline Index row_to_explain(const Table& table, std::string_view name) {
  for (const Exclusion& row : table.excluded()) {
    if (!table.alternatives().find(name) && lowercase(row.alternative) == lowercase(name))
      refuse(quote(row.alternative), " was excluded, and so has no score: ", row.reason);
  }
  return table.alternatives().index_of(name);
}

inline GroupGap gap_on_group(const CompatibleSet& set, const Explanation& why, Index group,
                             Minimiser& minimiser, Watch& watch) {
  const AdditiveProblem& problem = set.problem();
  const List<Index>& criteria = why.table.tree().criteria_under(group);
  const Vector part = problem.difference(why.a, why.b).cwiseProduct(problem.weight_row(group));
  const auto is_sure = [&](Index better, Index worse) {
    const Matrix& cells = why.table.values();
    const ExtremeFeatures own = extreme_features(set, better, cells.row(better), CellEnd::worst, criteria);
    const ExtremeFeatures rival = extreme_features(set, worse, cells.row(worse), CellEnd::best, criteria);
    return own.is_bound && rival.is_bound &&
           minimiser.minimum(without_noise(own.features - rival.features), watch).value >= -tolerance::tie;
  };
  return {why.table.tree().names()[group], minimiser.range(part, watch),
          why.scores ? std::optional{part.dot(why.scores->function.parameters())} : std::nullopt,
          is_sure(why.a, why.b), is_sure(why.b, why.a)};
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Explanation explain(const CompatibleSet& set, std::string_view first, std::string_view second,
                                    const ExplainOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const Names& names = problem.table().alternatives();
  const Index a = detail::row_to_explain(problem.table(), first);
  const Index b = detail::row_to_explain(problem.table(), second);
  if (a == b) detail::refuse("give two different alternatives, not ", detail::quote(names[a]), " twice");
  if (!options.smaa.among.empty())
    detail::refuse("an explanation samples its own pair, so it takes no 'among'");
  Watch watch{options.control};
  Explanation why{.table = problem.table(),
                  .a = a,
                  .b = b,
                  .model = problem.model_name(),
                  .is_score_sheet = problem.is_score_sheet(),
                  .statements_may_err = problem.statements().has_evidence()};
  const auto reason = detail::reason_for(set, a, b, watch);
  why.necessary = reason.has_value();
  why.reason = reason.value_or(StatementSet{});
  why.reverse_reason = detail::reason_for(set, b, a, watch);
  detail::find_functions_for_each_side(problem, why, watch);

  SmaaOptions sampling = options.smaa;
  sampling.among = {names[a], names[b]};
  sampling.pairwise = true;
  sampling.control = detail::both_controls(watch.remaining(0.5), options.smaa.control);
  why.odds = smaa(set, sampling);
  if (why.odds.samples > 0) why.scores = problem.valuation(why.odds.mean_parameters);

  const Vector theta = representative(problem).function.parameters();
  detail::Minimiser minimiser{problem};
  for (const Index group : why.table.tree().groups())
    why.groups.push_back(detail::gap_on_group(set, why, group, minimiser, watch));
  detail::ImprovementSearch improvements{set, a, b, minimiser, watch};
  for (Index j = 0; j < problem.table().columns(); ++j) {
    const Vector part = problem.feature_map().part_of(problem.difference(a, b), j);
    CriterionGap& gap = why.gaps.emplace_back(CriterionGap{part.dot(theta), minimiser.range(part, watch)});
    if (why.scores) gap.mean = part.dot(why.scores->function.parameters());
    if (!why.necessary) improvements.run(j, gap);
  }
  why.stopped = watch.stopped() != Stopped::no ? watch.stopped() : why.odds.stopped;
  return why;
}

}  // namespace rankwise
