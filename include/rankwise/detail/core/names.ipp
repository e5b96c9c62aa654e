#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/error.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/list.hpp"

namespace rankwise::detail {

/// The fewest insertions, deletions and substitutions that turn one text into the other.
inline Index edit_distance(std::string_view from, std::string_view to) {
  List<Index> row = indices(std::ssize(to) + 1);
  for (const char letter : from) {
    Index diagonal = row[0]++;
    for (std::size_t j = 0; j < to.size(); ++j) {
      const Index best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter != to[j] ? 1 : 0)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

RANKWISE_INLINE std::string suggestion(std::string_view misspelt, const Labels& known) {
  constexpr std::size_t longest_misspelling = 200;
  if (misspelt.size() > longest_misspelling) return {};
  const std::string wanted = lowercase(misspelt);
  Index least = std::min<Index>(2 + std::ssize(wanted) / 8, std::max<Index>(1, std::ssize(wanted) - 1));
  std::string hint;
  for (const std::string& name : known) {
    if (std::abs(std::ssize(name) - std::ssize(wanted)) >= least) continue;
    const std::string candidate = lowercase(name);
    Index distance = edit_distance(wanted, candidate);
    if (distance == 2 && std::ranges::is_permutation(wanted, candidate))
      distance = 1;  // Two letters swapped.
    if (distance < least) {
      least = distance;
      hint = concat("; did you mean ", quote(name), "?");
    }
  }
  return hint;
}

}  // namespace rankwise::detail

namespace rankwise {

/// Two hash tables of positions, with linear probing. A node for each name would cost a third of reading a
/// table.
struct Names::Lookup {
  static constexpr Index vacant = -1;
  List<Index> exact;
  List<Index> caseless;  // The first label of each spelling in lower case.
  List<bool> is_ambiguous;

  /// The slot of a table that holds a label for which is_same() holds, or else the vacant one where it would
  /// go.
  template <class IsSame>
  static std::size_t slot_in(const List<Index>& table, std::string_view key, const IsSame& is_same) {
    const std::size_t mask = table.size() - 1;
    std::size_t slot = std::hash<std::string_view>{}(key)&mask;
    while (table[slot] != vacant && !is_same(table[slot])) slot = (slot + 1) & mask;
    return slot;
  }
  std::size_t exact_slot(std::string_view name, const Labels& labels) const {
    return slot_in(exact, name, [&](Index i) { return labels[i] == name; });
  }
  std::size_t caseless_slot(std::string_view name, const Labels& labels) const {
    const std::string lower = detail::lowercase(name);
    return slot_in(caseless, lower, [&](Index i) { return detail::lowercase(labels[i]) == lower; });
  }
};

RANKWISE_INLINE Names::Names(std::string kind, Labels labels)
    : kind_{std::move(kind)}, labels_{std::move(labels)} {
  const List<Index> empty(static_cast<Index>(std::bit_ceil(2 * labels_.size() + 1)), Lookup::vacant);
  Lookup lookup{empty, empty, List<bool>(labels_.count(), false)};
  for (Index i = 0; i < labels_.count(); ++i) {
    if (labels_[i].empty()) detail::refuse(kind_, " ", i + 1, " has no name");
    Index& same = lookup.exact[lookup.exact_slot(labels_[i], labels_)];
    if (same != Lookup::vacant) {
      detail::refuse("duplicate ", kind_, " ", detail::quote(labels_[i]), " (numbers ", same + 1, " and ",
                     i + 1, ")");
    }
    same = i;
    Index& alike = lookup.caseless[lookup.caseless_slot(labels_[i], labels_)];
    if (alike == Lookup::vacant) alike = i;
    lookup.is_ambiguous[alike] = alike != i;
  }
  lookup_ = std::make_shared<const Lookup>(std::move(lookup));
}

RANKWISE_INLINE std::optional<Index> Names::find(std::string_view name) const {
  if (!lookup_) return std::nullopt;
  if (const Index same = lookup_->exact[lookup_->exact_slot(name, labels_)]; same != Lookup::vacant)
    return same;
  const Index alike = lookup_->caseless[lookup_->caseless_slot(name, labels_)];
  if (alike == Lookup::vacant || lookup_->is_ambiguous[alike]) return std::nullopt;
  return alike;
}

RANKWISE_INLINE Index Names::index_of(std::string_view name) const {
  if (const auto found = find(name)) return *found;
  detail::refuse("unknown ", kind_, " ", detail::quote(name), detail::suggestion(name, labels_));
}

}  // namespace rankwise
