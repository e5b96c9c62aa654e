#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>
#include <variant>

#include "rankwise/additive/sorting_problem.hpp"
#include "rankwise/detail/additive/marginal_prior.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/models/linear.hpp"

namespace rankwise::detail {

/// The general model with only some of its breakpoints.
struct GeneralAtCuts {
  static constexpr std::string_view name = "general";

  List<List<double>> cuts;  // For each criterion, in any order.
  FeatureMap<>::Kind kind = FeatureMap<>::Kind::stepwise;

  FeatureMap<> feature_map(const Table& table) const {
    const auto breakpoints = [&](Index j) {
      List<double> points = cuts[j];
      points.push_back(table.range(j).low);
      points.push_back(table.range(j).high);
      for (Index level = 0; level < table.criteria()[j].scale.levels.count(); ++level)
        points.push_back(static_cast<double>(level));
      std::erase_if(points, [&](double point) { return !table.range(j).contains(point); });
      std::ranges::sort(points);
      return points;
    };
    return FeatureMap<>::over(table, breakpoints, kind);
  }
};

inline bool names_a_rank(const Statement& statement) {
  return std::ranges::any_of(
      statement.claims, [](const Claim& claim) { return std::holds_alternative<RankRequirement>(claim); });
}

inline void sort_distinct(List<double>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Adds the grid of the default prior to ascending cuts, unless a cut is already there but for rounding.
inline void add_prior_grid(Interval range, List<double>& cuts) {
  const double near = rounding_tolerance * (range.high - range.low);
  for (Index k = 1; k < MarginalPrior::grid_intervals; ++k) {
    const double point = std::lerp(range.low, range.high, share(k, MarginalPrior::grid_intervals));
    const auto next = std::ranges::lower_bound(cuts, point - near);
    if (next == cuts.end() || *next > point + near) cuts.insert(next, point);
  }
}

/// All the distinct values if they are few. Otherwise those that cut them into equal parts, where a value's
/// place is the mean of its rank and its distance along their range: no part is then crowded, and none is
/// wide.
inline List<double> cuts_among(List<double> values) {
  constexpr Index parts = MarginalPrior::grid_intervals;
  List<double> cuts = values;
  sort_distinct(cuts);
  if (cuts.count() <= parts + 1) return cuts;
  std::ranges::sort(values);
  cuts.clear();
  for (Index i = 0; i < values.count(); ++i) {
    const double along = (values[i] - values.front()) / (values.back() - values.front());
    const double place = (share(i, values.count() - 1) + along) / 2;
    while (cuts.count() < parts - 1 && place >= share(cuts.count() + 1, parts)) cuts.push_back(values[i]);
  }
  return cuts;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Statement in_class(const std::string& alternative, const std::string& name) {
  return in_class(alternative, name, name);
}

RANKWISE_INLINE Statement in_class(const std::string& alternative, const std::string& worst,
                                   const std::string& best) {
  return {alternative + " in " + (worst == best ? worst : worst + ".." + best),
          {ClassAssignment{alternative, worst, best}}};
}

RANKWISE_INLINE Statement labelled_as(const std::string& alternative, const std::string& name) {
  Statement label = in_class(alternative, name);
  label.may_err = true;
  return label;
}

RANKWISE_INLINE void SortingProblem::take_examples(Labels classes) {
  constexpr Index most_classes = 100;
  if (classes.count() < 2) detail::refuse("sorting needs at least two classes, from worst to best");
  limits::require(classes.count(), most_classes, "classes");
  classes_ = {"class", std::move(classes)};

  for (Index i = 0; i < statements_.count(); ++i) {
    for (const Claim& claim : statements_[i].claims) {
      const auto* said = std::get_if<ClassAssignment>(&claim);
      if (said == nullptr) continue;
      try {
        examples_.push_back({table_.alternatives().index_of(said->alternative),
                             classes_.index_of(said->worst), classes_.index_of(said->best), i});
      } catch (const InputError& error) {
        detail::refuse(statements_.describe(i), ": ", error.what());
      }
      if (examples_.back().worst > examples_.back().best) {
        detail::refuse(statements_.describe(i), ": a range runs from the worse class to the better; write ",
                       said->best, "..", said->worst);
      }
    }
  }
  is_doubtful_.clear();
  for (const Statement& statement : statements_)
    is_doubtful_.push_back(statement.is_evidence() && !detail::names_a_rank(statement));
}

RANKWISE_INLINE bool SortingProblem::has_doubtful_statements() const {
  return std::find(is_doubtful_.begin(), is_doubtful_.end(), true) != is_doubtful_.end();
}

RANKWISE_INLINE SortingProblem SortingProblem::with_errors_estimated() const {
  return with(statements_.with_errors_estimated());
}

RANKWISE_INLINE SortingProblem SortingProblem::with(Statements statements) const {
  SortingProblem other = *this;
  other.statements_ = std::move(statements);
  other.examples_.clear();
  other.take_examples(classes_.labels());
  return other;
}

// Every statement keeps its number. An example becomes a claim that names its row and asks nothing of it.
RANKWISE_INLINE Statements SortingProblem::without_examples(bool keeps_doubtful) const {
  Statements said;
  for (Index i = 0; i < statements_.count(); ++i) {
    Statement statement = statements_[i];
    statement.may_err = false;
    if (is_doubtful_[i] && !keeps_doubtful) statement.claims.clear();
    for (Claim& claim : statement.claims) {
      if (const auto* example = std::get_if<ClassAssignment>(&claim))
        claim = Claim{RankRequirement{example->alternative}};
    }
    said.add(std::move(statement));
  }
  return said;
}

RANKWISE_INLINE List<List<double>> SortingProblem::named_values(const Statements& said) const {
  const AdditiveProblem straight{table_, Linear{.straighten = true}, said};
  List<List<double>> values(table_.columns());
  for (Index j = 0; j < table_.columns(); ++j) {
    for (Index a = 0; a < table_.rows(); ++a) {
      if (straight.is_named(a)) values[j].push_back(table_.values()(a, j));
    }
  }
  for (const Statement& statement : said) {
    for (const Claim& claim : statement.claims) {
      const auto* tradeoff = std::get_if<Tradeoff>(&claim);
      for (Index k = 0; tradeoff != nullptr && k < tradeoff->criteria.count(); ++k) {
        List<double>& own = values[table_.criterion_names().index_of(tradeoff->criteria[k])];
        own.insert(own.end(), {tradeoff->left[k], tradeoff->right[k]});
      }
    }
  }
  for (List<double>& own : values) detail::sort_distinct(own);
  return values;
}

RANKWISE_INLINE bool SortingProblem::is_free_between_breakpoints() const {
  const auto has_any_shape = [](const Criterion& criterion) { return criterion.scale.shape == Shape::any; };

  return is_general_ && !options_.strictly_monotone && table_.uncertain_cells().empty() &&
         std::ranges::all_of(table_.criteria(), has_any_shape) &&
         std::ranges::none_of(statements_, detail::names_a_rank);
}

RANKWISE_INLINE std::optional<AdditiveProblem> SortingProblem::exact_problem() const {
  constexpr Index most_coefficients_of_labels = 1'000'000;
  Statements said = without_examples(true);
  if (!is_general_) return build_(table_, std::move(said));
  const bool is_cut = is_free_between_breakpoints();
  List<List<double>> cuts = is_cut ? named_values(said) : List<List<double>>(table_.columns());
  Index parameters = 0;
  for (Index j = 0; j < table_.columns(); ++j) {
    if (!is_cut) detail::sort_distinct(cuts[j] = General::breakpoints(table_, j));
    parameters += cuts[j].count() + 1;
  }
  const bool is_too_large =
      parameters * examples_.count() > most_coefficients_of_labels || parameters > limits::parameters;
  if (has_doubtful_statements() && is_too_large) return std::nullopt;
  if (!is_cut) return build_(table_, std::move(said));
  return AdditiveProblem{table_, detail::GeneralAtCuts{std::move(cuts)}, std::move(said), options_};
}

RANKWISE_INLINE AdditiveProblem SortingProblem::learning_problem() const {
  Statements said = without_examples(false);
  List<Index> labelled;
  for (const ClassExample& example : examples_) {
    if (is_doubtful_[example.statement]) labelled.push_back(example.alternative);
  }
  if (!is_general_ || (labelled.empty() && !is_free_between_breakpoints()))
    return build_(table_, std::move(said));
  detail::GeneralAtCuts model{named_values(said)};
  if (!labelled.empty()) model.kind = FeatureMap<>::Kind::interpolated;
  for (Index j = 0; j < table_.columns(); ++j) {
    if (!table_.criteria()[j].scale.levels.empty()) continue;
    if (labelled.empty()) detail::add_prior_grid(table_.range(j), model.cuts[j]);
    List<double> values;
    for (const Index a : labelled) values.push_back(table_.values()(a, j));
    for (const double cut : detail::cuts_among(std::move(values))) model.cuts[j].push_back(cut);
  }
  return {table_, model, std::move(said), options_};
}

}  // namespace rankwise
