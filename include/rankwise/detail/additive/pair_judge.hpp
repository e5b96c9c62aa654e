#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/additive/compatible_set.hpp"
#include "rankwise/detail/additive/needed_parameters.hpp"
#include "rankwise/detail/additive/row_probe.hpp"
#include "rankwise/detail/additive/step_programs.hpp"
#include "rankwise/detail/additive/value_bounds.hpp"
#include "rankwise/detail/additive/vertex_pool.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// The least that U(a) − U(b) can be over the compatible functions. Nothing may be inferred from a gap that
/// is barely positive, since what rounding hides in another pair could cancel it.
enum class LeastGap { negative, zero, barely_positive, positive };

/// The compatible functions, scaled up until every strict row holds by a fixed amount. Scaling keeps the sign
/// of U(a) − U(b), so this closed cone answers for the open set exactly, whatever that amount is.
inline Polytope strict_cone(const CompatibleSet& set) {
  const Index parameters = set.problem().parameters();
  Polytope cone{parameters + 1};
  const auto homogeneous = [&](lp::Terms terms, double value) {
    if (value != 0) terms.push_back({parameters, -value});
    return terms;
  };
  for (const auto& [terms, value] : set.polytope().inequalities())
    cone.add_at_most(homogeneous(terms, value), 0);
  for (const auto& [terms, value] : set.polytope().equalities()) cone.add_equal(homogeneous(terms, value), 0);
  cone.add_at_least({{parameters, 1}}, 1);
  // The square root keeps both this amount and the scale that it forces well clear of rounding.
  const double amount = std::sqrt(set.margin());
  for (const PreferenceRow& row : set.problem().rows()) {
    if (set.is_open() && row.sense == Sense::strict)
      cone.add_at_least(homogeneous(row.terms, row.value), amount * row.scale());
  }
  return cone;
}

/// Settles pairs of feature rows one at a time, by the cheapest argument that works, and with rank
/// requirements aside. One for each thread. The set and the rows must outlive it.
class PairJudge {
 public:
  /// For the alternatives' expected values.
  explicit PairJudge(const CompatibleSet& set) : PairJudge{set, set.problem().feature_rows()} {}
  PairJudge(const CompatibleSet& set, const FeatureRows& rows, VertexExchange* exchange = nullptr,
            std::optional<SignSearch> search = {})
      : set_{set},
        rows_{rows},
        closed_{rows, set.polytope(), exchange, std::move(search)},
        needed_{set.problem()} {
    if (auto table = StepTable::of(set, rows)) steps_.emplace(std::move(table));
  }

  /// `never_negative` says that a is already known to be necessarily as good as b.
  LeastGap least_gap(Index a, Index b, bool never_negative) {
    if (const std::optional<LeastGap> gap = by_steps(a, b)) return *gap;
    VertexPool::Lowest hint;
    if (!never_negative) {
      hint = closed_.lowest(a, b, clearly_negative);
      if (hint.gap < clearly_negative) return LeastGap::negative;
    }
    const Vector difference = row_difference(rows_, a, b);
    if (is_stated(difference)) return LeastGap::positive;
    const double zero = zero_for(difference);
    const double before_statements = set_.problem().least_in_model(difference);
    if (before_statements > clearly_positive) return LeastGap::positive;
    if (!never_negative && before_statements < 0) {
      const std::optional<double> least = closed_.minimum(difference, hint, {-2 * zero, clearly_positive});
      if (!least) return by_textbook(a, b);
      if (*least < -zero) return LeastGap::negative;
      if (*least > clearly_positive) return LeastGap::positive;
      if (*least <= zero && !set_.is_open()) return LeastGap::zero;
    }
    const bool only_gains = before_statements >= 0 && set_.problem().has_marginals();
    if (only_gains && needed_.are_covered_by(difference, clearly_strict)) return LeastGap::positive;
    const LeastGap gap = where_strict(a, b, difference, zero);
    if (only_gains && gap == LeastGap::positive) needed_.learn_from(difference);
    return gap;
  }

