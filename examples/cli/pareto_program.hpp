#pragma once

#include <rankwise/zones/evolve_result.hpp>
#include <string>

namespace rankwise::cli {

/// A function for evolve_in_batches() that runs a shell command once for each generation (POSIX only). The
/// command reads a line of variables for each decision, and prints a line of objectives and constraints.
BatchFunction program_function(std::string command);

}  // namespace rankwise::cli
