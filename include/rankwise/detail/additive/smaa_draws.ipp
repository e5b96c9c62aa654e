#pragma once

#include <bit>
#include <utility>

#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/detail/additive/round_planner.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE SmaaDraws smaa_draws(const CompatibleSet& set, const SmaaOptions& options) {
  detail::validate(options);
  const Table& table = set.problem().table();
  const Index wanted =
      options.samples.value_or(options.parameter_draws.size() > 0 ? options.parameter_draws.rows() : 10'000);
  Watch watch{options.control};
  detail::ValueDraws source{set, options, watch, detail::ValueDraws::Keep::parameters_and_cells};
  limits::require(wanted, 5 * limits::matrix_cells / source.rows(), "samples to store");

  SmaaDraws draws;
  draws.prior = source.prior();
  List<Index> rows = detail::indices(source.ranked().count());
  for (const Index a : source.ranked()) draws.alternatives.push_back(table.alternatives()[a]);
  for (Index row = source.first_weight(); row < source.first_cell(); ++row) rows.push_back(row);
  for (Index row = source.first_cell(); row < source.rows(); ++row) {
    const Index a =
        source.alternative_in(source.redrawn()[(row - source.first_cell()) / table.columns()].first);
    const Index j = (row - source.first_cell()) % table.columns();
    if (table.uncertain(a, j) == nullptr || !table.uncertain(a, j)->is_redrawn()) continue;
    draws.redrawn_cells.emplace_back(a, j);
    rows.push_back(row);
  }

  const bool is_given = source.prior() == Prior::given;
  constexpr Index most_slots = 64;
  detail::RoundPlanner rounds{source.plan(2 * static_cast<double>(rows.count())), most_slots,
                              source.filters() && !is_given};
  Matrix all(wanted, rows.count());
  Matrix round(
      std::min(most_slots * detail::lanes, source.filters() ? limits::samples : wanted + detail::lanes),
      rows.count());
  List<RankTally::LaneMask> kept_in(most_slots);
  Index kept = 0;
  Index done = 0;
  while (done < wanted && watch.keep_going("sampling", detail::share(done, wanted))) {
    const Index made = rounds.next(done, wanted);
    const Index slots = detail::ceil_div(made, detail::lanes);
    if (slots == 0) break;
    rounds.run(source, watch.threads(),
               [&](Index, Index slot, RankTally::LaneMask lanes, const detail::Block& block, detail::Block&) {
                 kept_in[slot] = lanes;
                 for (Index c = 0; c < rows.count(); ++c) {
                   double* next = &round(slot * detail::lanes, c);
                   for (auto left = lanes; left != 0; left &= left - 1)
                     *next++ = block[rows[c]].lane[std::countr_zero(left)];
                 }
               });
    for (Index slot = 0; slot < slots; ++slot) {
      const Index count = std::min<Index>(std::popcount(kept_in[slot]), wanted - kept);
      for (auto left = kept_in[slot]; !is_given && draws.chains.count() < kept + count; left &= left - 1)
        draws.chains.push_back(slot % detail::chain_groups * detail::lanes + std::countr_zero(left));
      all.middleRows(kept, count) = round.middleRows(slot * detail::lanes, count);
      kept += count;
    }
    done = is_given ? done + made : kept;
  }
  if (done == wanted && kept == 0) detail::refuse("no draw of the parameters meets the rank requirements");
  Index column = 0;
  const auto take = [&](Index columns) -> Matrix {
    return all.block(0, std::exchange(column, column + columns), kept, columns);
  };
  draws.values = take(draws.alternatives.count());
  draws.weights = take(table.columns());
  draws.parameters = take(set.problem().parameters());
  draws.cells = take(draws.redrawn_cells.count());
  draws.stopped = done < wanted && watch.stopped() == Stopped::no ? Stopped::work_limit : watch.stopped();
  return draws;
}

}  // namespace rankwise
