#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/choice_options.hpp"
#include "rankwise/detail/io/read/problem_keys/key_families.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::detail {

/// Reads the frame of a problem file: its version, its table and the entries of [criteria]. Every other key
/// goes to the KeyFamily that claims it.
class ProblemReader {
 public:
  static std::string load_from_disk(const std::filesystem::path& path) { return io::read_file(path); }

  /// `text` is that of the file at `path`, and `load` gives the bytes of each file that it names.
  ProblemReader(std::string_view text, const std::filesystem::path& path,
                NamedFiles::Load load = load_from_disk)
      : toml_{text, path.string()}, files_{path, std::move(load)} {
    for (const auto& family : families_) {
      for (std::string& key : family->keys()) keys_.push_back(std::move(key));
      for (std::string& key : family->criterion_keys()) criterion_keys_.push_back(std::move(key));
    }
  }

  io::ProblemFile read(const std::optional<std::filesystem::path>& table_override) const {
    check_version();
    refuse_unknown_keys();
    const io::TableSpec spec = table_spec();
    const bool lacks_table = !table_override && toml_.find("table") == nullptr;
    if (lacks_table && toml_.find("choices") == nullptr)
      refuse(toml_.source(), ": no table is named; add table = \"FILE.csv\" at the top");
    NamedFiles files = files_;
    const auto [path, bytes] =
        table_override ? files.open(*table_override) : files.open(toml_, lacks_table ? "choices" : "table");
    io::TableCells cells = lacks_table ? cells_of_options(bytes, spec, path.string())
                                       : io::parse_table_cells(bytes, spec, path.string());

    io::ProblemFile problem{
        .table = {{maximize("none")}, {{"none", {0}}}}, .table_path = path, .layout = cells.layout};
    for (const auto& family : families_) family->prepare(toml_, cells, problem);
    problem.table = io::table_of(cells);
    for (const auto& family : families_) family->read({toml_, spec, files, cells}, problem);
    problem.files = files.paths();
    return problem;
  }

  const TomlDocument& document() const { return toml_; }

 private:
  static bool has(const Labels& keys, const std::string& key) { return std::ranges::count(keys, key) > 0; }

  static bool is_criterion(const toml::node& node) {
    return node.is_table() || (node.is_string() && direction_named(node.as_string()->get()));
  }

  /// First of all, since a later version may have keys that this one does not know.
  void check_version() const {
    const auto* node = toml_.find("version");
    if (node != nullptr && toml_.number(*node, "version") != 1) {
      toml_.refuse_at(*node, "this is a version ", toml_.number(*node, "version"),
                      " file, and this rankwise reads only version 1");
    }
  }

  void refuse_unknown_keys() const {
    for (const auto& [key, node] : toml_.entries(toml_.root(), "")) {
      if (has(keys_, key)) continue;
      const std::string hint = suggestion(key, keys_);
      toml_.refuse_at(*node, "unknown key ", quote(key),
                      is_criterion(*node) && hint.empty() ? "; a criterion belongs below [criteria]" : hint);
    }
  }

  io::TableSpec table_spec() const {
    io::TableSpec spec;
    if (const auto* section = toml_.find("criteria")) {
      for (const auto& [name, node] : toml_.entries(*section, "criteria"))
        spec.criteria.push_back(column(name, *node));
    }
    for (const auto& family : families_) family->describe_table(toml_, spec);
    return spec;
  }

  io::ColumnSpec column(const std::string& name, const toml::node& node) const {
    io::ColumnSpec spec{.name = name, .origin = toml_.origin(node)};
    if (!is_criterion(node)) refuse_if_misplaced(name, node);
    if (node.is_table()) {
      for (const auto& [key, value] : toml_.entries(node, name)) {
        read_criterion_key(key, *value, spec);
        if (value->is_array() && value->as_array()->empty()) toml_.refuse_at(*value, quote(key), " is empty");
      }
    } else {
      read_criterion_key("direction", node, spec);
    }
    at_place(spec.origin, [&] {
      Criterion{name, spec.direction.value_or(Direction::maximize), spec.scale}.validate();
    });
    return spec;
  }

  void read_criterion_key(const std::string& key, const toml::node& node, io::ColumnSpec& spec) const {
    for (const auto& family : families_) {
      if (has(family->criterion_keys(), key)) return family->read_criterion_key(toml_, key, node, spec);
    }
    refuse_if_misplaced(key, node);
    toml_.refuse_at(node, "unknown key ", quote(key), " for criterion ", quote(spec.name), " (it takes ",
                    join(criterion_keys_, ", "), ")", suggestion(key, criterion_keys_));
  }

  /// TOML gives a section every key after its heading, which surprises those who add lines at the end.
  void refuse_if_misplaced(const std::string& key, const toml::node& node) const {
    if (has(keys_, key))
      toml_.refuse_at(node, quote(key),
                      " stands below [criteria] and so counts as part of it; move it above");
  }

  TomlDocument toml_;
  NamedFiles files_;
  KeyFamilies families_ = key_families();
  Labels keys_{"version", "table", "criteria"};
  Labels criterion_keys_;
};

}  // namespace rankwise::detail
