#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/read/toml_document.hpp"
#include "rankwise/io/table_columns.hpp"
#include "rankwise/io/xmcda_blocks.hpp"

namespace rankwise::io {

/// A table, what was said about it, and the model to use.
struct ProblemFile {
  Table table;
  Statements statements = {};
  std::string model = "linear";           ///< "linear", "piecewise", "general" or "choquet".
  int segments = 2;                       ///< For criteria that give none of their own.
  std::optional<std::string> prior = {};  ///< "uniform" or "weights".
  bool strictly_monotone = false;  ///< Whether every increment of a marginal value is strictly positive.
  double min_margin = 0;           ///< The least difference in value that a strict statement demands.
  double indifference = 0;         ///< SMAA's threshold on a difference in value.
  Index answers = 0;  ///< How many of the statements, at their end, are saved answers to `rankwise ask`.
  std::filesystem::path table_path = {};
  Layout layout = {};                     ///< How the table's file was understood.
  std::optional<XmcdaSource> xmcda = {};  ///< In place of the layout, if the problem came from XMCDA.
};

}  // namespace rankwise::io

namespace rankwise::detail {

class ProblemReader {
 public:
  using Load = std::string (*)(const std::filesystem::path&);

  /// `text` is that of the file at `path`, and `load` gives the bytes of each file that it names.
  ProblemReader(std::string_view text, const std::filesystem::path& path, Load load)
      : folder_{path.parent_path()}, toml_{text, path.string()}, load_{load} {}

  io::ProblemFile read(const std::optional<std::filesystem::path>& table_override) const;

 private:
  const toml::node* find(std::string_view key) const { return toml_.root().get(key); }

  bool is_top_level(const std::string& key) const;

  static bool is_criterion(const toml::node& node);

  /// First of all, since a later version may have keys that this one does not know.
  void check_version() const;

  std::filesystem::path table_path() const;

  std::filesystem::path file_named(const toml::node& node, std::string_view key) const;

  io::TableSpec table_spec() const;

  io::ColumnSpec column(const std::string& name, const toml::node& node) const;

  void read_column_key(const std::string& key, const toml::node& node, io::ColumnSpec& spec) const;

  Direction direction(const toml::node& node, const std::string& criterion) const;

  /// TOML gives a section every key after its heading, which surprises those who add lines at the end.
  void refuse_if_misplaced(const std::string& key, const toml::node& node) const;

  void read_settings(io::ProblemFile& problem) const;

  /// The default model would ignore them, and give an answer that the writer did not ask for.
  void refuse_segments_without_model(const io::TableSpec& spec) const;

  Statements statements(const toml::node& node, const Table& table) const;

  Labels top_level_keys_{
      "version",     "table",      "decimal_mark",      "ignore",     "model",    "segments",
      "prior",       "min_margin", "strictly_monotone", "statements", "criteria", "draws",
      "indifference"};
  std::filesystem::path folder_;
  TomlDocument toml_;
  Load load_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

/// Adds the answers that were saved for the problem at `path`, if there are any, to its statements.
ProblemFile with_saved_answers(ProblemFile problem, const std::filesystem::path& path);

/// Reads one problem from files of XMCDA 2, 3 or 4, and from the XML files in any folders among them.
ProblemFile read_xmcda(const List<std::filesystem::path>& paths, const XmcdaOptions& options = {});

/// Reads a problem file and its table, or `table_override` in place of that table.
/// A folder or an XML file is read as XMCDA. Any other path that does not end in .toml is read as a bare
/// table, with no statements.
ProblemFile read_problem(const std::filesystem::path& path,
                         const std::optional<std::filesystem::path>& table_override = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/problem_file.ipp"
#endif
