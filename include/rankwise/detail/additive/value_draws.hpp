#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "rankwise/detail/additive/cell_draws.hpp"
#include "rankwise/detail/additive/weights_walk.hpp"
#include "rankwise/ranking/rank_tally.hpp"

namespace rankwise::detail {

/// Joint draws of the alternatives' values under a prior, with uncertain cells redrawn and rank requirements
/// enforced. A block's rows are the values, the weights, and then θ and the cells if they are kept.
/// The set and the options must outlive it.
class ValueDraws {
 public:
  enum class Keep { little, parameters, parameters_and_cells };

  ValueDraws(const CompatibleSet& set, const SmaaOptions& options, Watch& watch, Keep keep = Keep::little)
      : problem_{set.problem()}, prior_{prior_of(set.problem(), options)} {
    choose_alternatives(options.among);
    find_redraws_and_ties(set);
    keeps_parameters_ = keep != Keep::little || !redrawn_.empty();
    keeps_cells_ = keep == Keep::parameters_and_cells;
    const Index p = problem_.parameters();
    RowMatrix outputs = RowMatrix::Zero(first_cell(), p);
    for (Index row = 0; row < drawn_.count(); ++row) outputs.row(row) = problem_.features().row(drawn_[row]);
    outputs.middleRows(first_weight(), problem_.weight_map().rows()) = problem_.weight_map();
    for (Index k = 0; keeps_parameters_ && k < p; ++k) outputs(first_parameter() + k, k) = 1;
    if (prior_ == Prior::uniform) {
      walk_ = std::make_unique<UniformWalk>(walk_axes(set.polytope(), set.hull()), outputs, options, watch);
    } else if (prior_ == Prior::weights) {
      walk_ = std::make_unique<WeightsWalk>(set, std::move(outputs), options, watch);
    } else {
      walk_ = std::make_unique<GivenDraws>(set, std::move(outputs), options);
    }
    for (Index g = 0; g < chain_groups; ++g) streams_.emplace_back(options.seed, chain_groups + g);
  }

  /// The alternatives to be ranked, whose values are a block's first rows.
  List<Index> ranked() const { return {drawn_.begin(), drawn_.begin() + ranked_}; }
  Index first_weight() const { return drawn_.count(); }
  Index first_parameter() const { return first_weight() + problem_.table().columns(); }
  Index first_cell() const { return first_parameter() + (keeps_parameters_ ? problem_.parameters() : 0); }
  /// Cells are kept for each of redrawn() in turn, a row for each criterion.
  Index rows() const {
    return first_cell() + (keeps_cells_ ? redrawn_.count() * problem_.table().columns() : 0);
  }
  /// The rows of values that have distributions behind them.
  const List<std::pair<Index, CellDraws>>& redrawn() const { return redrawn_; }
  Index alternative_in(Index row) const { return drawn_[row]; }
  Prior prior() const { return prior_; }
  bool filters() const { return !problem_.rank_rows().empty(); }

  /// Picks the thinning, given what else a draw costs, and returns what it then costs in all.
  double plan(double other_nanoseconds) {
    for (const auto& [row, cells] : redrawn_)
      other_nanoseconds += static_cast<double>(40 * cells.count() + 3 * problem_.parameters());
    return walk_->plan(other_nanoseconds);
  }

  /// Fills a block with the draws numbered from `first`, and returns those that meet the rank requirements.
  RankTally::LaneMask draw(Index group, Index first, Block& out) {
    walk_->draw(group, first, out);
    for (const auto& [row, leader] : tied_) out[row] = out[leader];
    // Like the other statements, these are about expected values.
    const RankTally::LaneMask kept = meeting_rank_requirements(out);
    if (!redrawn_.empty()) redraw(streams_[group], first, out);
    return kept;
  }

 private:
  static Prior prior_of(const AdditiveProblem& problem, const SmaaOptions& options) {
    if (options.parameter_draws.size() > 0) return Prior::given;
    const bool interacts = problem.feature_map().interacts();
    if (interacts && options.prior == Prior::weights)
      refuse("the Choquet model has no marginal shapes, so it takes only the prior 'uniform'");
    const bool any_ordinal = std::ranges::any_of(problem.feature_map().scales(), [](const Scale<>& scale) {
      return scale.criterion().scale.ordinal && scale.segments() > 1;
    });
    return options.prior.value_or(any_ordinal ? Prior::weights : Prior::uniform);
  }

  void choose_alternatives(const Labels& among) {
    row_of_ = List<Index>(problem_.alternatives(), -1);
    const auto add = [&](Index a) {
      if (row_of_[a] >= 0) return false;
      row_of_[a] = drawn_.count();
      drawn_.push_back(a);
      return true;
    };
    for (const std::string& name : among) {
      if (!add(problem_.table().alternatives().index_of(name))) refuse(quote(name), " is listed twice");
    }
    for (Index a = 0; (among.empty() || filters()) && a < problem_.alternatives(); ++a) add(a);
    ranked_ = among.empty() ? drawn_.count() : among.count();
  }

  void find_redraws_and_ties(const CompatibleSet& set) {
    List<Index> first_row_of_class(problem_.alternatives(), -1);
    for (Index row = 0; row < drawn_.count(); ++row) {
      Index& leader = first_row_of_class[set.tie_leader(drawn_[row])];
      if (leader >= 0) tied_.emplace_back(row, leader);
      if (leader < 0) leader = row;
      if (row >= ranked_ || problem_.table().uncertain_cells().empty()) continue;
      if (CellDraws cells{problem_, drawn_[row]}; cells.count() > 0)
        redrawn_.emplace_back(row, std::move(cells));
    }
  }

  RankTally::LaneMask meeting_rank_requirements(const Block& values) const {
    RankTally::LaneMask kept = RankTally::first_lanes(lanes);
    for (const RankRow& required : problem_.rank_rows()) {
      const Lanes<double> own = values[row_of_[required.alternative]];
      Lanes<Index> better{};
      for (Index row = 0; row < drawn_.count(); ++row) {
        for (int l = 0; l < lanes; ++l) better.lane[l] += values[row].lane[l] > own.lane[l] ? 1 : 0;
      }
      for (int l = 0; l < lanes; ++l) {
        if (better.lane[l] + 1 < required.best || better.lane[l] + 1 > required.worst) kept &= ~(1U << l);
      }
    }
    return kept;
  }

  void redraw(RandomStream& random, Index first, Block& out) const {
    const Index joint_draws = std::max<Index>(problem_.table().joint_draws(), 1);
    Vector theta(problem_.parameters());
    Vector cells;
    Vector features;
    for (int l = 0; l < lanes; ++l) {
      for (Index k = 0; k < theta.size(); ++k) theta[k] = out[first_parameter() + k].lane[l];
      const Index joint = prior_ == Prior::given ? (first + l) % joint_draws : random.below(joint_draws);
      Index cell_row = first_cell();
      for (const auto& [row, source] : redrawn_) {
        source.draw(random, joint, cells, features);
        out[row].lane[l] = features.dot(theta);
        for (Index j = 0; keeps_cells_ && j < cells.size(); ++j) out[cell_row++].lane[l] = cells[j];
      }
    }
  }

  const AdditiveProblem& problem_;
  Prior prior_;
  List<Index> drawn_;
  List<Index> row_of_;
  Index ranked_ = 0;
  List<std::pair<Index, Index>> tied_;
  List<std::pair<Index, CellDraws>> redrawn_;
  bool keeps_parameters_ = false;
  bool keeps_cells_ = false;
  std::unique_ptr<ParameterWalk> walk_;
  List<RandomStream> streams_;
};

}  // namespace rankwise::detail
