#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/bifxml_reader.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/xdsl_reader.hpp"
#include "rankwise/io/network_file.hpp"

namespace rankwise::io {

RANKWISE_INLINE risk::Network parse_network(std::string_view bytes, const std::string& source) {
  const XmlDocument document{bytes, source};
  const std::string root = XmlDocument::name(document.root());
  if (root != "bif" && root != "smile") {
    document.refuse(document.root(), "the root element is ", detail::quote(document.root().name()),
                    ", not BIF (for BIFXML) or smile (for XDSL)");
  }
  List<risk::Node> nodes =
      root == "bif" ? detail::bifxml::read_nodes(document) : detail::xdsl::Reader{document}.read();
  try {
    return risk::Network{std::move(nodes)};
  } catch (const InputError& error) {
    if (std::string_view{error.what()}.starts_with(source)) throw;
    detail::refuse(source, ": ", error.what());
  }
}

RANKWISE_INLINE risk::Network read_network(const std::filesystem::path& path) {
  return parse_network(read_file(path, limits::xml_bytes), path.string());
}

}  // namespace rankwise::io
