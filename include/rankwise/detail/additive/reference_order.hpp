#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <variant>

#include "rankwise/additive/problem.hpp"

namespace rankwise::detail {

/// What a problem's comparisons say of the alternatives in them, with all that follows by transitivity.
class ReferenceOrder {
 public:
  struct Link {
    Index left;  ///< A position in alternatives().
    Sense sense;
    Index right;
    Index statement;
  };

  explicit ReferenceOrder(const AdditiveProblem& problem) {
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
        if (const auto* pair = std::get_if<Comparison>(&claim))
          links_.push_back({position_of(pair->left), pair->sense, position_of(pair->right), i});
      }
    }
    limits::require(alternatives_.count(), limits::alternatives_compared_pairwise, "reference alternatives");
    close();
  }

  /// The reference alternatives, as rows of the table.
  const List<Index>& alternatives() const { return alternatives_; }
  const List<Link>& links() const { return links_; }
  Index pairs() const { return pairs_; }

  /// Calls visit(a, sense, b) once for each pair of the table's alternatives that the comparisons relate.
  template <class Visit>
  void for_each_pair(const Visit& visit) const {
    const Index m = alternatives_.count();
    for (Index i = 0; i < m; ++i) {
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

  void close() {
    const Index m = alternatives_.count();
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
    }
    for_each_pair([&](Index, Sense, Index) { ++pairs_; });
  }

  List<Index> alternatives_;
  List<Link> links_;
  List<Reach> reach_;
  Index pairs_ = 0;
};

}  // namespace rankwise::detail
