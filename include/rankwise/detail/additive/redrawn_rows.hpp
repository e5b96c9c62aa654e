#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/cell_draws.hpp"
#include "rankwise/detail/lane_block.hpp"

namespace rankwise::detail {

/// For each lane, the position to take in the user's joint draws.
using JointPositions = std::array<Index, lanes>;

/// Positions from `first` on if there is one, and otherwise at random.
inline JointPositions joint_positions(const Table& table, RandomStream& random, std::optional<Index> first) {
  JointPositions positions{};
  if (table.joint_draws() == 0) return positions;
  Index next = first.value_or(0);
  for (Index& position : positions)
    position = first ? next++ % table.joint_draws() : random.below(table.joint_draws());
  return positions;
}

/// sum += one × other, in every lane.
inline void add_product(Lanes<double>& sum, const Lanes<double>& one, const Lanes<double>& other) {
  Lanes<double> product;
  for (int l = 0; l < lanes; ++l) product.lane[l] = one.lane[l] * other.lane[l];
  for (int l = 0; l < lanes; ++l) sum.lane[l] += product.lane[l];
}

/// Redraws one alternative's distributions in every lane, and touches only the features that they move. So a
/// few gaps in a wide table cost little. The problem must outlive it.
class RedrawnRow {
 public:
  /// The scores of the values that a column's gaps can take, which all those gaps share.
  using GapScores = List<std::shared_ptr<const List<double>>>;

  RedrawnRow(const AdditiveProblem& problem, Index alternative, Index position, GapScores& shared)
      : problem_{&problem}, alternative_{alternative}, position_{position} {
    const FeatureMap<>& map = problem.feature_map();
    const UncertainCells& all = problem.table().uncertain_cells();
    for (auto at = all.lower_bound({alternative, 0}); at != all.lower_bound({alternative + 1, 0}); ++at) {
      const Index j = at->first.second;
      if (!at->second.is_redrawn()) continue;
      const Scale<>& scale = map.scales()[j];
      const bool is_tabled = at->second.family() == UncertainValue::Family::gap && scale.segments() == 1;
      if (is_tabled && !shared[j]) {
        List<double> scores;
        for (const double value : at->second.numbers()) scores.push_back(scale.ramp(0, value));
        shared[j] = std::make_shared<const List<double>>(std::move(scores));
      }
      cells_.push_back({&scale, &at->second, is_tabled ? shared[j] : nullptr});
      for (Index k = 0; k < scale.segments(); ++k) parameters_.push_back(map.first_parameter(j) + k);
    }
    if (map.interacts() && !cells_.empty()) parameters_ = indices(map.parameters() - map.extras().count());
  }

  Index alternative() const { return alternative_; }
  /// Its place among the rows that were asked for.
  Index position() const { return position_; }
  /// Those whose features can move, ascending.
  const List<Index>& parameters() const { return parameters_; }

  /// A fixed model of the cost of one draw.
  double nanoseconds() const {
    double total = 0;
    for (const Cell& cell : cells_)
      total += cell.scores ? 2 : static_cast<double>(40 + 3 * cell.scale->segments());
    return problem_->is_separable() ? total : total + 3 * static_cast<double>(parameters_.count());
  }

  /// Writes, for each of parameters(), the drawn feature less the expected one.
  void draw(RandomStream& random, const JointPositions& joint, Lanes<double>* shifts) const {
    if (problem_->is_separable()) {
      draw_by_cell(random, joint, shifts);
    } else {
      draw_whole(random, joint, shifts);
    }
    for (const Index k : parameters_) {
      const double expected = problem_->features()(alternative_, k);
      for (double& shift : (shifts++)->lane) shift -= expected;
    }
  }

 private:
  struct Cell {
    const Scale<>* scale;
    const UncertainValue* value;
    std::shared_ptr<const List<double>> scores;
  };

  /// Each random word picks for two lanes.
  static void pick(const List<double>& scores, RandomStream& random, Lanes<double>& picked) {
    constexpr int half = 32;
    const std::uint64_t count = scores.size();
    RandomStream local = random;  // Its state stays in registers.
    for (int l = 0; l < lanes; l += 2) {
      const std::uint64_t word = local.bits();
      picked.lane[l] = scores[(word >> half) * count >> half];
      picked.lane[l + 1] = scores[(word << half >> half) * count >> half];
    }
    random = local;
  }

  void draw_by_cell(RandomStream& random, const JointPositions& joint, Lanes<double>* features) const {
    for (const Cell& cell : cells_) {
      const Index ramps = cell.scale->segments();
      if (cell.scores) {
        pick(*cell.scores, random, *features);
      } else {
        for (std::size_t l = 0; l < lanes; ++l) {
          const double drawn = cell.value->draw(random, joint[l]);
          for (Index k = 0; k < ramps; ++k) features[k].lane[l] = cell.scale->ramp(k, drawn);
        }
      }
      features += ramps;
    }
  }

  void draw_whole(RandomStream& random, const JointPositions& joint, Lanes<double>* features) const {
    const CellDraws source{*problem_, alternative_};
    Vector cells;
    Vector drawn;
    for (std::size_t l = 0; l < lanes; ++l) {
      source.draw(random, joint[l], cells, drawn);
      for (Index k = 0; k < parameters_.count(); ++k) features[k].lane[l] = drawn[k];
    }
  }

  const AdditiveProblem* problem_;
  Index alternative_;
  Index position_;
  List<Cell> cells_;
  List<Index> parameters_;
};

/// Those of some alternatives that have a distribution.
inline List<RedrawnRow> redrawn_rows(const AdditiveProblem& problem, const List<Index>& alternatives) {
  RedrawnRow::GapScores shared(problem.table().columns());
  List<RedrawnRow> rows;
  for (Index position = 0; position < alternatives.count(); ++position) {
    RedrawnRow row{problem, alternatives[position], position, shared};
    if (!row.parameters().empty()) rows.push_back(std::move(row));
  }
  return rows;
}

/// Whether a table has gaps, and its redrawn cells move so few features that it pays to handle only those.
inline bool moves_few_features(const AdditiveProblem& problem) {
  constexpr Index features_for_each_moved = 4;
  constexpr Index most_moved = 100'000;  // Each takes a row of lanes.
  Index moved = 0;
  for (const auto& [place, cell] : problem.table().uncertain_cells())
    moved += cell.is_redrawn() ? problem.feature_map().scales()[place.second].segments() : 0;
  return problem.is_separable() && !problem.table().gaps().empty() && moved <= most_moved &&
         moved * features_for_each_moved <= problem.features().size();
}

/// Turns values at the expected features, a row for each position, into those at one draw of the cells.
inline void add_cell_draws(const List<RedrawnRow>& rows, RandomStream& random, const JointPositions& joint,
                           const Lanes<double>* theta, Lanes<double>* values) {
  Block shifts;
  for (const RedrawnRow& row : rows) {
    shifts.resize(std::max(shifts.size(), row.parameters().size()));
    row.draw(random, joint, shifts.data());
    for (Index i = 0; i < row.parameters().count(); ++i)
      add_product(values[row.position()], shifts[i], theta[row.parameters()[i]]);
  }
}

}  // namespace rankwise::detail
