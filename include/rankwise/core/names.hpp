#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/list.hpp"

namespace rankwise {

using Labels = List<std::string>;

namespace detail {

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

/// "; did you mean 'X'?" for the known name nearest to a misspelt one, or nothing if none is near.
inline std::string suggestion(std::string_view misspelt, const Labels& known) {
  if (misspelt.size() > 200) return {};
  const std::string wanted = lowercase(misspelt);
  Index least = std::min<Index>(2 + std::ssize(wanted) / 4, std::ssize(wanted));
  std::string hint;
  for (const std::string& name : known) {
    if (std::abs(std::ssize(name) - std::ssize(wanted)) >= least) continue;
    if (const Index distance = edit_distance(wanted, lowercase(name)); distance < least) {
      least = distance;
      hint = concat("; did you mean ", quote(name), "?");
    }
  }
  return hint;
}

}  // namespace detail

/// Distinct labels of one kind, such as "criterion". Look-up ignores letter case where that is unambiguous.
class Names {
 public:
  Names() = default;
  /// Throws if a label is empty or repeated. `kind` names them in messages.
  Names(std::string kind, Labels labels) : kind_{std::move(kind)}, labels_{std::move(labels)} {
    for (Index i = 0; i < labels_.count(); ++i) {
      if (labels_[i].empty()) detail::refuse(kind_, " ", i + 1, " has no name");
      if (const auto [first, is_new] = exact_.emplace(labels_[i], i); !is_new) {
        detail::refuse("duplicate ", kind_, " ", detail::quote(labels_[i]), " (numbers ", first->second + 1,
                       " and ", i + 1, ")");
      }
      if (const auto [first, is_new] = caseless_.emplace(detail::lowercase(labels_[i]), i); !is_new) {
        first->second = std::nullopt;
      }
    }
  }

  std::optional<Index> find(std::string_view name) const {
    if (const auto found = exact_.find(std::string{name}); found != exact_.end()) return found->second;
    const auto found = caseless_.find(detail::lowercase(name));
    return found == caseless_.end() ? std::nullopt : found->second;
  }

  /// Throws if the name is unknown, and suggests the nearest one.
  Index index_of(std::string_view name) const {
    if (const auto found = find(name)) return *found;
    detail::refuse("unknown ", kind_, " ", detail::quote(name), detail::suggestion(name, labels_));
  }

  const std::string& operator[](Index i) const { return labels_[i]; }
  const Labels& labels() const { return labels_; }
  Index count() const { return labels_.count(); }

 private:
  std::string kind_;
  Labels labels_;
  std::unordered_map<std::string, Index> exact_;
  std::unordered_map<std::string, std::optional<Index>> caseless_;
};

}  // namespace rankwise
