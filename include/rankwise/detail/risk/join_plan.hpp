#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "rankwise/detail/risk/axes.hpp"
#include "rankwise/detail/risk/elimination_order.hpp"
#include "rankwise/risk/node.hpp"

namespace rankwise {

namespace detail::elimination {

/// One table of an elimination: a factor, the product of two tables, or a table with a variable taken out.
struct Step {
  Index left = none;
  Index right = none;
  Index parent = none;
  Index removed = none;      ///< The variable that is summed or maximised out.
  Index marginal_of = none;  ///< Set on the smallest table that has this variable first.
  Index size = 1;
  Index first = 0;  ///< Where its scope starts in the plan's pool.
  Index width = 0;
};

/// The shape of every table of an elimination, worked out before any is allocated. Step f is factor f, each
/// step follows its operands, and the last is a single number. In every table, the variable that goes first
/// varies fastest.
class JoinPlan {
 public:
  explicit JoinPlan(const FactorGraph& graph) : graph_{&graph}, position_(graph.variables.count(), none) {
    Order order = good_order(graph);
    order_ = std::move(order.variables);
    work_ = order.work;
    for (Index p = 0; p < order_.count(); ++p) position_[order_[p]] = p;
    steps_.reserve(2 * graph.factors.size() + 2 * order_.size() + 1);
    pool_.reserve(4 * steps_.capacity());
    heads_ = List<Index>(order_.count() + 1, none);
    for (const Factor& factor : graph.factors) add_leaf(factor);
    if (graph.factors.empty()) add_leaf({});
    List<Index> bucket;
    for (Index p = 0; p <= order_.count(); ++p) {
      if (too_wide_) return;
      empty_bucket(p, bucket);
    }
  }

  /// An upper bound on the memory of a pass in both directions, with what is read off it.
  double bytes() const { return bytes_; }
  double work() const { return work_; }
  bool fits(std::int64_t memory_limit) const {
    return !too_wide_ && bytes_ <= static_cast<double>(memory_limit) && work_ <= limits::network_work;
  }
  /// The variable whose elimination makes the largest table.
  Index bottleneck() const { return bottleneck_; }

  const FactorGraph& graph() const { return *graph_; }
  const List<Step>& steps() const { return steps_; }
  Index root() const { return steps_.count() - 1; }
  bool is_choice(Index t) const {
    return steps_[t].removed != none && graph_->variables[steps_[t].removed].chosen;
  }

  /// A table's variables, the slowest first.
  List<Index> variables(Index t) const {
    List<Index> all(steps_[t].width);
    std::ranges::transform(scope(t), all.rbegin(), [&](Index p) { return order_[p]; });
    return all;
  }

  /// The axes of three tables together. `none` is a table of one entry.
  Axes axes(Index a, Index b, Index c) const {
    std::array<std::span<const Index>, 3> rest{scope(a), scope(b), scope(c)};
    Axes::Offsets next{1, 1, 1};
    Axes all;
    while (true) {
      Index p = order_.count();
      for (const auto& scope_left : rest) p = scope_left.empty() ? p : std::min(p, scope_left.front());
      if (p == order_.count()) return all;
      Axes::Offsets strides{};
      for (std::size_t k = 0; k < 3; ++k) {
        if (rest[k].empty() || rest[k].front() != p) continue;
        strides[k] = next[k];
        next[k] *= static_cast<std::int32_t>(states_at(p));
        rest[k] = rest[k].subspan(1);
      }
      all.add(states_at(p), strides);
    }
  }

  /// Calls visit(place in table f, place in factor f's own values) for each entry that agrees with the
  /// evidence.
  template <class Visit>
  void walk_factor(Index f, const Visit& visit) const {
    const std::span<const Index> own = scope(f);
    const std::span<const Index> listed = graph_->factors[f].variables;
    Axes all;
    Index start = 0;
    Index stride = 1;
    for (auto v = listed.rbegin(); v != listed.rend(); stride *= graph_->variables[*v++].states) {
      const Variable& variable = graph_->variables[*v];
      if (variable.fixed != none) start += stride * variable.fixed;
      if (!variable.is_free()) continue;
      Index own_stride = 1;
      for (auto p = own.begin(); *p != position_[*v]; ++p) own_stride *= states_at(*p);
      all.add(variable.states, {static_cast<std::int32_t>(own_stride), static_cast<std::int32_t>(stride), 0});
    }
    all.walk([&](Index here, Index there, Index) { visit(here, start + there); });
  }

