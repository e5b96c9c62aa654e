#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <variant>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/ranking.hpp"

namespace rankwise::detail {

/// What a problem's comparisons say of the alternatives in them, with all that follows by transitivity. Where
/// they run in a cycle, or are to count as votes, nothing follows: each stands for itself.
class ReferenceOrder {
 public:
  struct Link {
    Index left;  ///< A position in alternatives().
    Sense sense;
    Index right;
    Index statement;
  };

  /// One place in a chain, and how the place before it compares to it.
  struct Step {
    Index position;
    Sense sense;
  };

  explicit ReferenceOrder(const AdditiveProblem& problem, bool as_votes = false) : is_votes_{as_votes} {
    List<Index> position(problem.alternatives(), -1);
    const auto position_of = [&](const std::string& name) {
      const Index a = problem.table().alternatives().index_of(name);
      if (position[a] < 0) {
        position[a] = alternatives_.count();
        alternatives_.push_back(a);
      }
      return position[a];
    };
    for (Index i = 0; i < problem.statements().count(); ++i) {
      for (const Claim& claim : problem.statements()[i].claims) {
        const auto* pair = std::get_if<Comparison>(&claim);
        if (pair == nullptr) continue;
        links_.push_back({position_of(pair->left), pair->sense, position_of(pair->right), i});
        if (pair->sense == Sense::strict && links_.back().left == links_.back().right)
          refuse(problem.statements().describe(i), ": nothing is better than itself");
      }
    }
    if (!is_votes_) find_chain();
    if (!is_votes_ && chain_.empty()) close();
    if (is_votes_) pairs_ = links_.count();
  }

  /// The reference alternatives, as rows of the table.
  const List<Index>& alternatives() const { return alternatives_; }
  const List<Link>& links() const { return links_; }
  Index pairs() const { return pairs_; }
  bool is_votes() const { return is_votes_; }
  /// All reference alternatives from the best to the worst, if the links are one chain. Otherwise it is
  /// empty.
  const List<Step>& chain() const { return chain_; }
  /// Where each class of indifferent alternatives starts in the chain, and where the last ends.
  const List<Index>& class_starts() const { return class_starts_; }

  /// Calls visit(a, sense, b) once for each pair of the table's alternatives that the comparisons relate.
  template <class Visit>
  void for_each_pair(const Visit& visit) const {
    if (is_votes_) {
      for (const Link& link : links_) visit(alternatives_[link.left], link.sense, alternatives_[link.right]);
      return;
    }
    const Index m = alternatives_.count();
    for (Index i = 0; i < chain_.count(); ++i) {
      Sense sense = Sense::equal;
      for (Index j = i + 1; j < m; ++j) {
        if (sense != Sense::strict && chain_[j].sense != Sense::equal) sense = chain_[j].sense;
        visit(alternatives_[chain_[i].position], sense, alternatives_[chain_[j].position]);
      }
    }
    for (Index i = 0; chain_.empty() && i < m; ++i) {
      for (Index j = 0; j < m; ++j) {
        const Reach reach = reach_[i * m + j];
        if (reach == Reach::none || i == j) continue;
        const bool mutual = reach == Reach::weakly && reach_[j * m + i] == Reach::weakly;
        if (!mutual || i < j)
          visit(alternatives_[i],
                reach == Reach::strictly ? Sense::strict
                : mutual                 ? Sense::equal
                                         : Sense::weak,
                alternatives_[j]);
      }
    }
  }

  /// Kendall's τ between this order and that of some values. A reversed pair counts 1, a tie on only one side
  /// counts ½, and pairs that the comparisons leave open do not count.
  double kendall_tau(const Vector& values) const {
    if (!chain_.empty() && std::ranges::count(chain_, Sense::weak, &Step::sense) == 0)
      return tau_of_ranking(values);
    Index halves = 0;
    for_each_pair([&](Index a, Sense sense, Index b) {
      const double gap = values[a] - values[b];
      const int sign = (gap > rounding_tolerance ? 1 : 0) - (gap < -rounding_tolerance ? 1 : 0);
      halves += sense == Sense::strict ? 1 - sign : sense == Sense::equal ? sign * sign : sign < 0 ? 2 : 0;
    });
    return pairs_ == 0 ? 1 : 1 - share(halves, pairs_);
  }

 private:
  enum class Reach : std::uint8_t { none, weakly, strictly };

  double tau_of_ranking(const Vector& values) const {
    List<int> stated;
    Vector in_order(chain_.count());
    for (Index k = 0; k < chain_.count(); ++k) {
      stated.push_back(k > 0 && chain_[k].sense == Sense::equal ? stated.back() : static_cast<int>(k + 1));
      in_order[k] = values[alternatives_[chain_[k].position]];
    }
    return rankwise::kendall_tau(stated, ranks_of(in_order, rounding_tolerance));
  }

  void find_chain() {
    const Index m = alternatives_.count();
    List<Step> next(m, {-1, Sense::equal});
    List<bool> follows(m, false);
    for (const auto& [left, sense, right, statement] : links_) {
      if (next[left].position == right && next[left].sense == sense) continue;
      if (next[left].position >= 0 || follows[right]) return;
      next[left] = {right, sense};
      follows[right] = true;
    }
    const Index best = std::find(follows.begin(), follows.end(), false) - follows.begin();
    if (best == m) return;
    for (Step step{best, Sense::equal}; step.position >= 0; step = next[step.position])
      chain_.push_back(step);
    if (chain_.count() < m) return chain_.clear();
    for (Index k = 0; k <= m; ++k) {
      if (k == 0 || k == m || chain_[k].sense != Sense::equal) class_starts_.push_back(k);
    }
    pairs_ = m * (m - 1) / 2;
  }

  void close() {
    const Index m = alternatives_.count();
    limits::require(m, limits::alternatives_compared_pairwise, "reference alternatives");
    List<List<std::pair<Index, Reach>>> below(m);
    for (const auto& [left, sense, right, statement] : links_) {
      below[left].emplace_back(right, sense == Sense::strict ? Reach::strictly : Reach::weakly);
      if (sense == Sense::equal) below[right].emplace_back(left, Reach::weakly);
    }
    reach_ = List<Reach>(m * m, Reach::none);
    for (Index from = 0; from < m; ++from) {
      Reach* const reach = &reach_[from * m];
      reach[from] = Reach::weakly;
      for (List<Index> pending{from}; !pending.empty();) {
        const Index at = pending.back();
        pending.pop_back();
        for (const auto& [next, step] : below[at]) {
          if (reach[next] >= std::max(reach[at], step)) continue;
          reach[next] = std::max(reach[at], step);
          pending.push_back(next);
        }
      }
      is_votes_ = reach[from] == Reach::strictly;
      if (is_votes_) return;
    }
    for_each_pair([&](Index, Sense, Index) { ++pairs_; });
  }

  List<Index> alternatives_;
  List<Link> links_;
  bool is_votes_;
  List<Step> chain_;
  List<Index> class_starts_;
  List<Reach> reach_;
  Index pairs_ = 0;
};

}  // namespace rankwise::detail
