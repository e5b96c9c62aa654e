#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/risk/what_to_learn_result.hpp"

// The output of `rankwise voi`.
namespace rankwise::io {

/// Writes one JSON object.
void write_json(std::ostream& out, const risk::SampleInformation& found);
/// Writes the best action and the values of information for people.
void write_text(std::ostream& out, const risk::SampleInformation& found);
/// The table information: what could be learnt, its value and its standard error.
Tables tables_of(const risk::SampleInformation& found);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const risk::SampleInformation& found);

/// Writes one JSON object.
void write_json(std::ostream& out, const risk::WhatToLearn& found);
/// Writes the advice and the values of information for people.
void write_text(std::ostream& out, const risk::WhatToLearn& found);
/// The table information, as above.
Tables tables_of(const risk::WhatToLearn& found);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const risk::WhatToLearn& found);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_information.ipp"
#endif
