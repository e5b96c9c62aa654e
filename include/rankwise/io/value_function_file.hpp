#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/io/table_columns.hpp"
#include "rankwise/models/value_function.hpp"

/// Saved value functions.
///
///     io::save_value_function("function.json", fit.function);
///     const ValueFunction<> function = io::load_value_function("function.json");
///     const Table offers = io::read_table("offers.csv", io::table_spec_of(function));
namespace rankwise::io {

inline constexpr std::string_view value_function_format = "rankwise-value-function";

/// The function as JSON that parse_value_function() reads back.
void write_value_function(std::ostream& out, const ValueFunction<>& function);

/// Saves it for load_value_function(). An earlier file is replaced only once the new one is complete.
void save_value_function(const std::filesystem::path& path, const ValueFunction<>& function);

/// Reads what write_value_function() wrote. `source` names the text in errors.
ValueFunction<> parse_value_function(std::string_view text, const std::string& source = "function");

/// Reads what save_value_function() saved. A faulty file throws an InputError that names it and the key.
ValueFunction<> load_value_function(const std::filesystem::path& path);

/// What a function knows of its criteria, for reading a table of new alternatives.
TableSpec table_spec_of(const ValueFunction<>& function);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/value_function_file.ipp"
#endif