  /// Whether b can be better than a.
  bool can_lose(Index a, Index b) { return least_gap(a, b, false) == LeastGap::negative; }

  /// Whether b can be better than a by `margin` or more.
  bool can_lose_by(Index a, Index b, double margin) {
    const auto enough = static_cast<float>(-margin) + clearly_negative;
    const VertexPool::Lowest hint = closed_.lowest(a, b, enough);
    const double reached = -margin + tolerance::sum_noise;
    return hint.gap < enough ||
           closed_.minimum(row_difference(rows_, a, b), hint, {reached, reached}).value_or(reached) <=
               reached;
  }

  std::int64_t programs_solved() const {
    return closed_.programs_solved() + (open_ ? open_->programs_solved() : 0) +
           (steps_ ? steps_->programs_solved() : 0);
  }

 private:
  static constexpr float clearly_negative = -tolerance::single_precision_gap;
  static constexpr double clearly_positive = tolerance::clear_gap;
  /// For a gap that stays open only because strict statements hold: as a share of their margin.
  static constexpr double clearly_strict = 1e-3;

  /// Whether a strict statement says just this. Only worth asking where programs are large.
  bool is_stated(const Vector& difference) const {
    if (set_.problem().feature_map().kind() != FeatureMap<>::Kind::stepwise) return false;
    const lp::Terms terms = lp::terms_of(difference);
    return std::ranges::any_of(set_.problem().rows(), [&](const PreferenceRow& row) {
      return row.sense == Sense::strict && row.value == 0 && row.terms == terms &&
             row.scale() > clearly_strict;
    });
  }

  /// Nothing if that is too close to call.
  std::optional<LeastGap> by_steps(Index a, Index b) {
    const std::optional<StepPairs::Least> least =
        steps_ ? steps_->least(a, b, -clearly_positive) : std::nullopt;
    if (!least) return std::nullopt;
    if (least->attained < -clearly_positive) return LeastGap::negative;
    if (least->floor.on_closure > clearly_positive) return LeastGap::positive;
    if (least->floor.on_closure < -tolerance::tie) return std::nullopt;
    if (least->attained <= tolerance::noise) return LeastGap::zero;
    return least->floor.slope > clearly_strict ? std::optional{LeastGap::positive} : std::nullopt;
  }

  /// A tie counts only where the strict statements hold strictly.
  LeastGap where_strict(Index a, Index b, const Vector& difference, double zero) {
    if (!open_) open_.emplace(rows_, strict_cone(set_));
    const std::optional<double> least =
        open_->minimum(difference, open_->lowest(a, b, std::numeric_limits<float>::min()), {zero, zero});
    if (least && *least <= zero) return LeastGap::zero;
    if (least && *least > clearly_strict * std::sqrt(set_.margin())) return LeastGap::positive;
    // The solver cannot see a very slow fall to 0 along the cone.
    return can_hold(b, Sense::weak, a) ? LeastGap::zero : LeastGap::barely_positive;
  }

  /// A cold program for one question, where the warm ones fail.
  bool can_hold(Index a, Sense sense, Index b) const {
    const PreferenceRow row{lp::terms_of(row_difference(rows_, a, b)), sense};
    return RowProbe{Region::of_statements(set_.problem()), {{row}}}.check({true}).point.has_value();
  }

  LeastGap by_textbook(Index a, Index b) const {
    return can_hold(b, Sense::strict, a) ? LeastGap::negative
           : can_hold(b, Sense::weak, a) ? LeastGap::zero
                                         : LeastGap::barely_positive;
  }

  const CompatibleSet& set_;
  const FeatureRows& rows_;
  VertexPool closed_;
  std::optional<VertexPool> open_;
  NeededParameters needed_;
  std::optional<StepPairs> steps_;
};

}  // namespace rankwise::detail
