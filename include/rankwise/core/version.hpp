#pragma once

#include <string_view>

namespace rankwise {

inline constexpr std::string_view version = "0.2.0";

}  // namespace rankwise
