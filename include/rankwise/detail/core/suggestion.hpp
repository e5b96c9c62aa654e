#pragma once

#include <string>
#include <string_view>

#include "rankwise/detail/list.hpp"

// Include core/names.hpp, which brings in this and its definition.
namespace rankwise::detail {

/// "; did you mean 'X'?" for the known name nearest to a misspelt one, or nothing if none is near.
std::string suggestion(std::string_view misspelt, const List<std::string>& known);

}  // namespace rankwise::detail
