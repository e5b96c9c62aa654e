#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/zones/deciding_columns.hpp"
#include "rankwise/detail/zones/numbered.hpp"
#include "rankwise/detail/zones/tree_grower.hpp"
#include "rankwise/zones/score.hpp"
#include "rankwise/zones/tree.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise::detail::zoning {

/// Each record's class. A numeric column's distinct values are its classes, in ascending order.
inline List<Bin> classes_of(const RecordColumn& target, Labels& names) {
  require_varied(target);
  List<double> distinct;
  for (const double value : target.values) {
    const auto at = std::ranges::lower_bound(distinct, value);
    if (at != distinct.end() && *at == value) continue;
    distinct.insert(at, value);
    if (distinct.count() > limits::classes) {
      refuse("column ", quote(target.name), " has over ", limits::classes,
             " distinct values, too many to be classes; say which are good, as in '>=90'");
    }
  }
  for (const double value : distinct) {
    names.push_back(target.is_categorical() ? target.levels[static_cast<Index>(value)] : concat(value));
  }
  List<Bin> classes(target.values.count());
  for (Index i = 0; i < classes.count(); ++i) {
    classes[i] = static_cast<Bin>(std::ranges::lower_bound(distinct, target.values[i]) - distinct.begin());
  }
  return classes;
}

/// Grows a tree whose target and class names are set.
inline ZoneTree grown(ZoneTree tree, const Inputs& inputs, const List<Bin>& classes,
                      const ZoneTreeOptions& options) {
  Watch watch{options.control};
  if (!(options.held_out >= 0 && options.held_out <= 0.9)) {
    refuse("the held-out share must be from 0 to 0.9, not ", options.held_out);
  }
  if (options.max_depth < 0 || options.max_depth > 100) {
    refuse("the depth must be from 0 to 100, not ", options.max_depth);
  }
  List<Index> left(tree.classes.count());
  for (const Bin c : classes) ++left[c];
  for (const Index count : left) {
    tree.held_out.counts.push_back(static_cast<Index>(options.held_out * static_cast<double>(count)));
    tree.in_sample.counts.push_back(count - tree.held_out.counts.back());
  }
  List<Index> wanted = tree.held_out.counts;
  List<std::uint32_t> rows, held_out;
  RandomStream random{options.seed};
  for (std::uint32_t i = 0; i < classes.size(); ++i) {
    const bool is_held = random.below(left[classes[i]]--) < wanted[classes[i]];
    wanted[classes[i]] -= is_held ? 1 : 0;
    (is_held ? held_out : rows).push_back(i);
  }

  const Index min_leaf = records_for_support(options.min_support, rows.count());
  const double cost = luck_of_a_limit(static_cast<double>(rows.size()), inputs.count()) +
                      3 * static_cast<double>(tree.classes.count() - 1);
  const Binned bins = binned(inputs, std::max(min_leaf, classes.count() / 256), watch.threads());
  TreeGrower grower{
      bins, classes, {tree.classes.count(), min_leaf, options.max_depth, options.prune ? cost : 0}, watch};
  Index right = 0;
  Index held_out_right = 0;
  for (GrownLeaf& leaf : grower.grow(rows, held_out)) {
    const ZoneLeaf& added = tree.leaves.emplace_back(
        ZoneLeaf{box_of(bins, leaf.spans), {std::move(leaf.grown)}, {std::move(leaf.held_out)}});
    right += added.in_sample.counts[added.in_sample.likeliest()];
    held_out_right += added.held_out.counts[added.in_sample.likeliest()];
  }
  for (const RecordColumn* input : inputs) tree.inputs.push_back(input->name);
  tree.accuracy = share(right, rows.count());
  if (!held_out.empty()) tree.held_out_accuracy = share(held_out_right, held_out.count());
  tree.seed = options.seed;
  tree.stopped = watch.stopped();
  return tree;
}

}  // namespace rankwise::detail::zoning

namespace rankwise {

RANKWISE_INLINE ZoneTree grow_tree(const Records& records, std::string_view target,
                                   const ZoneTreeOptions& options) {
  using namespace detail::zoning;
  const RecordColumn& column = records.column(target);
  ZoneTree tree;
  tree.target = column.name;
  const List<Bin> classes = classes_of(column, tree.classes);
  Inputs inputs = chosen_inputs(records, options.inputs, {column.name});
  if (options.inputs.empty()) {
    DecidingTest test{records.count(), inputs.count()};
    test.add_classes(classes, tree.classes.count());
    tree.left_out = remove_deciding(test, inputs);
  }
  return grown(std::move(tree), inputs, classes, options);
}

RANKWISE_INLINE ZoneTree grow_tree(const Records& records, const ZoneScore& good,
                                   const ZoneTreeOptions& options) {
  if (!good.is_share || good.values.count() != records.count()) {
    detail::refuse("the score ", detail::quote(good.name), " does not say which of these records are good");
  }
  ZoneTree tree;
  tree.target = good.name;
  tree.classes = {"other", "good"};
  using namespace detail::zoning;
  Inputs inputs = chosen_inputs(records, options.inputs, good.outcomes);
  if (options.inputs.empty()) tree.left_out = remove_deciding(records, good, inputs);
  return grown(std::move(tree), inputs, classes_of(good), options);
}

RANKWISE_INLINE Table table_of(const ZoneTree& tree, std::string_view good) {
  const Index c = Names{"class", tree.classes}.index_of(good);
  Zones zones;
  zones.is_share = true;
  for (const ZoneLeaf& leaf : tree.leaves) {
    zones.zones.push_back({leaf.limits,
                           0,
                           {.mean = leaf.in_sample.probability(c),
                            .coverage = detail::share(leaf.in_sample.counts[c], tree.in_sample.counts[c])}});
  }
  const Table table = table_of(zones);
  return {table.criteria(), detail::zoning::numbered("leaf", table.rows()), table.values()};
}

}  // namespace rankwise
