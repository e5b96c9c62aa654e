#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "rankwise/additive/uta_result.hpp"
#include "rankwise/detail/additive/reference_order.hpp"

namespace rankwise::detail {

/// The least total error of a given function, without a program. That needs the comparisons to be one chain,
/// where it is an isotonic regression, or each to have an error of its own. The order must outlive it.
class UtaError {
 public:
  UtaError(const ReferenceOrder& order, UtaMethod method, double delta)
      : order_{order}, method_{method}, delta_{delta} {}

  static bool serves(const ReferenceOrder& order, UtaMethod method) {
    return method == UtaMethod::pairs || !order.chain().empty();
  }

  /// The total error is convex in the values. This is a plane that touches it, and is nowhere above it.
  struct Tangent {
    double total = 0;
    Vector slopes;  ///< For each reference alternative.
    Vector errors;  ///< U′ − U, in the middle of what is optimal. Comparisons' own errors are not listed.
  };

  /// `values` are those of the reference alternatives.
  Tangent at(const Vector& values) const {
    Tangent found{0, Vector::Zero(values.size()), Vector::Zero(values.size())};
    if (method_ == UtaMethod::pairs) {
      of_pairs(values, found);
      return found;
    }
    // With the margins added, U′ only has to fall along the chain.
    Vector levels = values;
    double margin = 0;
    for (const auto& [position, sense] : order_.chain()) {
      margin += sense == Sense::strict ? delta_ : 0;
      levels[position] += margin;
    }
    method_ == UtaMethod::uta ? of_raised_chain(levels, found) : of_chain(levels, found);
    for (const double error : found.errors) found.total += std::abs(error);
    return found;
  }

 private:
  void of_pairs(const Vector& values, Tangent& found) const {
    for (const auto& [left, sense, right, statement] : order_.links()) {
      const double shortfall = (sense == Sense::strict ? delta_ : 0) - values[left] + values[right];
      const double sign = shortfall > 0 ? 1 : sense == Sense::equal ? -1 : 0;
      found.total += sign * shortfall;
      found.slopes[left] -= sign;
      found.slopes[right] += sign;
    }
  }

  /// Each alternative is raised to the highest of those that may not be above it.
  void of_raised_chain(const Vector& levels, Tangent& found) const {
    const auto& chain = order_.chain();
    const auto& starts = order_.class_starts();
    Index highest = chain.back().position;
    for (Index c = starts.count() - 2; c >= 0; --c) {
      for (Index k = starts[c]; k < starts[c + 1]; ++k) {
        if (levels[chain[k].position] > levels[highest]) highest = chain[k].position;
      }
      for (Index k = starts[c]; k < starts[c + 1]; ++k) {
        found.errors[chain[k].position] = levels[highest] - levels[chain[k].position];
        found.slopes[highest] += 1;
        found.slopes[chain[k].position] -= 1;
      }
    }
  }

  /// The heap holds the kinks of the least error so far, as a function of the last U′. Each alternative adds
  /// two and one is taken out, so those of its own that are left give its slope.
  void of_chain(const Vector& levels, Tangent& found) const {
    using Kink = std::pair<double, Index>;
    const auto& chain = order_.chain();
    const auto& starts = order_.class_starts();
    std::priority_queue<Kink, std::vector<Kink>, std::greater<>> kinks;
    List<Interval> best(starts.count() - 1);
    for (Index c = 0; c < best.count(); ++c) {
      for (Index k = starts[c]; k < starts[c + 1]; ++k) {
        const Index position = chain[k].position;
        kinks.emplace(levels[position], position);
        kinks.emplace(levels[position], position);
        found.slopes[position] = 1;
      }
      for (Index k = starts[c]; k < starts[c + 1]; ++k) {
        best[c].low = kinks.top().first;
        found.slopes[kinks.top().second] -= 1;
        kinks.pop();
      }
      best[c].high = kinks.top().first;
    }
    Interval level{-infinity, -infinity};
    for (Index c = best.count() - 1; c >= 0; --c) {
      level = {std::max(level.low, best[c].low), std::max(level.high, best[c].high)};
      for (Index k = starts[c]; k < starts[c + 1]; ++k)
        found.errors[chain[k].position] = (level.low + level.high) / 2 - levels[chain[k].position];
    }
  }

  const ReferenceOrder& order_;
  UtaMethod method_;
  double delta_;
};

/// Cutting planes for a program whose variables are θ and then one that bounds the total error, less
/// offset(). It needs about as many rows as parameters, however many comparisons there are.
class ErrorCuts {
 public:
  ErrorCuts(const AdditiveProblem& problem, const ReferenceOrder& order, UtaMethod method, double delta)
      : error_{order, method, delta}, features_(order.alternatives().count(), problem.parameters()) {
    for (Index k = 0; k < features_.rows(); ++k)
      features_.row(k) = problem.features().row(order.alternatives()[k]);
    offset_ = at(Vector::Zero(features_.cols())).total;
  }

  /// The margins can add a large constant to every function's error, which would use up a program's digits.
  double offset() const { return offset_; }
  const RowMatrix& features() const { return features_; }

  UtaError::Tangent at(const Vector& solution) const {
    return error_.at(features_.lazyProduct(solution.head(features_.cols())));
  }

  /// A cut that `solution` breaks, if there is one. A program's solutions jump from side to side, so it first
  /// looks nearer to the best function so far (Ben-Ameur and Neto, 2007), which takes far fewer cuts.
  List<lp::Row> against(const Vector& solution) {
    constexpr double towards_solution = 0.15;
    const Vector theta = solution.head(features_.cols());
    if (best_.size() > 0) {
      lp::Row nearer = cut_at(best_ + towards_solution * (theta - best_));
      if (!lp::evaluate(nearer.terms, solution).within(nearer.bounds, tolerance::clear_gap))
        return {std::move(nearer)};
    }
    return {cut_at(theta)};
  }

 private:
  lp::Row cut_at(const Vector& theta) {
    const UtaError::Tangent tangent = at(theta);
    if (tangent.total < least_) {
      least_ = tangent.total;
      best_ = theta;
    }
    Vector gradient = Vector::Zero(theta.size());
    for (Index k = 0; k < features_.rows(); ++k) {
      if (tangent.slopes[k] != 0) gradient += tangent.slopes[k] * features_.row(k).transpose();
    }
    for (double& slope : gradient) slope = std::abs(slope) < tolerance::equal_values ? 0 : slope;
    lp::Terms terms = lp::terms_of(-gradient);
    terms.push_back({theta.size(), 1});
    return {std::move(terms), lp::at_least(tangent.total - offset_ - gradient.dot(theta))};
  }

  UtaError error_;
  RowMatrix features_;
  double offset_ = 0;
  Vector best_;
  double least_ = infinity;
};

}  // namespace rankwise::detail
