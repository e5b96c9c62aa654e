#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "rankwise/detail/io/xmcda/xmcda_blocks.hpp"

namespace rankwise::detail::xmcda {

/// The categories, from the worst to the best. Marks in <categoriesValues> rise with merit, and version 2's
/// <rank> counts from the best.
class Categories {
 public:
  explicit Categories(Blocks& blocks) {
    for (const Element& block : blocks.take({"categories"})) {
      for (const Element& entry : block.all({"category"})) {
        const auto c = roster_.declare(entry);
        if (const Element rank = entry.child({"rank"}); c && rank) merits_[*c] = -rank.content().number();
      }
    }
    for (const Element& block : blocks.take({"categoriesvalues"})) {
      for (const Element& entry : block.all({"categoryvalue", "categoryvalues"})) {
        if (const auto c = roster_.meet(entry.required({"categoryid"}))) merits_[*c] = entry.value().number();
      }
    }
    std::map<double, Index> by_merit;
    for (const auto& [c, merit] : merits_) by_merit.emplace(merit, c);
    if (std::ssize(by_merit) < roster_.count()) return;
    for (const auto& entry : by_merit) ordered_.push_back(roster_.labels()[entry.second]);
  }

  /// Empty unless each has a place of its own in the order.
  const Labels& ordered() const { return ordered_; }
  Index count() const { return roster_.count(); }

  /// The position of the one that a <categoryID> names.
  Index position(const Element& reference) const {
    const auto c = roster_.find(reference);
    if (!c) reference.refuse("category ", quote(reference.text()), " is not active");
    if (ordered_.empty())
      reference.refuse(
          "the categories have no order; give each a mark of its own in <categoriesValues>, the highest for "
          "the best");
    return std::ranges::find(ordered_, roster_.labels()[*c]) - ordered_.begin();
  }

 private:
  Roster roster_{"category"};
  std::map<Index, double> merits_;
  Labels ordered_;
};

}  // namespace rankwise::detail::xmcda
