#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include "rankwise/detail/ranking/cycle_packing.hpp"
#include "rankwise/detail/ranking/search_steps.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::ordering {

/// The transitivity program, grown only where a packing fails to prove its order optimal.
///
/// x(i, j) is 1 if the places i < j change order. A pair without a variable stays as it is, at no loss to the
/// bound, since its margin is not negative. The packed cycles are rows priced into the costs; one becomes a
/// real row when a solution touches it. Violated triangles are added as they appear, and the variables turn
/// into binaries only if the relaxation ends up fractional. Each round's optimum is a valid bound.
class OrderingProgram {
 public:
  explicit OrderingProgram(CyclePacking packing)
      : packing_{std::move(packing)},
        reference_loss_{packing_.order().loss()},
        least_loss_{packing_.least_loss()} {
    for (const auto& [i, j] : packing_.upsets()) {
      if (packing_.residual(i, j) < 0) variable(i, j);
    }
  }

  double least_loss() const { return least_loss_; }
  const Arrangement& reference() const { return packing_.order(); }

  /// Solves once, and adds what the solution shows to be missing. False if another round can add nothing.
  bool round(WorkBudget& budget) {
    lp::Terms costs;
    for (Index v = 0; v < pairs_.count(); ++v)
      costs.push_back({v, packing_.residual(pairs_[v].first, pairs_[v].second)});
    PivotMeter meter{solver_, budget};
    meter.pay(PivotMeter::setup_pivots);
    if (!budget.has_work()) return false;
    lp::Options options = meter.limits();
    options.relax = !integer_;
    const lp::Result result = solver_.optimize(lp::Goal::minimize, std::move(costs), options);
    meter.pay();
    if (const auto bound = result.bound()) {
      least_loss_ = std::max(least_loss_, reference_loss_ - packing_.unlisted() + *bound);
    }
    if (!result.optimal()) return false;
    read(result.values());
    const Index rows = solver_.model().rows().count();
    release_touched_cycles(budget);
    add_violated_triangles(budget);
    return solver_.model().rows().count() > rows || !std::exchange(integer_, true);
  }

  /// Each reference place's position in the last solution, which may be fractional.
  List<double> positions() const {
    List<double> all(reference().count());
    for (Index i = 0; i < later_.count(); ++i) {
      all[i] += static_cast<double>(i);
      for (const auto& [j, share] : later_[i]) {
        all[i] += share;
        all[j] -= share;
      }
    }
    return all;
  }

 private:
  using Swaps = List<List<std::pair<Index, double>>>;
  static constexpr double base_price = 1e-3;  // Between rows that are free to meet, the violation decides.

  Index variable(Index i, Index j) {
    const auto [found, is_new] = variables_.try_emplace(i * reference().count() + j, pairs_.count());
    if (is_new) {
      solver_.model().add_binary();
      pairs_.emplace_back(i, j);
    }
    return found->second;
  }

  void read(const Vector& values) {
    later_ = earlier_ = Swaps(reference().count());
    for (Index v = 0; v < values.size(); ++v) {
      if (values[v] < tolerance::clear_gap) continue;
      later_[pairs_[v].first].emplace_back(pairs_[v].second, values[v]);
      earlier_[pairs_[v].second].emplace_back(pairs_[v].first, values[v]);
    }
  }

  /// The steps of a forward path, less the pair of its ends.
  void add_row(std::span<const Index> path, lp::Bounds bounds) {
    lp::Terms terms{{variable(path.front(), path.back()), -1}};
    for (std::size_t k = 1; k < path.size(); ++k) terms.push_back({variable(path[k - 1], path[k]), 1});
    solver_.model().add_row(std::move(terms), bounds);
  }

  double swapped(Index i, Index j) const {
    const auto found = std::ranges::find(later_[i], j, &std::pair<Index, double>::first);
    return found == later_[i].end() ? 0 : found->second;
  }

  void release_touched_cycles(WorkBudget& budget) {
    for (Index c = 0; c < packing_.cycles().count(); ++c) {
      if (packing_.cycles()[c].amount == 0) continue;
      const std::span<const Index> path = packing_.places_of(packing_.cycles()[c]);
      double slack = -swapped(path.front(), path.back());
      for (std::size_t k = 1; k < path.size(); ++k) slack += swapped(path[k - 1], path[k]);
      if (std::abs(slack) < tolerance::clear_gap) continue;
      packing_.release(c);
      add_row(path, lp::at_least(0));
    }
    budget.spend(4 * packing_.cycles().count());
  }

  /// For i < k < j, transitivity is 0 <= x(i, k) + x(k, j) - x(i, j) <= 1.
  void add_violated_triangles(WorkBudget& budget) {
    List<double> from_i(later_.count());
    List<double> detour(later_.count());
    for (Index i = 0; i < later_.count(); ++i) {
      for (const auto& [j, share] : later_[i]) from_i[j] = share;
      for (const auto& [j, share] : later_[i]) {
        std::copy(from_i.begin() + i, from_i.begin() + j, detour.begin() + i);
        for (const auto& [k, other] : earlier_[j]) detour[k] += other;
        // Of the violated rows, take the one that is dearest to meet.
        std::pair<double, Index> dearest{-infinity, i};
        for (Index k = i + 1; k < j; ++k) {
          if (share - detour[k] < tolerance::integer_program) continue;
          const double price = std::min(packing_.residual(i, k), packing_.residual(k, j));
          dearest = std::max(dearest, {(share - detour[k]) * (price + base_price), k});
        }
        if (dearest.second != i) add_row(std::array{i, dearest.second, j}, {0, 1});
        for (const auto& [beyond, other] : later_[j]) {
          if (share + other - from_i[beyond] < 1 + tolerance::integer_program) continue;
          add_row(std::array{i, j, beyond}, {0, 1});
          break;
        }
        budget.spend(j - i + later_[j].count());
      }
      for (const auto& [j, share] : later_[i]) from_i[j] = 0;
    }
  }

  CyclePacking packing_;
  double reference_loss_;
  double least_loss_;
  lp::Solver solver_;
  bool integer_ = false;
  std::unordered_map<Index, Index> variables_;
  List<std::pair<Index, Index>> pairs_;
  Swaps later_;  // The non-zero x(i, j) of the last solution, by i and by j.
  Swaps earlier_;
};

}  // namespace rankwise::detail::ordering
