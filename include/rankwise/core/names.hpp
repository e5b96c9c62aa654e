#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/list.hpp"

namespace rankwise {

using Labels = List<std::string>;

}  // namespace rankwise

namespace rankwise::detail {

/// "; did you mean 'X'?" for the known name nearest to a misspelt one, or nothing if none is near.
std::string suggestion(std::string_view misspelt, const Labels& known);

}  // namespace rankwise::detail

namespace rankwise {

/// Distinct labels of one kind, such as "criterion". Look-up ignores letter case where that is unambiguous.
class Names {
 public:
  Names() = default;
  /// Throws if a label is empty or repeated. `kind` names them in messages.
  Names(std::string kind, Labels labels);

  std::optional<Index> find(std::string_view name) const;

  /// Throws if the name is unknown, and suggests the nearest one.
  Index index_of(std::string_view name) const;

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

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/names.ipp"
#endif
