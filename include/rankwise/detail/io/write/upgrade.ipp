#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <system_error>

#include "rankwise/core/exact_weights.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/problem_reader.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/upgrade.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail::upgrading {

/// Adds a top-level line below the one that names the table, or else at the start, in the file's own line
/// ends.
inline std::string with_top_level_line(std::string_view text, const TomlDocument& toml,
                                       std::string_view line) {
  const std::string_view line_end = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  std::string_view rest = text;
  take(rest, "\uFEFF");
  const toml::node* table = toml.find("table");
  const Index lines_above = table != nullptr ? static_cast<Index>(table->source().end.line) : 0;
  for (Index i = 0; i < lines_above; ++i) take_line(rest);
  const std::string_view above = text.substr(0, text.size() - rest.size());
  const bool is_mid_line = lines_above > 0 && !above.ends_with('\n');
  return concat(above, is_mid_line ? line_end : "", line, line_end, rest);
}

/// Never over an earlier one: FILE.bak, then FILE.2.bak and so on.
inline std::filesystem::path back_up(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code fault;
  fs::path backup = fs::path{path} += ".bak";
  for (Index number = 2; fs::exists(fs::symlink_status(backup, fault)); ++number)
    backup = fs::path{path} += concat('.', number, ".bak");
  if (!fs::copy_file(path, backup, fault))
    refuse(backup.string(), ": the backup cannot be written (", fault.message(), "), so nothing was changed");
  return backup;
}

inline io::Upgrade upgrade_problem(const std::filesystem::path& path,
                                   const std::optional<std::filesystem::path>& table_override) {
  const std::string text = io::read_file(path, limits::toml_bytes);
  const ProblemReader reader{text, path};
  const io::ProblemFile problem = reader.read(table_override);
  const auto missing = find_missing_scales(problem.table, problem.statements);
  if (!missing) return {path};
  const std::string upgraded = with_top_level_line(text, reader.document(),
                                                   "ranges = \"observed\"  # Where no range is declared, a "
                                                   "weight spans the table's worst value to its best.");
  io::Upgrade done{
      path,
      {concat("Added ranges = \"observed\": as before, the weights refer to the table's own ranges of ",
              io::listed(io::names_of(problem.table.criterion_names().labels(), missing->criteria)))},
      back_up(path)};
  io::write_file(path, [&](std::ostream& out) { out << upgraded; });
  return done;
}

/// No JSON format has changed yet, so this only refuses a file that this release could not open.
inline void check_json(const std::filesystem::path& path) {
  const std::string text = io::read_file(path, limits::json_bytes);
  io::JsonValue::parse_any(text, path.string(),
                           Labels{"rankwise-answers", "rankwise-value-function", "rankwise-srmp"}, 1);
}

}  // namespace rankwise::detail::upgrading

namespace rankwise::io {

RANKWISE_INLINE Upgrade upgrade(const std::filesystem::path& path,
                                const std::optional<std::filesystem::path>& table_override) {
  if (is_problem_file(path)) return detail::upgrading::upgrade_problem(path, table_override);
  if (table_override)
    detail::refuse(path.string(), ": only a problem file (.toml) can be given another table");
  std::error_code fault;
  if (!std::filesystem::exists(path, fault)) detail::refuse(path.string(), ": no such file");
  if (std::filesystem::is_directory(path, fault))
    detail::refuse(path.string(), ": this is a directory; name a file in it");
  if (detail::lowercase(path.extension().string()) == ".json") detail::upgrading::check_json(path);
  return {path};
}

RANKWISE_INLINE std::string describe(const Upgrade& done) {
  if (done.changes.empty())
    return printable(done.path.string() + " needs no upgrade, and was left as it is.\n");
  return printable(detail::concat("Upgraded ", done.path.string(), ".\n", detail::join(done.changes, ".\n"),
                                  ".\nThe old file is kept as ", done.backup.string(), ".\n"));
}

}  // namespace rankwise::io
