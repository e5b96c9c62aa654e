#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <utility>
#include <variant>

#include "rankwise/detail/additive/error_tally.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/additive/value_draws.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// The user's own draws are taken as they are.
inline CompatibleSet set_to_sample(const CompatibleSet& set, const SmaaOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const bool widens = problem.statements().has_evidence() && !problem.options().allows_for_errors &&
                      options.parameter_draws.size() == 0;
  return widens ? CompatibleSet{problem.allowing_for_errors()} : set;
}

RANKWISE_INLINE ValueDraws::ValueDraws(const CompatibleSet& set, const SmaaOptions& options, Watch& watch,
                                       Keep keep)
    : problem_{set.problem()},
      keeps_cells_{keep == Keep::parameters_and_cells},
      set_{set_to_sample(set, options)},
      width_{options.simd} {
  choose_alternatives(options.among);
  posterior_ = std::make_unique<Posterior>(set_, options, watch);
  if (posterior_->quality() == Posterior::Quality::empty) sample_one_part(options, watch);

  const bool may_redraw = keep != Keep::expected_values && !problem_.table().uncertain_cells().empty();
  List<Index> first_row_of_class(problem_.alternatives(), -1);
  for (Index row = 0; row < ranked_.count(); ++row) {
    Index& leader = first_row_of_class[set_.tie_leader(ranked_[row])];
    if (leader >= 0) tied_.emplace_back(row, leader);
    if (leader < 0) leader = row;
    if (!may_redraw) continue;
    CellDraws cells{problem_, ranked_[row]};
    if (cells.count() > 0) redrawn_.emplace_back(row, std::move(cells));
  }
  if (may_redraw && !keeps_cells_ && moves_few_features(problem_)) sparse_ = redrawn_rows(problem_, ranked_);
  if (may_redraw && !keeps_cells_) normal_ = NormalRows::of(problem_, ranked_);
  const FeatureRows outputs = problem_.feature_rows().picked(ranked_, problem_.weight_map());
  readout_ = {outputs, posterior_->lift(), options.simd, keeps_cells_ || !redrawn_.empty()};
  const Block points(posterior_->lift().coordinates());
  for (Index g = 0; g < chain_groups; ++g)
    groups_.push_back(
        {RandomStream{options.seed, static_cast<std::uint64_t>(chain_groups + g)}, points, points});
}

RANKWISE_INLINE ValueDraws::~ValueDraws() = default;

RANKWISE_INLINE void ValueDraws::choose_alternatives(const Labels& among) {
  if (among.empty()) ranked_ = indices(problem_.alternatives());
  List<bool> is_listed(problem_.alternatives(), false);
  for (const std::string& name : among) {
    ranked_.push_back(problem_.table().alternatives().index_of(name));
    if (is_listed[ranked_.back()]) refuse(quote(name), " is listed twice");
    is_listed[ranked_.back()] = true;
  }
}

/// Rank requirements can leave only a boundary, as when a row can be first only by a tie. A search then finds
/// a function that meets them, and the comparisons that make it do so take their place. That is the whole set
/// if each asks for first place, and otherwise one of its convex parts.
RANKWISE_INLINE void ValueDraws::sample_one_part(const SmaaOptions& options, Watch& watch) {
  if (watch.stopped() != Stopped::no) return;
  const auto found = PieceSearch{set_.problem()}.find({}, watch).piece;
  if (!found) return;
  Statements said;
  for (Statement statement : problem_.statements()) {
    std::erase_if(statement.claims, [&](const Claim& claim) {
      return !statement.is_evidence() && std::holds_alternative<RankRequirement>(claim);
    });
    said.add(std::move(statement));
  }
  const Names& names = problem_.table().alternatives();
  for (const RankRow& required : set_.problem().rank_rows()) {
    const Index a = required.alternative;
    is_whole_ = is_whole_ && required.worst == 1;
    for (Index b = 0; b < problem_.alternatives(); ++b) {
      const Vector lead = problem_.difference(b, a);
      const bool is_better = lead.dot(found->theta) > rounding_tolerance * lead.lpNorm<Eigen::Infinity>();
      if (is_better && required.best > 1) said.prefer(names[b], names[a]);
      if (!is_better && b != a && required.worst < problem_.alternatives())
        said.weakly_prefer(names[a], names[b]);
    }
  }
  AdditiveProblem part = set_.problem().with(std::move(said));
  if (find_conflict(part)) return;  // A fixed margin can rule out what the ranks allow.
  posterior_.reset();
  set_ = CompatibleSet{std::move(part)};
  posterior_ = std::make_unique<Posterior>(set_, options, watch);
}

