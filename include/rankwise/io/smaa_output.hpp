#pragma once

#include <ostream>
#include <string>

#include "rankwise/additive/smaa_result.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

/// "to within 0.97 points; weights prior, 13056 samples, seed 1"
std::string sampling_note(const Smaa& odds);

/// The tables rai, pwi (if pairs were counted), central_weights, mean_weights, sampling and acceptability,
/// which gives the probability of a place among the first `top`. The result must outlive them.
Tables tables_of(const Smaa& odds, Index top = 3);

/// The rank acceptabilities and the weights of the alternatives in `order`, which counts within the result.
void write_text(std::ostream& out, const Smaa& odds, const List<Index>& order, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/smaa_output.ipp"
#endif
