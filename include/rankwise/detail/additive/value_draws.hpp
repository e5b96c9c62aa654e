#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/errors_result.hpp"
#include "rankwise/detail/additive/cell_draws.hpp"
#include "rankwise/detail/additive/normal_rows.hpp"
#include "rankwise/detail/additive/posterior.hpp"
#include "rankwise/detail/additive/redrawn_rows.hpp"

namespace rankwise::detail {

class ErrorTally;

/// Joint draws of the alternatives' values: θ from the posterior, with uncertain cells redrawn. A block's
/// rows are the values, the weights, and then θ and the cells if they are kept. Statements that may err only
/// weigh the draws, even if the set takes them as true. The set, the options and the watch must outlive it.
class ValueDraws {
 public:
  enum class Keep {
    expected_values,  ///< No cell is redrawn.
    values,           ///< θ is kept only if some cell is redrawn.
    parameters_and_cells,
  };

  ValueDraws(const CompatibleSet& set, const SmaaOptions& options, Watch& watch, Keep keep = Keep::values);
  ~ValueDraws();

  /// The alternatives to be ranked, whose values are a block's first rows.
  const List<Index>& ranked() const { return ranked_; }
  Index first_weight() const { return ranked_.count(); }
  Index first_parameter() const { return first_weight() + problem_.table().columns(); }
  Index first_cell() const { return readout_.rows(); }
  /// Cells are kept for each of redrawn() in turn, a row for each criterion.
  Index rows() const {
    return first_cell() + (keeps_cells_ ? redrawn_.count() * problem_.table().columns() : 0);
  }
  /// The rows of values that have distributions behind them.
  const List<std::pair<Index, CellDraws>>& redrawn() const { return redrawn_; }

  /// What is sampled, which may be wider or narrower than the set that was given.
  const CompatibleSet& set() const { return set_; }
  const Posterior& posterior() const { return *posterior_; }
  Prior prior() const { return posterior_->prior(); }
  /// Whether the spread between the lanes measures the error.
  bool is_sound() const { return is_whole_ && posterior_->quality() == Posterior::Quality::sound; }

  struct Cost {
    double posterior = 0;
    double total = 0;
  };
  /// Picks the thinning, given what else a draw costs, and returns the nanoseconds that a draw then takes.
  Cost plan(double other_nanoseconds);

  /// Fills a block with the draws numbered from `first`, and returns those of `wanted` that count.
  LaneMask draw(Index group, Index first, LaneMask wanted, Block& out);

  /// The mean θ of all the draws that counted, of which there must be some.
  Vector mean_parameters() const;

  /// From now on, draws that count also add to errors().
  void tally_errors();
  /// Nothing unless statements that may err weigh the draws. Some must have been tallied.
  std::optional<EstimatedErrors> errors() const;
  /// Writes the sharpness and the slip rate of a group's latest draws, which such statements must weigh.
  void write_traits(Index group, Lanes<double>& sharpness, Lanes<double>& slip_rate) const;

 private:
  struct Group {
    RandomStream random;
    Block points;
    Block sums;
    Index counted = 0;
  };

  void choose_alternatives(const Labels& among);
  void sample_one_part(const SmaaOptions& options, Watch& watch);
  void redraw(RandomStream& random, Index first, LaneMask kept, Block& out) const;

  const AdditiveProblem& problem_;
  List<Index> ranked_;
  List<std::pair<Index, Index>> tied_;
  List<std::pair<Index, CellDraws>> redrawn_;
  List<RedrawnRow> sparse_;  // The same rows, where few of their features move.
  std::optional<NormalRows> normal_;
  bool keeps_cells_;
  CompatibleSet set_;
  SimdWidth width_;
  bool is_whole_ = true;
  std::unique_ptr<Posterior> posterior_;
  Readout readout_;
  List<Group> groups_;
  std::unique_ptr<List<ErrorTally>> tallies_;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/value_draws.ipp"
#endif
