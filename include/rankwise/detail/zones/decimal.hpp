#pragma once

#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace rankwise::detail::zoning {

/// The number that all of a text spells with a decimal point, whatever the host's locale.
inline std::optional<double> decimal_in(std::string_view text) {
  std::istringstream in{std::string{text}};
  in.imbue(std::locale::classic());
  double number = 0;
  return in >> number && in.eof() ? std::optional{number} : std::nullopt;
}

}  // namespace rankwise::detail::zoning
