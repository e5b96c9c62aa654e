#pragma once

#include <string>

#include "rankwise/zones/population.hpp"

namespace rankwise::io {

/// A function for evolve_in_batches() that runs a shell command once for each generation (POSIX only). The
/// command reads a line of variables for each decision, and prints a line of objectives and constraints.
BatchFunction program_function(std::string command);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/pareto_program.ipp"
#endif
