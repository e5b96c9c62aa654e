#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/risk/network.hpp"

namespace rankwise::io {

/// A decision network from BIFXML or GeNIe's XDSL, told apart by the root element. `source` names the text in
/// messages.
risk::Network parse_network(std::string_view bytes, const std::string& source);

/// Reads a BIFXML or XDSL file, whatever its extension.
risk::Network read_network(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/network_file.ipp"
#endif
