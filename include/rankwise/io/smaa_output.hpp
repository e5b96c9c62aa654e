#pragma once

#include <string>

#include "rankwise/additive/smaa.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

/// "to within 0.97 points; uniform prior, 13056 samples, seed 1"
std::string sampling_note(const Smaa& odds);

/// Expected ranks and the holistic index need every rank's acceptability.
bool has_all_ranks(const Smaa& odds);

/// `top` is the k of the top-k acceptability.
void write_members(JsonWriter& json, const Smaa& odds, Index top);

/// Writes rai.csv, pwi.csv (if pairs were counted), central_weights.csv, mean_weights.csv, sampling.csv and
/// acceptability.csv, which gives the probability of a place among the first `top`.
void write_csv(const CsvFolder& csv, const Smaa& odds, Index top);

/// The rank acceptabilities and the weights of the alternatives in `order`, which counts within the result.
void write_text(std::ostream& out, const Smaa& odds, const List<Index>& order, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/smaa_output.ipp"
#endif
