#pragma once

#include <algorithm>
#include <utility>
#include <variant>

#include "rankwise/additive/problem.hpp"
#include "rankwise/detail/additive/walk_space.hpp"
#include "rankwise/detail/polytope/noisy_readings.hpp"

namespace rankwise::detail {

/// Whether a problem that allows for errors has anything to weigh.
inline bool has_evidence_rows(const AdditiveProblem& problem) {
  return !problem.evidence_rows().empty() || !problem.evidence_rank_rows().empty();
}

/// Turns the statements that may err into readings.
class EvidenceReader {
 public:
  explicit EvidenceReader(const AdditiveProblem& problem) : problem_{problem} {
    const PreferenceRow* row = problem.evidence_rows().data();
    for (const Statement& statement : problem.statements()) {
      if (!statement.is_evidence()) continue;
      for (const Claim& claim : statement.claims) {
        if (!std::holds_alternative<RankRequirement>(claim)) add(claim, *row++);
      }
    }
    fill_up(gaps_);
    noisy_.gaps = gaps_.count();
    noisy_.first_value = noisy_.gaps + others_.count();
    noisy_.values = problem.evidence_rank_rows().empty() ? 0 : problem.alternatives();
    for (const RankRow& rank : problem.evidence_rank_rows()) {
      noisy_.claims.push_back(
          {Kind::rank, others_.count() + rank.alternative, rank.statement, rank.best - 1, rank.worst - 1});
    }
    for (Index a = 0; a < noisy_.values; ++a) others_.push_back({lp::terms_of(problem.features().row(a))});
    fill_up(others_);
    for (NoisyReadings::Claim& claim : noisy_.claims) {
      if (claim.kind == Kind::gap) continue;
      claim.reading += noisy_.gaps;
      noisy_.other_claims.push_back(claim);
    }
    std::ranges::sort(noisy_.claims, {}, [](const auto& claim) {
      return std::pair{claim.statement, claim.reading};
    });
  }

  /// On the coordinates of a walk, whose lift must take 0 to 0.
  NoisyReadings lifted(const Lift& lift, const ErrorModel& model) const {
    NoisyReadings noisy = noisy_;
    noisy.model = model;
    noisy.coordinates = lift.coordinates();
    RowMatrix rows = RowMatrix::Zero(gaps_.count() + others_.count(), problem_.parameters());
    for (Index i = 0; i < rows.rows(); ++i) {
      const Reading& reading = i < gaps_.count() ? gaps_[i] : others_[i - gaps_.count()];
      for (const auto& [k, coefficient] : reading.terms) rows(i, k) += coefficient / reading.unit;
      noisy.offsets.push_back(static_cast<float>(reading.offset / reading.unit));
    }
    rows = lift.rows_on_coordinates(rows);
    for (Index k = 0; k < rows.cols(); ++k) {
      for (Index i = 0; i < rows.rows(); ++i) noisy.columns.push_back(static_cast<float>(rows(i, k)));
    }
    return noisy;
  }

 private:
  using Kind = NoisyReadings::Kind;

  struct Reading {
    lp::Terms terms = {};
    double offset = 0;
    double unit = 1;
  };

  static void fill_up(List<Reading>& readings) {
    while (readings.count() % NoisyReadings::batch != 0) readings.emplace_back();
  }

  void add(const Claim& claim, const PreferenceRow& row) {
    // It makes a strict claim between twins count as broken.
    constexpr double least_lead = 1e-20;
    const auto* weights = std::get_if<WeightRelation>(&claim);
    if (weights != nullptr && row.sense == Sense::equal && add_ratio(*weights, row)) return;
    // A relation on weights means the same however it was multiplied out.
    const bool is_on_values = weights == nullptr && !std::holds_alternative<InteractionRelation>(claim);
    List<Reading>& readings = row.sense == Sense::equal ? others_ : gaps_;
    noisy_.claims.push_back(
        {row.sense == Sense::equal ? Kind::zero_gap : Kind::gap, readings.count(), row.statement});
    readings.push_back({row.terms, -row.value - (row.sense == Sense::strict ? least_lead : 0),
                        is_on_values ? 1 : row.scale()});
  }

  /// An equality on weights is a ratio of 1 between its positive and its negative part, if it has both.
  bool add_ratio(const WeightRelation& claim, const PreferenceRow& row) {
    Reading sides[2] = {{{}, std::max(-row.value, 0.0), row.scale()},
                        {{}, std::max(row.value, 0.0), row.scale()}};
    for (const auto& [factor, name] : claim.terms) {
      const Vector weight =
          std::abs(factor) * problem_.weight_row(problem_.table().tree().names().index_of(name));
      for (const lp::Term& term : lp::terms_of(weight)) sides[factor > 0 ? 0 : 1].terms.push_back(term);
    }
    if (std::ranges::any_of(sides,
                            [](const Reading& side) { return side.terms.empty() && side.offset == 0; }))
      return false;
    noisy_.claims.push_back({Kind::ratio, others_.count(), row.statement});
    for (Reading& side : sides) others_.push_back(std::move(side));
    return true;
  }

  const AdditiveProblem& problem_;
  NoisyReadings noisy_;
  List<Reading> gaps_;
  List<Reading> others_;
};

}  // namespace rankwise::detail
