#pragma once

#include <optional>
#include <string>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

namespace limits {
inline constexpr Index groups = 1'000;
}  // namespace limits

/// A group of criteria, or of other groups. Its weight is the sum of its members' weights.
struct Group {
  std::string name;
  /// Its weight among its siblings, on any common scale.
  std::optional<double> weight = {};
  /// The group that it belongs to, or empty at the top.
  std::string group = {};
};

/// How a table's criteria are grouped, and the local weights that are given. Without groups, every criterion
/// is a child of the root.
///
///     const CriteriaTree& tree = bids.tree();
///     for (const Index group : tree.groups()) print(tree.names()[group], tree.sum_under(group, weights));
///
/// The first nodes are the criteria, in the table's order, and the groups follow. A group's criteria need not
/// be neighbours in the table.
class CriteriaTree {
 public:
  /// The parent of the nodes at the top. It has no name.
  static constexpr Index root = -1;

  /// It has no nodes.
  CriteriaTree() = default;
  /// If `groups` is empty, those that the criteria name are made, with no weights. Throws, naming the fault,
  /// for an unknown or empty group, a cycle, a name of both a group and a criterion, and weights on only some
  /// siblings.
  CriteriaTree(const List<Criterion>& criteria, List<Group> groups, double weight_tolerance = 0);

  /// Of all nodes.
  const Names& names() const { return names_; }
  /// The number of nodes.
  Index count() const { return names_.count(); }
  bool has_groups() const { return count() > criteria_; }
  bool is_group(Index node) const { return node >= criteria_; }
  /// The nodes that are groups, in the order in which they were given.
  List<Index> groups() const;
  /// All nodes as an outline lists them: each group, and then its members.
  List<Index> in_order() const;

  Index parent(Index node) const { return at(node).parent; }
  /// It is 1 at the top, and 0 for the root.
  Index depth(Index node) const { return at(node).depth; }
  /// Of a node or the root, in the order of their first criteria.
  const List<Index>& children(Index node) const { return at(node).children; }
  /// Of a node or the root, ascending. A criterion has itself.
  const List<Index>& criteria_under(Index node) const { return at(node).criteria; }
  /// The sum over those criteria of numbers that are given for all, such as weights or contributions.
  double sum_under(Index node, const Vector& by_criterion) const;

  /// Whether any node has a weight.
  bool has_weights() const;
  /// A node's share of its parent, if it was given a weight.
  std::optional<double> local_weight(Index node) const { return at(node).share; }
  /// Each local weight may be multiplied by any factor within this of 1, before they are rescaled.
  double weight_tolerance() const { return weight_tolerance_; }
  /// Each criterion's share of the whole, if the local weights settle them all. An only child needs none.
  std::optional<Vector> stated_weights() const;

 private:
  struct Node {
    Index parent = root;
    Index depth = 0;
    List<Index> children = {};
    List<Index> criteria = {};
    std::optional<double> share = {};
  };

  const Node& at(Index node) const { return nodes_[node + 1]; }
  Node& at(Index node) { return nodes_[node + 1]; }
  void find_parents(const List<Group>& members);
  void refuse_cycles() const;
  void gather_members();
  void share_out(Index node, const List<Group>& members);

  Names names_;
  Index criteria_ = 0;
  List<Node> nodes_;  // The root comes first.
  double weight_tolerance_ = 0;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/criteria_tree.ipp"
#endif
