#pragma once

#include <utility>

#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/detail/additive/stored_draws.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE SmaaDraws smaa_draws(const CompatibleSet& set, const SmaaOptions& options) {
  options.validate();
  const Table& table = set.problem().table();
  const bool is_given = options.parameter_draws.size() > 0;
  Watch watch{options.control};
  detail::ValueDraws source{set, options, watch, detail::ValueDraws::Keep::parameters_and_cells};

  SmaaDraws draws;
  draws.prior = source.prior();
  for (const Index a : source.ranked()) draws.alternatives.push_back(table.alternatives()[a]);
  List<Index> rows = detail::indices(source.first_cell());
  for (Index row = source.first_cell(); row < source.rows(); ++row) {
    const Index a = source.ranked()[source.redrawn()[(row - source.first_cell()) / table.columns()].first];
    const Index j = (row - source.first_cell()) % table.columns();
    if (table.uncertain(a, j) == nullptr || !table.uncertain(a, j)->is_redrawn()) continue;
    draws.redrawn_cells.emplace_back(a, j);
    rows.push_back(row);
  }

  const Index wanted = options.samples.value_or(is_given ? options.parameter_draws.rows() : default_draws);
  detail::StoredDraws stored = detail::store_draws(source, rows, wanted, watch);
  if (stored.count() == 0 && stored.stopped == Stopped::no)
    detail::refuse("no draw of the parameters meets the rank requirements");
  Index column = 0;
  const auto take = [&](Index columns) -> Matrix {
    return stored.draws.block(0, std::exchange(column, column + columns), stored.count(), columns);
  };
  draws.values = take(draws.alternatives.count());
  draws.weights = take(table.columns());
  draws.parameters = take(set.problem().parameters());
  draws.cells = take(draws.redrawn_cells.count());
  if (source.posterior().noisy() != nullptr) {
    draws.sharpness = take(1);
    draws.slip_rates = take(1);
  }
  if (!is_given) draws.chains = std::move(stored.chains);
  draws.stopped = stored.stopped;
  return draws;
}

}  // namespace rankwise
