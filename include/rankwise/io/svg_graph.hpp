#pragma once

#include <string>

#include "rankwise/io/dot.hpp"

namespace rankwise::io {

/// For up to a few dozen nodes. Graphviz draws larger ones from to_dot().
std::string to_svg(const Graph& graph);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg_graph.ipp"
#endif
