#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/core/suggestion.hpp"
#include "rankwise/detail/list.hpp"

namespace rankwise {

using Labels = List<std::string>;

/// Distinct labels of one kind, such as "criterion". Look-up ignores letter case where that is unambiguous.
class Names {
 public:
  Names() = default;
  /// Throws if a label is empty or repeated. `kind` names them in messages.
  Names(std::string kind, Labels labels);

  /// Nothing if the name is unknown.
  std::optional<Index> find(std::string_view name) const;

  /// Throws if the name is unknown, and suggests the nearest one.
  Index index_of(std::string_view name) const;

  const std::string& operator[](Index i) const { return labels_[i]; }
  const Labels& labels() const { return labels_; }
  Index count() const { return labels_.count(); }

 private:
  struct Lookup;

  std::string kind_;
  Labels labels_;
  std::shared_ptr<const Lookup> lookup_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/names.ipp"
#endif
