#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/risk/smaa_bridge.hpp"

namespace rankwise::io {

void write_json(std::ostream& out, const risk::SampleInformation& found);

void write_text(std::ostream& out, const risk::SampleInformation& found);

/// Writes information.csv: what could be learnt, its value and its standard error.
void write_csv(const std::filesystem::path& folder, const risk::SampleInformation& found);

void write_json(std::ostream& out, const risk::WhatToLearn& found);

void write_text(std::ostream& out, const risk::WhatToLearn& found);

/// Writes information.csv: what could be learnt, its value and its standard error.
void write_csv(const std::filesystem::path& folder, const risk::WhatToLearn& found);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_information.ipp"
#endif
