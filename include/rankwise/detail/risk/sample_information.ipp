#pragma once

#include <vector>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/risk/gains.hpp"
#include "rankwise/risk/sample_information.hpp"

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
  constexpr double nanoseconds_a_draw = 25;
  const int threads = detail::threads_worth_starting(
      watch.threads(), nanoseconds_a_draw * static_cast<double>(draws.parameters.size()));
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
