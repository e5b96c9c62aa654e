#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/core/relation.hpp"
#include "rankwise/detail/ranking/classes.hpp"

namespace rankwise::detail::ordering {

/// One item's rank must be no worse than another's or, if `strict`, better.
struct Precedence {
  Index upper = 0;
  Index lower = 0;
  bool strict = false;
};

/// What the ranks of some items must respect. Items that precedences join in a cycle must tie: they form a
/// *block*.
class Precedences {
 public:
  Precedences(Index items, List<Precedence> all)
      : all_{std::move(all)}, slots_(items, unnamed), blocks_{indices(items)} {
    for (const Precedence& one : all_) {
      for (const Index item : {one.upper, one.lower}) {
        if (is_named(item)) continue;
        slots_[item] = named_.count();
        named_.push_back(item);
      }
    }
    over_ = BitMatrix{named_.count()};
    for (const Precedence& one : all_) over_.set(slots_[one.upper], slots_[one.lower]);
    for (List<Index>& members : strong_components(indices(named_.count()), over_)) {
      for (Index& member : members) member = named_[member];
      const Index first = std::ranges::min(members);
      for (const Index member : members) blocks_[member] = first;
      has_ties_ = has_ties_ || members.count() > 1;
    }
  }

  const List<Precedence>& all() const { return all_; }
  /// The items that some precedence names.
  const List<Index>& named() const { return named_; }
  bool is_named(Index item) const { return slots_[item] != unnamed; }
  /// Whether one precedence says that a is no worse than b.
  bool puts_over(Index a, Index b) const { return is_named(a) && is_named(b) && over_(slots_[a], slots_[b]); }

  /// For each item, the first of its block.
  const List<Index>& blocks() const { return blocks_; }
  bool must_tie(Index a, Index b) const { return blocks_[a] == blocks_[b]; }
  bool has_ties() const { return has_ties_; }

  bool hold(const List<int>& ranks) const {
    return std::ranges::all_of(
        all_, [&](const Precedence& one) { return ranks[one.upper] + int{one.strict} <= ranks[one.lower]; });
  }

  /// Ranks that respect them and tie the blocks alone, and otherwise follow the `preferred` order.
  List<int> nearest_ranks(const List<Index>& preferred) const {
    return ranks_of_classes(strong_components(preferred, [&](Index a, Index b) { return puts_over(b, a); }),
                            slots_.count());
  }

  /// The same precedences between groups of items. Those within a group are dropped.
  Precedences between(const List<Index>& group_of, Index groups) const {
    List<Precedence> kept;
    for (const auto& [upper, lower, strict] : all_) {
      if (group_of[upper] != group_of[lower]) kept.push_back({group_of[upper], group_of[lower], strict});
    }
    return {groups, std::move(kept)};
  }

  /// The positions in all() of a cycle with a strict member, which no ranks respect. Empty if there is none.
  List<Index> contradiction() const {
    const auto strict = std::ranges::find_if(
        all_, [&](const Precedence& one) { return one.strict && must_tie(one.upper, one.lower); });
    if (strict == all_.end()) return {};
    List<List<Index>> leaving(slots_.count());
    for (Index k = 0; k < all_.count(); ++k) leaving[all_[k].upper].push_back(k);
    List<std::optional<Index>> reached_by(slots_.count());
    reached_by[strict->lower] = strict - all_.begin();
    List<Index> queue{strict->lower};
    for (Index next = 0; next < queue.count(); ++next) {
      for (const Index k : leaving[queue[next]]) {
        if (reached_by[all_[k].lower]) continue;
        reached_by[all_[k].lower] = k;
        queue.push_back(all_[k].lower);
      }
    }
    List<Index> cycle;
    Index item = strict->upper;
    do {
      item = all_[cycle.emplace_back(reached_by[item].value())].upper;
    } while (item != strict->upper);
    return cycle;
  }

 private:
  static constexpr Index unnamed = -1;

  List<Precedence> all_;
  List<Index> named_;
  List<Index> slots_;  // Each item's position in named_.
  BitMatrix over_;     // By slot.
  List<Index> blocks_;
  bool has_ties_ = false;
};

}  // namespace rankwise::detail::ordering
