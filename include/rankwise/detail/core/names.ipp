#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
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

struct Names::Lookup {
  std::unordered_map<std::string, Index> exact;
  std::unordered_map<std::string, std::optional<Index>> caseless;  // Nothing where several labels match.
};

RANKWISE_INLINE Names::Names(std::string kind, Labels labels)
    : kind_{std::move(kind)}, labels_{std::move(labels)} {
  const auto lookup = std::make_shared<Lookup>();
  lookup_ = lookup;
  for (Index i = 0; i < labels_.count(); ++i) {
    if (labels_[i].empty()) detail::refuse(kind_, " ", i + 1, " has no name");
    if (const auto [first, is_new] = lookup->exact.emplace(labels_[i], i); !is_new) {
      detail::refuse("duplicate ", kind_, " ", detail::quote(labels_[i]), " (numbers ", first->second + 1,
                     " and ", i + 1, ")");
    }
    if (const auto [first, is_new] = lookup->caseless.emplace(detail::lowercase(labels_[i]), i); !is_new) {
      first->second = std::nullopt;
    }
  }
}

RANKWISE_INLINE std::optional<Index> Names::find(std::string_view name) const {
  if (!lookup_) return std::nullopt;
  if (const auto found = lookup_->exact.find(std::string{name}); found != lookup_->exact.end())
    return found->second;
  const auto found = lookup_->caseless.find(detail::lowercase(name));
  return found == lookup_->caseless.end() ? std::nullopt : found->second;
}

RANKWISE_INLINE Index Names::index_of(std::string_view name) const {
  if (const auto found = find(name)) return *found;
  detail::refuse("unknown ", kind_, " ", detail::quote(name), detail::suggestion(name, labels_));
}

}  // namespace rankwise
