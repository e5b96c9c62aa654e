#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/table_columns.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise::io {

inline constexpr std::string_view value_function_format = "rankwise-value-function";

/// The members "marginals" and, where criteria interact, "interactions". Breakpoints ascend, in the user's
/// units.
void write_marginals(JsonWriter& json, const ValueFunction<>& function);

/// The function as JSON that parse_value_function() reads back.
void write_value_function(std::ostream& out, const ValueFunction<>& function);

/// Saves it for load_value_function(). An earlier file is replaced only once the new one is complete.
void save_value_function(const std::filesystem::path& path, const ValueFunction<>& function);

/// Reads what write_value_function() wrote. `source` names the text in errors.
ValueFunction<> parse_value_function(std::string_view text, const std::string& source = "function");

ValueFunction<> load_value_function(const std::filesystem::path& path);

/// What a function knows of its criteria, for reading a table of new alternatives.
TableSpec table_spec_of(const ValueFunction<>& function);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/value_function_file.ipp"
#endif
