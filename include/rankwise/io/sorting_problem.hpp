#pragma once

#include "rankwise/additive/sorting_problem.hpp"
#include "rankwise/io/problem_contents.hpp"

namespace rankwise::io {

/// A file's table, model, classes and statements, followed by the examples of its class column. Throws if it
/// names no classes.
///
///     const Sorting found = sort_into_classes(io::sorting_problem(io::read_problem("grants.toml")));
SortingProblem sorting_problem(const ProblemFile& file);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/sorting_problem.ipp"
#endif
