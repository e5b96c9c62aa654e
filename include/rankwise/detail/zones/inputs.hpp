#pragma once

#include <algorithm>
#include <string>

#include "rankwise/core/limits.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise::detail::zoning {

using Inputs = List<const RecordColumn*>;

/// The named columns, or else all but the outcomes.
inline Inputs chosen_inputs(const Records& records, const Labels& named, const Labels& outcomes) {
  Inputs inputs;
  for (const std::string& name : named.empty() ? records.names().labels() : named) {
    const RecordColumn& column = records.column(name);
    if (std::ranges::count(outcomes, column.name) > 0) {
      if (named.empty()) continue;
      refuse("column ", quote(column.name), " is an outcome, so it cannot be an input too");
    }
    if (std::ranges::count(inputs, &column) > 0) refuse("the input ", quote(column.name), " is named twice");
    limits::require(column.levels.count(), limits::input_levels, "levels in column " + quote(column.name));
    inputs.push_back(&column);
    limits::require(inputs.count(), limits::record_inputs, "inputs");
  }
  if (inputs.empty()) refuse("there is no input column beside ", quote(join(outcomes, ", ")));
  return inputs;
}

inline void require_varied(const RecordColumn& column) {
  const double first = column.values[0];
  if (std::ranges::any_of(column.values, [&](double value) { return value != first; })) return;
  refuse("column ", quote(column.name), " is constant: it is ",
         column.is_categorical() ? quote(column.levels[static_cast<Index>(first)]) : concat(first),
         " in every record");
}

}  // namespace rankwise::detail::zoning
