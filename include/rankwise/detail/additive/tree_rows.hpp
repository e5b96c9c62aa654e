#pragma once

#include <utility>

#include "rankwise/additive/preference_row.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise::detail {

/// The coefficients on θ of a criterion's or a group's weight.
inline Vector weight_of_node(const FeatureMap<>& map, const CriteriaTree& tree, Index node) {
  Vector coefficients = Vector::Zero(map.parameters());
  for (const Index j : tree.criteria_under(node)) coefficients += map.weight(j);
  return coefficients;
}

/// What the local weights of a node's children say of θ. Each row compares two of them, so it holds whatever
/// the node itself weighs.
inline void add_sibling_rows(const FeatureMap<>& map, const CriteriaTree& tree, Index node,
                             List<PreferenceRow>& rows) {
  const List<Index>& children = tree.children(node);
  if (children.count() < 2 || !tree.local_weight(children[0])) return;
  List<Vector> weights;
  List<double> shares;
  Index heaviest = 0;
  for (const Index child : children) {
    weights.push_back(weight_of_node(map, tree, child));
    shares.push_back(tree.local_weight(child).value_or(0));
    if (shares.back() > shares[heaviest]) heaviest = shares.count() - 1;
  }
  const auto add = [&](Index i, Sense sense, double ratio, Index k) {
    const Vector coefficients = weights[i] - ratio * weights[k];
    rows.push_back({lp::terms_of(coefficients), sense});
  };
  const double tolerance = tree.weight_tolerance();
  for (Index i = 0; i < children.count(); ++i) {
    if (tolerance == 0 || shares[i] == 0) {
      if (i != heaviest) add(i, Sense::equal, shares[i] / shares[heaviest], heaviest);
      continue;
    }
    for (Index k = 0; k < children.count(); ++k) {
      if (k != i && shares[k] > 0)
        add(i, Sense::weak, shares[i] * (1 - tolerance) / (shares[k] * (1 + tolerance)), k);
    }
  }
}

inline void add_tree_rows(const FeatureMap<>& map, const CriteriaTree& tree, List<PreferenceRow>& rows) {
  add_sibling_rows(map, tree, CriteriaTree::root, rows);
  for (const Index group : tree.groups()) add_sibling_rows(map, tree, group, rows);
}

}  // namespace rankwise::detail
