#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/additive/smaa_draws.hpp"

namespace rankwise::detail {

/// How much a fallible answer tells about an outcome, such as who wins: their mutual information over draws
/// of the value function, the sharpness and the slip rate.
class AnswerInformation {
 public:
  /// A number for each of the draws that are used.
  using Column = Eigen::ArrayXf;

  /// `outcomes` has a label for each draw.
  AnswerInformation(const SmaaDraws& draws, const List<Index>& outcomes) {
    List<std::pair<Index, Index>> sorted;
    for (Index s = 0; s < outcomes.count(); s += ceil_div(outcomes.count(), most_draws))
      sorted.emplace_back(outcomes[s], s);
    std::ranges::sort(sorted);
    for (Index i = 0; i < sorted.count(); ++i) {
      used_.push_back(sorted[i].second);
      if (i + 1 == sorted.count() || sorted[i + 1].first != sorted[i].first) ends_.push_back(i + 1);
    }
    sharpness_ = column_of(draws.sharpness.data());
    heeded_ = 1 - 2 * column_of(draws.slip_rates.data());
  }

  /// Picks the draws that are used from a number for each draw.
  Column column_of(const double* numbers) const {
    Column picked(used_.count());
    for (Index i = 0; i < used_.count(); ++i) picked[i] = static_cast<float>(numbers[used_[i]]);
    return picked;
  }

  Index draws() const { return used_.count(); }

  /// In bits, for a question whose first side leads by `gap`.
  double bits(const Column& gap) {
    // Twice chance_of_statement(), less 1.
    lean_ = heeded_ * (0.5F * sharpness_ * gap).tanh();
    double total = 0;
    double given_outcome = 0;
    for (Index begin = 0; const Index end : ends_) {
      const double sum = lean_.segment(begin, end - begin).sum();
      total += sum;
      given_outcome += entropy(sum, end - begin);
      begin = end;
    }
    const double of_answer = entropy(total, draws());
    return (of_answer - given_outcome + tie_break * of_answer) / static_cast<double>(draws());
  }

 private:
  /// More would cost time, and hardly change which question is best.
  static constexpr Index most_draws = 2048;
  /// Of questions that tell nothing of the outcome, the one with the less foreseeable answer comes first.
  static constexpr double tie_break = 1e-6;

  /// Of the answer among some draws, times their number.
  static double entropy(double sum_of_leans, Index count) {
    const auto size = static_cast<double>(count);
    const double p = (1 + sum_of_leans / size) / 2;
    return p <= 0 || p >= 1 ? 0 : -size * (p * std::log2(p) + (1 - p) * std::log2(1 - p));
  }

  List<Index> used_;  // Sorted by their outcomes.
  List<Index> ends_;  // Of each outcome's run.
  Column sharpness_;
  Column heeded_;
  Column lean_;
};

}  // namespace rankwise::detail
