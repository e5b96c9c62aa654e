#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "rankwise/detail/io/read/problem_keys/key_family.hpp"

namespace rankwise::detail {

/// Groups of criteria, and local weights.
class TreeKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"groups", "weight_tolerance"}; }
  Labels criterion_keys() const override { return {"group", "weight"}; }

  void read_criterion_key(const TomlDocument& toml, const std::string& key, const toml::node& value,
                          io::ColumnSpec& column) const override {
    read_member_key(toml, key, value, column.scale.group, column.scale.weight);
  }

  void prepare(const TomlDocument& toml, io::TableCells& cells, io::ProblemFile& /*problem*/) const override {
    TableOptions& options = cells.options;
    const toml::node* section = toml.find("groups");
    if (section != nullptr) {
      options.groups.clear();
      for (const auto& [name, node] : toml.entries(*section, "groups"))
        options.groups.push_back(read_group(toml, name, *node));
    }
    if (const auto* node = toml.find("weight_tolerance"))
      options.weight_tolerance = toml.number(*node, "weight_tolerance");
    // The table checks this too, but would blame its own file.
    at_place(toml.source(), [&] { CriteriaTree{cells.criteria, options.groups, options.weight_tolerance}; });
  }

  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    if (const double tolerance = problem.table.tree().weight_tolerance(); tolerance > 0)
      out << "weight_tolerance = " << toml_number(tolerance) << '\n';
  }

  void write_sections(std::ostream& out, const io::ProblemFile& problem) const override {
    const List<Group>& groups = problem.table.options().groups;
    if (!groups.empty()) out << "\n[groups]\n";
    for (const Group& group : groups) {
      Labels entries;
      write_member(group.group, group.weight, entries);
      out << toml_key(group.name) << " = "
          << (entries.empty() ? "{}" : concat("{ ", join(entries, ", "), " }")) << '\n';
    }
  }

  void write_criterion(const Criterion& criterion, Labels& entries) const override {
    write_member(criterion.scale.group, criterion.scale.weight, entries);
  }

 private:
  static void read_member_key(const TomlDocument& toml, const std::string& key, const toml::node& value,
                              std::string& group, std::optional<double>& weight) {
    if (key == "group") {
      group = single_spaced(toml.text(value, key));
      if (group.empty()) toml.refuse_at(value, "'group' must name a group");
      return;
    }
    if (value.is_array()) {
      toml.refuse_at(value,
                     "'weight' takes one number; for bounds use weight_tolerance, or a statement such as "
                     "\"0.2 <= w(design) / w(quality) <= 0.3\"");
    }
    weight = toml.number(value, key);
    if (weight < 0) toml.refuse_at(value, "'weight' cannot be negative");
  }

  Group read_group(const TomlDocument& toml, const std::string& name, const toml::node& node) const {
    if (!node.is_table()) {
      toml.refuse_at(node, quote(name),
                     " stands below [groups], so it must be a group: write { weight = 60 }, or "
                     "{} if nothing is known of it, and name its members with group = ",
                     toml_string(name),
                     " under [criteria]. A key of the problem itself belongs above all sections");
    }
    Group group{single_spaced(name)};
    for (const auto& [key, value] : toml.entries(node, name)) {
      if (key != "group" && key != "weight") {
        toml.refuse_at(*value, "unknown key ", quote(key), " for group ", quote(name),
                       " (it takes group, weight)", suggestion(key, criterion_keys()));
      }
      read_member_key(toml, key, *value, group.group, group.weight);
    }
    return group;
  }

  static void write_member(const std::string& group, const std::optional<double>& weight, Labels& entries) {
    if (!group.empty()) entries.push_back("group = " + toml_string(group));
    if (weight) entries.push_back("weight = " + toml_number(*weight));
  }
};

}  // namespace rankwise::detail
