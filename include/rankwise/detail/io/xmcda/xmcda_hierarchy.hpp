#pragma once

#include <map>
#include <string>

#include "rankwise/detail/io/xmcda/xmcda_blocks.hpp"

namespace rankwise::detail::xmcda {

/// A tree of criteria: version 2's <hierarchy>, whose nodes have ids and hold sets of criteria, or version
/// 4's <criteriaHierarchy>, where each node is a criterion. A node above all others is the overall value.
class Hierarchy {
 public:
  explicit Hierarchy(Blocks& blocks) {
    const List<Element> taken = blocks.take({"hierarchy", "criteriahierarchy"});
    if (taken.empty()) return;
    if (taken.count() > 1) taken[1].refuse("a second hierarchy of criteria");
    const List<Element> top = nodes_under(taken[0]);
    if (top.count() == 1 && is_inner(top[0])) root_ = id_of(top[0]);
    for (const Element& node : top) add(node, "");
  }

  /// The group above a criterion or a group, by their ids. Empty at the top.
  std::string parent(const std::string& id) const { return parents_.contains(id) ? parents_.at(id) : ""; }
  const Labels& groups() const { return groups_; }
  const List<Element>& leaves() const { return leaves_; }
  bool is_root(const std::string& id) const { return id == "0" || (!id.empty() && id == root_); }
  bool is_group(const std::string& id) const { return std::ranges::count(groups_, id) > 0; }

 private:
  static List<Element> nodes_under(const Element& element) {
    return element.within({"nodes"}).all({"node"}, {"criterionid", "criteriaset"});
  }

  static bool is_inner(const Element& node) {
    return !nodes_under(node).empty() || node.child({"criteriaset"});
  }

  static std::string id_of(const Element& node) {
    const Element criterion = node.child({"criterionid"});
    std::string id = criterion ? criterion.text() : node.attribute("id");
    if (id.empty()) node.refuse("this node has no id");
    return id;
  }

  void place(const Element& where, const std::string& id, const std::string& above) {
    at_place(where.place(), [&] { limits::require(std::ssize(parents_), 2 * limits::criteria, "nodes"); });
    if (!parents_.emplace(id, above).second) where.refuse(quote(id), " is in the hierarchy twice");
  }

  void add_leaf(const Element& reference, const std::string& above) {
    place(reference, reference.text(), above);
    leaves_.push_back(reference);
  }

  void add(const Element& node, const std::string& above) {
    if (!is_inner(node)) return add_leaf(node.required({"criterionid"}), above);
    const std::string id = id_of(node);
    place(node, id, above);
    const std::string own = id == root_ ? "" : groups_.emplace_back(id);
    for (const Element& child : nodes_under(node)) add(child, own);
    if (const Element set = node.child({"criteriaset"})) {
      for (const Element& member : set.all({"element"})) add_leaf(member.required({"criterionid"}), own);
    }
  }

  std::string root_;
  Labels groups_;
  List<Element> leaves_;
  std::map<std::string, std::string> parents_;
};

}  // namespace rankwise::detail::xmcda
