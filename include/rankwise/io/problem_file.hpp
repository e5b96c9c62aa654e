#pragma once

#include <filesystem>
#include <optional>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/io/problem_contents.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::io {

/// Reads a problem file, its table, and the answers that were saved for it.
///
///     const io::ProblemFile file = io::read_problem("cars.toml");
///     const Analysis found = analyze(io::additive_problem(file));
///
/// `table_override` is read in place of the table that the file names. A folder or an XML file is read as
/// XMCDA. Any other path that does not end in .toml is read as a bare table, with no statements of its own.
/// Faulty input throws an InputError that names the file, the line and the cause.
ProblemFile read_problem(const std::filesystem::path& path,
                         const std::optional<std::filesystem::path>& table_override = {});

/// Like read_problem(), for work that has no use for saved answers. Their file is not opened, so nothing in
/// it can stand in the way, but it is still listed in ProblemFile::files.
ProblemFile read_problem_without_answers(const std::filesystem::path& path,
                                         const std::optional<std::filesystem::path>& table_override = {});

/// Adds the answers that were saved for the problem at `path`, if there are any, to its statements.
ProblemFile with_saved_answers(ProblemFile problem, const std::filesystem::path& path);

/// Reads one problem from files of XMCDA 2, 3 or 4, and from the XML files in any folders among them.
ProblemFile read_xmcda(const List<std::filesystem::path>& paths, const XmcdaOptions& options = {});

/// Whether a path ends in .toml, in any letter case.
bool is_problem_file(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/problem_file.ipp"
#endif
