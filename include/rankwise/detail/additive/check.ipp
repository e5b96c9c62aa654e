#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/additive/check.hpp"
#include "rankwise/additive/view.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// How far each alternative's value lies from its expected one, as further variables of a region. The
/// problem's own statements are about expected values, and do not bind them.
class Deviations {
 public:
  explicit Deviations(View view) : view_{std::move(view)}, variables_(view_.count()) {}

  bool any() const { return view_.is_uncertain(); }

  /// Turns a row on a's expected value, which it holds `factor` times, into one on the value itself.
  void add_to(PreferenceRow& row, Index a, double factor, Region& region) {
    if (!view_.is_uncertain(a)) return;
    if (!variables_[a]) variables_[a] = add_variable(a, region.base);
    row.terms.push_back({variables_[a].value_or(0), factor});
  }

 private:
  Index add_variable(Index a, lp::Model& model) const {
    const Index deviation = model.add_variable(lp::unrestricted);
    const auto bound = [&](const RowMatrix& end, lp::Bounds side) {
      lp::Terms terms = lp::terms_of(without_noise(view_.expected().row(a) - end.row(a)));
      terms.push_back({deviation, 1});
      model.add_row(std::move(terms), side);
    };
    if (view_.has_floor(a)) bound(view_.least(), lp::at_least(0));
    if (view_.has_ceiling(a)) bound(view_.greatest(), lp::at_most(0));
    return deviation;
  }

  View view_;
  List<std::optional<Index>> variables_;
};

/// A further statement, as rows over the compatible functions and the uncertain cells together.
class AskedStatement {
 public:
  AskedStatement(const CompatibleSet& set, const Statement& statement)
      : set_{set}, region_{Region::of_statements(set.problem())}, whole_{View{set}} {
    const AdditiveProblem& problem = set.problem();
    ClaimRows compiled{problem.table(), problem.feature_map(), problem.feature_rows()};
    for (const Claim& claim : statement.claims) {
      compiled.add(claim, 0);
      if (const auto* pair = std::get_if<Comparison>(&claim)) {
        add_lead(compiled.rows.back(), pair->left, pair->right, whole_);
      } else if (const auto* leads = std::get_if<Intensity>(&claim)) {
        add_lead(compiled.rows.back(), leads->a, leads->b, deviations_on(leads->criteria));
        add_lead(compiled.rows.back(), leads->d, leads->c, deviations_on(leads->criteria));
      }
    }
    rows_ = std::move(compiled.rows);
    ranks_ = std::move(compiled.rank_rows);
  }

  /// These give nothing if the watch stopped the search.
  std::optional<bool> can_hold(Watch& watch) const { return can_hold(rows_, ranks_, watch); }

  std::optional<bool> can_fail(Watch& watch) const {
    bool all_proved = true;
    const auto is_found = [&](const Rows& rows, const List<RankRow>& ranks) {
      const std::optional<bool> found = can_hold(rows, ranks, watch);
      all_proved = all_proved && found.has_value();
      return found.value_or(false);
    };
    for (const PreferenceRow& whole : rows_) {
      for (const PreferenceRow& row : whole.inequalities()) {
        if (is_found({row.negated()}, {})) return true;
      }
    }
    const Index last = set_.problem().alternatives();
    for (const RankRow& rank : ranks_) {
      if (rank.best > 1 && is_found({}, {{rank.alternative, 1, rank.best - 1}})) return true;
      if (rank.worst < last && is_found({}, {{rank.alternative, rank.worst + 1, last}})) return true;
    }
    return all_proved ? std::optional{false} : std::nullopt;
  }

 private:
  Deviations& deviations_on(const Labels& criteria) {
    if (criteria.empty() || !whole_.any()) return whole_;
    for (auto& [known, deviations] : parts_) {
      if (known == criteria) return deviations;
    }
    return parts_.emplace_back(criteria, Deviations{View{set_, criteria}}).second;
  }

  void add_lead(PreferenceRow& row, const std::string& upper, const std::string& lower,
                Deviations& deviations) {
    const Names& names = set_.problem().table().alternatives();
    deviations.add_to(row, names.index_of(upper), 1, region_);
    deviations.add_to(row, names.index_of(lower), -1, region_);
  }

  /// As add_rank_quotas(), where no pair is settled by its expected values.
  void add_uncertain_rank(SelectionProblem& selection, const RankRow& rank, Deviations& deviations) const {
    const AdditiveProblem& problem = set_.problem();
    const auto option = [&](Index upper, Sense sense, Index lower) {
      PreferenceRow row = problem.comparison(upper, sense, lower);
      deviations.add_to(row, upper, 1, selection.region);
      deviations.add_to(row, lower, -1, selection.region);
      return selection.add({{std::move(row)}});
    };
    SelectionProblem::Quota above{{}, rank.best - 1};
    SelectionProblem::Quota below{{}, problem.alternatives() - rank.worst};
    for (Index b = 0; b < problem.alternatives(); ++b) {
      if (b == rank.alternative) continue;
      if (above.at_least > 0) above.options.push_back(option(b, Sense::strict, rank.alternative));
      if (below.at_least > 0) below.options.push_back(option(rank.alternative, Sense::weak, b));
    }
    if (above.at_least > 0) selection.quotas.push_back(std::move(above));
    if (below.at_least > 0) selection.quotas.push_back(std::move(below));
  }

  std::optional<bool> can_hold(const Rows& rows, const List<RankRow>& ranks, Watch& watch) const {
    SelectionProblem selection = PieceSearch{set_.problem(), region_}.selection();
    selection.region.rows.insert(selection.region.rows.end(), rows.begin(), rows.end());
    Deviations deviations = whole_;
    for (const RankRow& rank : ranks) {
      if (deviations.any()) {
        add_uncertain_rank(selection, rank, deviations);
      } else {
        add_rank_quotas(selection, set_.problem(), rank);
      }
    }
    const SelectionResult result = Selector{selection}.run(watch);
    if (result.best || result.proved(selection)) return result.best.has_value();
    if (watch.stopped() == Stopped::no)
      throw SolverError{"the solver could not decide on the rank requirements"};
    return std::nullopt;
  }

  const CompatibleSet& set_;
  Region region_;
  Deviations whole_;
  List<std::pair<Labels, Deviations>> parts_;
  Rows rows_;
  List<RankRow> ranks_;
};

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE StatementCheck check(const CompatibleSet& set, const Statement& statement,
                                     const RobustOptions& options) {
  Watch watch{options.control};
  std::optional<detail::AskedStatement> asked;
  try {
    asked.emplace(set, statement);
  } catch (const InputError& error) {
    detail::refuse(detail::quote(statement.text), ": ", error.what());
  }
  StatementCheck found{.text = statement.text, .possible = asked->can_hold(watch)};
  if (const std::optional<bool> can_fail = asked->can_fail(watch)) found.necessary = !*can_fail;
  found.stopped = watch.stopped();
  return found;
}

}  // namespace rankwise
