#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include "rankwise/models/srmp.hpp"

// Saved SRMP models. Reading one needs no solver.
//
//     const SrmpModel<float, 3> model{io::read_srmp("drone.json")};
namespace rankwise::io {

/// The model as JSON that parse_srmp() reads back.
void write_json(std::ostream& out, const SrmpParameters& model);

/// Saves the model as JSON for read_srmp(). An earlier file is replaced only once the new one is complete.
void save_srmp(const std::filesystem::path& path, const SrmpParameters& model);

/// Checked parameters, from which any SrmpModel can be made. `source` names the text in errors.
SrmpParameters parse_srmp(std::string_view text, const std::string& source);

/// The same from a file.
SrmpParameters read_srmp(const std::filesystem::path& path);

/// A profile as typed: a number with a decimal point, or a level, for each criterion, between commas.
List<double> parse_profile(const List<Criterion>& criteria, std::string_view text);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/srmp_model.ipp"
#endif
