#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/sorted_order.hpp"
#include "rankwise/risk/sample_information.hpp"

namespace rankwise::detail {

RANKWISE_INLINE risk::Estimate mean_gain(const Vector& gains, const StandardError& error_of) {
  return {std::max(gains.mean(), 0.0), error_of(gains)};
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

RANKWISE_INLINE risk::PartialValue partial_value(const Matrix& benefits, Index best, const Vector& parameter,
                                                 std::optional<Index> wanted, const StandardError& error_of) {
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

}  // namespace rankwise::detail

namespace rankwise::risk {

RANKWISE_INLINE Estimate evpi(const Matrix& benefits) {
  return detail::mean_gain(detail::gains_over(detail::best_on_average(benefits), benefits),
                           detail::error_if_independent);
}

RANKWISE_INLINE PartialValue evppi(const Matrix& benefits, const Vector& parameter,
                                   const BlockOptions& options) {
  return detail::partial_value(benefits, detail::best_on_average(benefits), parameter, options.blocks);
}

RANKWISE_INLINE SampleInformation sample_information(const SampleMatrix& draws, const BlockOptions& options) {
  const Index count = draws.parameter_names.count();
  if (draws.actions.count() != draws.benefits.cols() || count != draws.parameters.cols()) {
    detail::refuse("each column of the benefits and the parameters needs one name");
  }
  Watch watch{options.control};
  const Index best = detail::best_on_average(draws.benefits);
  SampleInformation all{draws.actions,        draws.benefits.colwise().mean(), best, draws.benefits.rows(),
                        evpi(draws.benefits), List<PartialValue>(count)};
  const int threads =
      detail::threads_worth_starting(watch.threads(), 25 * static_cast<double>(draws.parameters.size()));
  detail::parallel_for(count, threads, [&](Index p) {
    if (!watch.keep_going("parameters", detail::share(p, count))) return;
    all.evppi[p] = detail::partial_value(draws.benefits, best, draws.parameters.col(p), options.blocks);
    all.evppi[p].parameter = draws.parameter_names[p];
  });
  std::erase_if(all.evppi, [](const PartialValue& found) { return found.blocks == 0; });
  all.stopped = watch.stopped();
  return all;
}

}  // namespace rankwise::risk
