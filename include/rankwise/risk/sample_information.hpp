#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/sorted_order.hpp"

namespace rankwise {
namespace risk {

/// A value of information from draws, with its sampling error. The user's own rows of benefits count as
/// independent.
struct Estimate {
  double value = 0;           ///< In units of benefit, and never negative.
  double standard_error = 0;  ///< Of `value`. It leaves out any bias.
};

/// The value of perfect information on one parameter.
struct PartialValue : Estimate {
  std::string parameter;  ///< Its name, if it has one.
  Index blocks = 0;       ///< Into how many the draws were cut.
  /// The gain when each block's action is chosen on one half of its draws and scored on the other. Noise
  /// pushes `value` up and this down, so a gap between them calls for more draws.
  double held_out = 0;
};

/// For evppi() and sample_information().
struct BlockOptions {
  /// Into how many blocks the draws are cut along a parameter. Without it, the cube root of their number.
  std::optional<Index> blocks = {};
  Control control = {};  ///< Threads take a parameter each.
};

/// Joint draws, a row each, such as those of a probabilistic sensitivity analysis.
struct SampleMatrix {
  Labels actions;               ///< Their names.
  Matrix benefits;              ///< A column for each action. More is better.
  Labels parameter_names = {};  ///< The parameters to value, if any.
  Matrix parameters = {};       ///< A column for each name.
};

/// What sample_information() finds.
struct SampleInformation {
  Labels actions;                 ///< Their names.
  Vector expected_benefits;       ///< The mean of each action.
  Index best = 0;                 ///< With no more information.
  Index samples = 0;              ///< The number of draws.
  Estimate evpi;                  ///< The value of knowing everything.
  List<PartialValue> evppi;       ///< For each parameter alone. A stopped run has fewer.
  Stopped stopped = Stopped::no;  ///< What ended the run early, if anything did.
};

}  // namespace risk

namespace detail {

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

}  // namespace detail

namespace risk {

/// The expected value of perfect information: the mean of each row's best, less the best column's mean.
template <class = void>
Estimate evpi(const Matrix& benefits) {
  return detail::mean_gain(detail::gains_over(detail::best_on_average(benefits), benefits),
                           detail::error_if_independent);
}

/// The expected value of perfect information on one parameter, by Strong and Oakley's ordered blocks.
template <class = void>
PartialValue evppi(const Matrix& benefits, const Vector& parameter, const BlockOptions& options = {}) {
  return detail::partial_value(benefits, detail::best_on_average(benefits), parameter, options.blocks);
}

/// The EVPI, and the EVPPI of each parameter.
template <class = void>
SampleInformation sample_information(const SampleMatrix& draws, const BlockOptions& options = {}) {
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

}  // namespace risk
}  // namespace rankwise
