#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/toml_document.hpp"
#include "rankwise/detail/io/write/toml_text.hpp"
#include "rankwise/io/problem_contents.hpp"
#include "rankwise/io/table_cells.hpp"

namespace rankwise::detail {

/// Opens the files that a problem file names, and keeps the list of them.
class NamedFiles {
 public:
  using Load = std::function<std::string(const std::filesystem::path&)>;

  struct File {
    std::filesystem::path path;
    std::string bytes;
  };

  NamedFiles(const std::filesystem::path& problem, Load load)
      : folder_{problem.parent_path()}, load_{std::move(load)}, paths_{problem} {}

  File open(const std::filesystem::path& path) {
    paths_.push_back(path);
    return {path, load_(path)};
  }

  /// The file that a top-level key names, relative to the problem file. The key must be there.
  File open(const TomlDocument& toml, std::string_view key) {
    const toml::node& node = *toml.find(key);
    const std::string name = toml.text(node, key);
    if (name.empty() || name.find('\0') != std::string::npos)
      toml.refuse_at(node, quote(key), " must name a file");
    return at_place(toml.origin(node), [&] {
      return open(folder_ / std::u8string{name.begin(), name.end()});
    });
  }

  const List<std::filesystem::path>& paths() const { return paths_; }

 private:
  std::filesystem::path folder_;
  Load load_;
  List<std::filesystem::path> paths_;
};

/// What a family of keys may consult once the table has been read.
struct ProblemInput {
  const TomlDocument& toml;
  const io::TableSpec& spec;
  NamedFiles& files;
  const io::TableCells& cells;  ///< As step 3 left them.
};

/// Keys of the problem file that belong together, with their reading and their writing. A new family
/// overrides the steps that concern it, in a file of its own, and is listed in key_families(). Any key that
/// no family claims is refused.
class KeyFamily {
 public:
  virtual ~KeyFamily() = default;

  /// Its keys and sections at the top level.
  virtual Labels keys() const { return {}; }
  /// Its keys within an entry of [criteria].
  virtual Labels criterion_keys() const { return {}; }

  /// Step 1: reads one of criterion_keys().
  virtual void read_criterion_key(const TomlDocument& /*toml*/, const std::string& /*key*/,
                                  const toml::node& /*value*/, io::ColumnSpec& /*column*/) const {}
  /// Step 2: says how the table is to be read.
  virtual void describe_table(const TomlDocument& /*toml*/, io::TableSpec& /*spec*/) const {}
  /// Step 3: changes the cells before the table is made of them. Until then the problem's table is a
  /// stand-in.
  virtual void prepare(const TomlDocument& /*toml*/, io::TableCells& /*cells*/,
                       io::ProblemFile& /*problem*/) const {}
  /// Step 4: adds to the problem, which holds the table and what earlier families have added.
  virtual void read(const ProblemInput& /*input*/, io::ProblemFile& /*problem*/) const {}

  /// Writes its lines above [criteria].
  virtual void write(std::ostream& /*out*/, const io::ProblemFile& /*problem*/) const {}
  /// Writes its sections, which TOML wants below all plain keys.
  virtual void write_sections(std::ostream& /*out*/, const io::ProblemFile& /*problem*/) const {}
  /// Adds its entries for a criterion, such as "segments = 3".
  virtual void write_criterion(const Criterion& /*criterion*/, Labels& /*entries*/) const {}
};

}  // namespace rankwise::detail
