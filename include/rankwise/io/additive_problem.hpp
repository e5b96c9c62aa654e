#pragma once

#include "rankwise/additive/problem.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/io/problem_file.hpp"

namespace rankwise::io {

/// The problem that a file describes, under the model that it names.
///
///     const AdditiveProblem problem = io::additive_problem(io::read_problem("cars.toml"));
///
/// If the file states exact weights and a criterion has no scale, this throws an InputError with the lines to
/// add.
AdditiveProblem additive_problem(const ProblemFile& file);

/// `options` with the prior and the indifference threshold that a file gives.
SmaaOptions smaa_options(const ProblemFile& file, SmaaOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/additive_problem.ipp"
#endif
