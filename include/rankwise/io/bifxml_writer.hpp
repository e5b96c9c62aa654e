#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/risk/network.hpp"

namespace rankwise::io {

/// Writes BIFXML 0.3, with the digits that it takes to read each number back.
void write_bifxml(std::ostream& out, const risk::Network& network);

void save_bifxml(const std::filesystem::path& path, const risk::Network& network);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/bifxml_writer.ipp"
#endif
