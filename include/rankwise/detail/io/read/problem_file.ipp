#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/problem_reader.hpp"
#include "rankwise/detail/io/xmcda/xmcda_statements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_table.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/problem_file.hpp"

namespace rankwise::detail {

inline void list_answers_file(io::ProblemFile& problem, const std::filesystem::path& path) {
  const std::filesystem::path saved = io::answers_path(path);
  std::error_code fault;
  if (std::filesystem::exists(saved, fault) && std::ranges::count(problem.files, saved) == 0)
    problem.files.push_back(saved);
}

inline io::ProblemFile read_problem_by_kind(const std::filesystem::path& path,
                                            const std::optional<std::filesystem::path>& table_override) {
  if (io::is_problem_file(path))
    return ProblemReader{io::read_file(path, limits::toml_bytes), path}.read(table_override);
  if (table_override) refuse(path.string(), ": only a problem file (.toml) can be given another table");
  if (io::is_xmcda(path)) return io::read_xmcda({path});
  auto [table, layout] = io::read_table_file(path);
  return {.table = std::move(table), .table_path = path, .layout = std::move(layout), .files = {path}};
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE bool is_problem_file(const std::filesystem::path& path) {
  return detail::lowercase(path.extension().string()) == ".toml";
}

RANKWISE_INLINE ProblemFile with_saved_answers(ProblemFile problem, const std::filesystem::path& path) {
  for (const Statement& answer : saved_statements(answers_path(path), problem.table)) {
    problem.statements.add(answer);
    ++problem.answers;
  }
  detail::list_answers_file(problem, path);
  return problem;
}

RANKWISE_INLINE ProblemFile read_xmcda(const List<std::filesystem::path>& paths,
                                       const XmcdaOptions& options) {
  using namespace detail::xmcda;
  Blocks blocks{paths, options};
  const Hierarchy tree{blocks};
  const Categories classes{blocks};
  TableReader reader{blocks, tree};
  ProblemFile problem{.table = reader.table(blocks),
                      .classes = classes.ordered(),
                      .table_path = blocks.place(),
                      .files = blocks.paths()};
  problem.statements = StatementReader{reader.alternatives(), problem.table, tree, classes}.read(blocks);
  const Parameters parameters = read_parameters(blocks);
  problem.strictly_monotone = parameters.is_strict;
  // The services that take comparisons assume nothing of the shapes unless they are given points.
  const bool is_general = !reader.has_weights() && (problem.statements.count() > 0 || blocks.has_version_2());
  problem.model = reader.model().value_or(parameters.model.value_or(is_general ? "general" : "linear"));
  if (!reader.model() && !parameters.model && is_general)
    blocks.note_taken("general model, as no characteristic points are given");
  if (!problem.classes.empty())
    blocks.note_taken("classes from worst to best: " + detail::join(problem.classes, ", "));
  if (problem.classes.empty() && classes.count() > 0) blocks.note_skipped("categories with no order");
  blocks.refuse_rest();
  problem.xmcda = blocks.source(reader.alternatives(), reader.criteria());
  return problem;
}

RANKWISE_INLINE ProblemFile read_problem_without_answers(
    const std::filesystem::path& path, const std::optional<std::filesystem::path>& table_override) {
  ProblemFile problem = detail::read_problem_by_kind(path, table_override);
  detail::list_answers_file(problem, path);
  return problem;
}

RANKWISE_INLINE ProblemFile read_problem(const std::filesystem::path& path,
                                         const std::optional<std::filesystem::path>& table_override) {
  return with_saved_answers(detail::read_problem_by_kind(path, table_override), path);
}

}  // namespace rankwise::io