 private:
  static constexpr double most_entries = 1e9;  ///< Offsets have 32 bits.
  static constexpr double bytes_an_entry = 32;
  static constexpr double bytes_a_choice = 128;  ///< With the row of the rule that it becomes.

  std::span<const Index> scope(Index t) const {
    if (t == none) return {};
    return {pool_.data() + steps_[t].first, static_cast<std::size_t>(steps_[t].width)};
  }
  Index states_at(Index position) const { return graph_->variables[order_[position]].states; }

  void add_leaf(const Factor& factor) {
    const Index first = pool_.count();
    for (const Index v : factor.variables) {
      if (graph_->variables[v].is_free()) pool_.push_back(position_[v]);
    }
    std::sort(pool_.begin() + first, pool_.end());
    file(add({.first = first}, none));
  }

  Index join(Index left, Index right, Index position, bool removes) {
    const Index first = pool_.count();
    pool_.resize(pool_.size() + scope(left).size() + scope(right).size());
    const std::size_t skipped = removes ? 1 : 0;
    const auto other = right == none ? scope(none) : scope(right).subspan(skipped);
    pool_.erase(std::ranges::set_union(scope(left).subspan(skipped), other, pool_.begin() + first).out,
                pool_.end());
    steps_[left].parent = steps_.count();
    if (right != none) steps_[right].parent = steps_.count();
    const Index variable = position < order_.count() ? order_[position] : none;
    return add({.left = left, .right = right, .removed = removes ? variable : none, .first = first},
               variable);
  }

  Index add(Step step, Index cause) {
    step.width = pool_.count() - step.first;
    double size = 1;
    for (Index k = step.first; k < pool_.count(); ++k) size *= static_cast<double>(states_at(pool_[k]));
    if (size > largest_ && step.width > 0) {
      largest_ = size;
      bottleneck_ = cause != none ? cause : order_[pool_[step.first]];
    }
    too_wide_ = too_wide_ || size > most_entries;
    step.size = too_wide_ ? 0 : static_cast<Index>(size);
    steps_.push_back(step);
    bytes_ += size * (is_choice(root()) ? bytes_a_choice : bytes_an_entry);
    return root();
  }

  /// Until it is joined, a table's `parent` links it to the next in its bucket.
  void file(Index t) {
    Index& head = heads_[steps_[t].width == 0 ? order_.count() : scope(t).front()];
    steps_[t].parent = std::exchange(head, t);
  }

  /// Multiplies the tables that hold a variable, the smallest first, and takes the variable out.
  void empty_bucket(Index position, List<Index>& bucket) {
    bucket.clear();
    for (Index t = heads_[position]; t != none; t = std::exchange(steps_[t].parent, none))
      bucket.push_back(t);
    std::ranges::sort(bucket, {}, [&](Index t) { return std::pair{steps_[t].size, t}; });
    const bool is_last = position == order_.count();
    const bool sums = !is_last && !graph_->variables[order_[position]].chosen;
    Index product = bucket[0];
    for (Index k = 1; k < bucket.count(); ++k) {
      if (too_wide_) return;
      product = join(product, bucket[k], position, sums && k + 1 == bucket.count());
    }
    if (is_last || too_wide_) return;
    steps_[bucket[0]].marginal_of = order_[position];
    file(sums && bucket.count() > 1 ? product : join(product, none, position, true));
  }

  const FactorGraph* graph_;
  List<Index> order_;
  List<Index> position_;
  List<Step> steps_;
  List<Index> pool_;  ///< Each table's scope, as ascending positions in the order.
  List<Index> heads_;
  double bytes_ = 0;
  double work_ = 0;
  double largest_ = 0;
  Index bottleneck_ = none;
  bool too_wide_ = false;
};

}  // namespace detail::elimination
}  // namespace rankwise