RANKWISE_INLINE ValueDraws::Cost ValueDraws::plan(double other_nanoseconds) {
  other_nanoseconds += readout_.nanoseconds();
  if (normal_) other_nanoseconds += normal_->nanoseconds();
  for (Index k = 0; k < redrawn_.count() && !normal_; ++k) {
    other_nanoseconds +=
        sparse_.empty() ? static_cast<double>(40 * redrawn_[k].second.count() + 3 * problem_.parameters())
                        : sparse_[k].nanoseconds();
  }
  if (tallies_) other_nanoseconds += static_cast<double>(posterior_->noisy()->count());
  const double own = posterior_->plan(other_nanoseconds);
  return {own, own + other_nanoseconds};
}

RANKWISE_INLINE LaneMask ValueDraws::draw(Index g, Index first, LaneMask wanted, Block& out) {
  Group& group = groups_[g];
  const LaneMask kept = wanted & posterior_->draw(g, first, group.points);
  readout_.write(group.points, out);
  for (const auto& [row, leader] : tied_) out[row] = out[leader];
  if (!redrawn_.empty()) redraw(group.random, first, kept, out);
  add_lanes(group.points.data(), kept, group.sums);
  if (tallies_) (*tallies_)[g].add(group.points, kept);
  group.counted += std::popcount(kept);
  return kept;
}

RANKWISE_INLINE void ValueDraws::tally_errors() {
  if (const NoisyReadings* noisy = posterior_->noisy())
    tallies_ = std::make_unique<List<ErrorTally>>(chain_groups, ErrorTally{*noisy, width_});
}

RANKWISE_INLINE std::optional<EstimatedErrors> ValueDraws::errors() const {
  if (!tallies_) return std::nullopt;
  return ErrorTally::means(*tallies_, problem_.statements().count());
}

RANKWISE_INLINE void ValueDraws::write_traits(Index group, Lanes<double>& sharpness,
                                              Lanes<double>& slip_rate) const {
  const Lanes<double>* traits = &groups_[group].points[posterior_->lift().coordinates()];
  for (int l = 0; l < lanes; ++l) sharpness.lane[l] = std::exp2(traits[NoisyReadings::sharpness].lane[l]);
  slip_rate = traits[NoisyReadings::slip_rate];
}

RANKWISE_INLINE Vector ValueDraws::mean_parameters() const {
  Vector sum = Vector::Zero(posterior_->lift().coordinates());
  Index counted = 0;
  for (const Group& group : groups_) {
    counted += group.counted;
    for (Index k = 0; k < sum.size(); ++k) {
      for (const double part : group.sums[k].lane) sum[k] += part;
    }
  }
  return posterior_->lift().parameters_at(sum / static_cast<double>(counted));
}

RANKWISE_INLINE void ValueDraws::redraw(RandomStream& random, Index first, LaneMask kept, Block& out) const {
  if (normal_) return normal_->add_draws(random, &out[first_parameter()], out.data(), width_);
  if (!sparse_.empty()) {
    const auto from = prior() == Prior::given ? std::optional{first} : std::nullopt;
    const JointPositions joint = joint_positions(problem_.table(), random, from);
    return add_cell_draws(sparse_, random, joint, &out[first_parameter()], out.data());
  }
  const Index joint_draws = std::max<Index>(problem_.table().joint_draws(), 1);
  Vector theta(problem_.parameters());
  Vector cells;
  Vector features;
  for (; kept != 0; kept &= kept - 1) {
    const int l = std::countr_zero(kept);
    for (Index k = 0; k < theta.size(); ++k) theta[k] = out[first_parameter() + k].lane[l];
    const Index joint = prior() == Prior::given ? (first + l) % joint_draws : random.below(joint_draws);
    Index cell_row = first_cell();
    for (const auto& [row, source] : redrawn_) {
      source.draw(random, joint, cells, features);
      out[row].lane[l] = features.dot(theta);
      for (Index j = 0; keeps_cells_ && j < cells.size(); ++j) out[cell_row++].lane[l] = cells[j];
    }
  }
}

}  // namespace rankwise::detail
