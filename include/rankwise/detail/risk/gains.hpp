#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "rankwise/detail/sorted_order.hpp"
#include "rankwise/risk/sample_information_result.hpp"

namespace rankwise::detail {

inline Index best_on_average(const Matrix& benefits) {
  if (benefits.rows() < 2 || benefits.cols() < 1)
    refuse("the value of information needs an action and at least two draws");
  const Vector totals = benefits.colwise().sum();
  if (!totals.allFinite()) refuse("a benefit is not a finite number");
  return std::ranges::max_element(totals.data(), totals.data() + totals.size()) - totals.data();
}

/// The standard error of the mean of one number from each draw.
using StandardError = std::function<double(const Vector&)>;

inline double error_if_independent(const Vector& each) {
  const auto count = static_cast<double>(each.size());
  return std::sqrt((each.array() - each.mean()).square().sum() / (count - 1) / count);
}

inline risk::Estimate mean_gain(const Vector& gains, const StandardError& error_of) {
  return {std::max(gains.mean(), 0.0), error_of(gains)};
}

/// What each draw's best action gains over the one that is best on average.
inline Vector gains_over(Index best, const Matrix& benefits) {
  Vector highest = benefits.col(0);
  for (Index a = 1; a < benefits.cols(); ++a) highest = highest.cwiseMax(benefits.col(a));
  return highest - benefits.col(best);
}

/// Where the blocks of some sorted draws end. Equal values share a block, and few distinct values get one
/// each.
inline List<Index> block_ends(const List<std::pair<double, Index>>& sorted, Index blocks) {
  List<Index> steps;
  for (Index i = 1; i <= sorted.count(); ++i) {
    if (i == sorted.count() || sorted[i].first != sorted[i - 1].first) steps.push_back(i);
  }
  if (steps.count() <= blocks) return steps;
  List<Index> ends;
  for (Index b = 1; b <= blocks; ++b) {
    const Index end = *std::ranges::lower_bound(steps, b * sorted.count() / blocks);
    if (ends.empty() || end > ends.back()) ends.push_back(end);
  }
  return ends;
}

inline risk::PartialValue partial_value(const Matrix& benefits, Index best, const Vector& parameter,
                                        std::optional<Index> wanted,
                                        const StandardError& error_of = error_if_independent) {
  const Index draws = benefits.rows();
  if (parameter.size() != draws)
    refuse("a parameter has ", parameter.size(), " draws, but the benefits have ", draws);
  if (!parameter.allFinite()) refuse("a parameter's draw is not a finite number");
  const Index blocks = wanted.value_or(static_cast<Index>(std::cbrt(static_cast<double>(draws) + 0.5)));
  if (blocks < 1 || blocks > draws)
    refuse("the number of blocks must be from 1 to ", draws, ", not ", blocks);
  List<std::pair<double, Index>> sorted(draws);
  for (Index i = 0; const Index s : sorted_order({parameter.begin(), parameter.end()}))
    sorted[i++] = {parameter[s], s};
  const List<Index> ends = block_ends(sorted, blocks);

  // Each block has two halves, and the benefits are then read in their own order.
  List<Index> half_of(draws);
  for (Index i = 0, block = 0; i < draws; ++i) {
    block += i == ends[block] ? 1 : 0;
    half_of[sorted[i].second] = 2 * block + i % 2;
  }
  Matrix gains = Matrix::Zero(2 * ends.count(), benefits.cols());
  for (Index a = 0; a < benefits.cols(); ++a) {
    for (Index s = 0; s < draws; ++s) gains(half_of[s], a) += benefits(s, a) - benefits(s, best);
  }
  List<Index> chosen(ends.count());
  double held_out = 0;
  for (Index half = 0, a = 0; half < gains.rows(); ++half) {
    if (gains.row(half).maxCoeff(&a) > 0) held_out += gains(half ^ 1, a);
    (gains.row(half) + gains.row(half ^ 1)).maxCoeff(&chosen[half / 2]);
  }
  Vector each(draws);
  for (Index s = 0; s < draws; ++s) each[s] = benefits(s, chosen[half_of[s] / 2]) - benefits(s, best);
  return {mean_gain(each, error_of), {}, ends.count(), held_out / static_cast<double>(draws)};
}

/// The standard error of a mean over draws from independent chains, from the spread between the chains.
/// Without the chain of each draw, long runs of consecutive draws stand in.
inline double error_of_walk(const Vector& each, const List<Index>& chains) {
  const Index count = each.size();
  const Index runs = std::min<Index>(16, count);
  const Index parts = chains.empty() ? runs : std::ranges::max(chains) + 1;
  const double mean = each.mean();
  List<double> excess(parts);
  List<char> is_used(parts);
  for (Index s = 0; s < count; ++s) {
    const Index part = chains.empty() ? s * runs / count : chains[s];
    excess[part] += each[s] - mean;
    is_used[part] = 1;
  }
  const Index used = std::ranges::count(is_used, 1);
  if (used < 2) return error_if_independent(each);
  double squares = 0;
  for (const double part : excess) squares += part * part;
  return std::sqrt(squares * share(used, used - 1)) / static_cast<double>(count);
}

}  // namespace rankwise::detail
