#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/elicit/session.hpp"

namespace rankwise::io {

/// Where the answers to a problem are kept: beside it, as cars.toml.answers.json.
std::filesystem::path answers_path(const std::filesystem::path& problem);

/// The steps of a saved interview, from its JSON. Throws if one names an alternative that the table lacks.
/// `source` names the text in errors.
List<elicit::Step> parse_answers(std::string_view text, const Table& table,
                                 const std::string& source = "answers");

/// None if the file does not exist.
List<elicit::Step> read_answers(const std::filesystem::path& path, const Table& table);

/// The old file stays whole until the new one is.
void save_answers(const std::filesystem::path& path, const List<elicit::Step>& steps, const Table& table);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/answers_file.ipp"
#endif
