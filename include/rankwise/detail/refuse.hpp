#pragma once

#include <string>

#include "rankwise/detail/text.hpp"

// Include core/error.hpp, which brings in this and its definition.
namespace rankwise::detail {

[[noreturn]] void throw_input_error(const std::string& message);

/// Throws an InputError whose message is the parts, joined.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw_input_error(concat(parts...));
}

}  // namespace rankwise::detail
