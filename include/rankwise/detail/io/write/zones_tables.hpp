#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise::detail {

/// The tables rules and limits, which has a row for each numeric limit, for anything that has `limits`.
template <class Boxes>
io::Tables box_tables(const Labels& names, const Boxes& boxes) {
  io::LabelledTable rules{"rules", {"name", "rule"}};
  io::LabelledTable limits{"limits", {"limit", "low", "high"}};
  const auto finite = [](double end) { return std::isinf(end) ? std::nullopt : std::optional{end}; };
  for (Index z = 0; z < names.count(); ++z) {
    rules.add({names[z], rule_of(boxes[z].limits)});
    for (const ZoneLimit& limit : boxes[z].limits) {
      if (limit.levels.empty())
        limits.add({concat(names[z], ": ", limit.input), finite(limit.low), finite(limit.high)});
    }
  }
  return {rules, limits};
}

/// A table of plain numbers with the directions in its header, as `rankwise analyze` reads it.
inline io::LabelledTable table_to_rank(std::string name, const Table& table) {
  Labels header;
  for (const Criterion& criterion : table.criteria()) header.push_back(io::heading_of(criterion));
  return {std::move(name), "name", table.alternatives().labels(), header,
          [values = table.values()](Index a, Index j) { return values(a, j); }};
}

}  // namespace rankwise::detail
