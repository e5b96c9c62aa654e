#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"

namespace rankwise::detail {

/// The item of a result that has a name. Throws if none has, and suggests the nearest.
template <class Item>
const Item& find_named(const List<Item>& items, std::string Item::*name_of_item, std::string kind,
                       std::string_view name) {
  Labels names;
  for (const Item& item : items) names.push_back(item.*name_of_item);
  return items[Names{std::move(kind), std::move(names)}.index_of(name)];
}

}  // namespace rankwise::detail
