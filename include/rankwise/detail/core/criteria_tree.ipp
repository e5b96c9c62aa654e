#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/criteria_tree.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

inline List<Group> groups_named_by(const List<Criterion>& criteria) {
  List<Group> groups;
  for (const Criterion& criterion : criteria) {
    const std::string& name = criterion.scale.group;
    if (!name.empty() && std::ranges::count(groups, name, &Group::name) == 0) groups.push_back({name});
  }
  return groups;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE CriteriaTree::CriteriaTree(const List<Criterion>& criteria, List<Group> groups,
                                           double weight_tolerance)
    : criteria_{criteria.count()}, weight_tolerance_{weight_tolerance} {
  if (groups.empty()) groups = detail::groups_named_by(criteria);
  limits::require(groups.count(), limits::groups, "groups");
  List<Group> members;
  Labels names;
  for (const Criterion& criterion : criteria) {
    members.push_back({criterion.name, criterion.scale.weight, criterion.scale.group});
    names.push_back(criterion.name);
  }
  for (Group& group : groups) {
    if (std::ranges::count(criteria, group.name, &Criterion::name) > 0)
      detail::refuse(detail::quote(group.name), " names both a group and a criterion; rename one of them");
    names.push_back(group.name);
    members.push_back(std::move(group));
  }
  names_ = Names{groups.empty() ? "criterion" : "criterion or group", std::move(names)};
  nodes_ = List<Node>(count() + 1);
  find_parents(members);
  refuse_cycles();
  gather_members();
  for (Index node = root; node < count(); ++node) share_out(node, members);

  if (!(weight_tolerance >= 0 && weight_tolerance < 1))
    detail::refuse("weight_tolerance must be from 0 to below 1, such as 0.25, not ", weight_tolerance);
  if (weight_tolerance > 0 && !has_weights())
    detail::refuse("weight_tolerance is given, but no criterion or group has a weight for it to vary");
}

RANKWISE_INLINE void CriteriaTree::find_parents(const List<Group>& members) {
  const Names group_names{"group", Labels(names_.labels().begin() + criteria_, names_.labels().end())};
  for (Index node = 0; node < count(); ++node) {
    const std::string& wanted = members[node].group;
    if (wanted.empty()) continue;
    const std::optional<Index> found = group_names.find(wanted);
    if (!found) {
      detail::refuse(detail::quote(names_[node]), " is in the group ", detail::quote(wanted),
                     ", which is not among the groups", detail::suggestion(wanted, group_names.labels()));
    }
    at(node).parent = criteria_ + *found;
  }
}

RANKWISE_INLINE void CriteriaTree::refuse_cycles() const {
  for (const Index group : groups()) {
    Labels path{detail::quote(names_[group])};
    Index above = parent(group);
    while (above != root && path.count() <= count()) {
      path.push_back(detail::quote(names_[above]));
      if (above == group)
        detail::refuse("the groups form a cycle: ", detail::join(path, " in "),
                       "; put one of them at the top");
      above = parent(above);
    }
  }
}

RANKWISE_INLINE void CriteriaTree::gather_members() {
  for (Index j = 0; j < criteria_; ++j) {
    for (Index node = j; node != root; node = parent(node)) {
      if (at(node).criteria.empty()) at(parent(node)).children.push_back(node);
      at(node).criteria.push_back(j);
    }
    at(root).criteria.push_back(j);
  }
  for (const Index group : groups()) {
    if (criteria_under(group).empty()) {
      detail::refuse("the group ", detail::quote(names_[group]),
                     " is empty; put a criterion in it, or take it out");
    }
  }
  for (const Index node : in_order()) at(node).depth = depth(parent(node)) + 1;
}

RANKWISE_INLINE void CriteriaTree::share_out(Index node, const List<Group>& members) {
  Labels weighted;
  Labels unweighted;
  double total = 0;
  for (const Index child : children(node)) {
    const std::optional<double>& weight = members[child].weight;
    (weight ? weighted : unweighted).push_back(detail::quote(names_[child]));
    if (weight && !(*weight >= 0 && std::isfinite(*weight)))
      detail::refuse("the weight of ", weighted.back(), " must be a number from 0, not ", *weight);
    total += weight.value_or(0);
  }
  if (weighted.empty()) return;
  const std::string where = node == root ? "at the top" : "in the group " + detail::quote(names_[node]);
  if (!unweighted.empty()) {
    detail::refuse(where, ", ", weighted.front(), " has a weight, but there is none for ",
                   detail::join(unweighted, ", "),
                   "; weights are rescaled among siblings, so give one to each of them or to none");
  }
  if (!(total > 0 && std::isfinite(total))) detail::refuse("the weights ", where, " add up to ", total);
  for (const Index child : children(node)) at(child).share = members[child].weight.value_or(0) / total;
}

RANKWISE_INLINE List<Index> CriteriaTree::groups() const {
  List<Index> nodes;
  for (Index node = criteria_; node < count(); ++node) nodes.push_back(node);
  return nodes;
}

RANKWISE_INLINE List<Index> CriteriaTree::in_order() const {
  List<Index> listed;
  List<Index> waiting{root};
  while (!waiting.empty()) {
    const Index node = waiting.back();
    waiting.pop_back();
    if (node != root) listed.push_back(node);
    for (Index i = children(node).count() - 1; i >= 0; --i) waiting.push_back(children(node)[i]);
  }
  return listed;
}

RANKWISE_INLINE double CriteriaTree::sum_under(Index node, const Vector& by_criterion) const {
  double sum = 0;
  for (const Index j : criteria_under(node)) sum += by_criterion[j];
  return sum;
}

RANKWISE_INLINE bool CriteriaTree::has_weights() const {
  return std::ranges::any_of(nodes_, [](const Node& node) { return node.share.has_value(); });
}

RANKWISE_INLINE std::optional<Vector> CriteriaTree::stated_weights() const {
  if (!has_weights()) return std::nullopt;
  Vector weights(criteria_);
  for (Index j = 0; j < criteria_; ++j) {
    bool is_settled = true;
    weights[j] = 1;
    for (Index node = j; node != root; node = parent(node)) {
      weights[j] *= local_weight(node).value_or(1);
      is_settled = is_settled && (local_weight(node) || children(parent(node)).count() == 1);
    }
    if (!is_settled && weights[j] > 0) return std::nullopt;
  }
  return weights;
}

}  // namespace rankwise
