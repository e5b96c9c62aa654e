#pragma once

#include <string>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

RANKWISE_INLINE void throw_input_error(const std::string& message) { throw InputError{message}; }

}  // namespace rankwise::detail
