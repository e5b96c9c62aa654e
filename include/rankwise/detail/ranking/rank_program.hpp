#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/ranking/rank_scores.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::detail::ordering {

/// The mixed-integer programs of Vetschera (2017): a binary for each option, and one option for each choice.
/// His y(a, b), "a is at least as good as b", is 1 - before(b, a) here. The rows for transitivity are kept
/// apart, to be added all at once or lazily.
class RankProgram {
 public:
  /// Only the shape of `scores` matters.
  explicit RankProgram(const RankScores& scores)
      : n_{scores.count}, pairs_{scores.has_pairs()}, ranks_{scores.has_ranks()}, ties_{scores.ties} {
    for_each_choice(scores, [&](const lp::Terms& options) {
      lp::Terms one_of;
      while (one_of.count() < options.count()) one_of.push_back({model().add_binary(), 1});
      model().add_row(std::move(one_of), lp::exactly(1));
    });
    for (Index k = 0; ranks_ && !ties_ && k < n_; ++k) {
      lp::Terms holders;
      for (Index a = 0; a < n_; ++a) holders.push_back({at(a, k), 1});
      model().add_row(std::move(holders), lp::exactly(1));
    }
    for (Index a = 0; ranks_ && pairs_ && a < n_; ++a) {
      lp::Terms link;
      for (Index k = 0; k < n_; ++k) {
        link.push_back({at(a, k), static_cast<double>(k + 1)});
        if (k != a) link.push_back({before(k, a), -1});
      }
      model().add_row(std::move(link), lp::exactly(1));
    }
  }

  lp::Solver& solver() { return solver_; }
  lp::Model& model() { return solver_.model(); }

  /// Calls visit(terms) for each choice, with its options' variables and scores.
  template <class Visit>
  void for_each_choice(const RankScores& scores, const Visit& visit) const {
    for (Index a = 0; ranks_ && a < n_; ++a) {
      lp::Terms options;
      for (Index k = 0; k < n_; ++k) options.push_back({at(a, k), scores.at_rank(a, k)});
      visit(options);
    }
    for (Index b = 1; pairs_ && b < n_; ++b) {
      for (Index a = 0; a < b; ++a) {
        lp::Terms options{{before(a, b), scores.before(a, b)}, {before(b, a), scores.before(b, a)}};
        if (ties_) options.push_back({before(b, a) + 1, scores.tied(a, b)});
        visit(options);
      }
    }
  }

  lp::Terms terms(const RankScores& scores) const {
    lp::Terms all;
    for_each_choice(scores,
                    [&](const lp::Terms& options) { all.insert(all.end(), options.begin(), options.end()); });
    return all;
  }

  void add_transitivity() {
    for (Index a = 0; pairs_ && a < n_; ++a) {
      for (Index b = 0; b < n_; ++b) {
        for (Index c = 0; c < n_; ++c) {
          if (is_triangle(a, b, c)) model().add_row(triangle(a, b, c), lp::at_least(0));
        }
      }
    }
  }

  /// The most violated row for each ordered pair that has one.
  List<lp::Row> violated_transitivity(const Vector& x) const {
    List<lp::Row> rows;
    for (Index a = 0; a < n_; ++a) {
      for (Index c = 0; c < n_; ++c) {
        if (a == c || x[before(a, c)] < 1e-7) continue;
        std::pair<double, Index> worst{x[before(a, c)] - 1e-7, -1};
        for (Index b = 0; b < n_; ++b) {
          if (is_triangle(a, b, c)) worst = std::min(worst, {x[before(a, b)] + x[before(b, c)], b});
        }
        if (worst.second >= 0) rows.push_back({triangle(a, worst.second, c), lp::at_least(0), {}});
      }
    }
    return rows;
  }

  List<int> ranks(const Vector& x) const {
    List<int> found(n_, 1);
    for (Index a = 0; a < n_; ++a) {
      for (Index k = 0; k < n_; ++k) {
        if (ranks_ && x[at(a, k)] > 0.5) found[a] = static_cast<int>(k + 1);
        if (!ranks_ && k != a && x[before(k, a)] > 0.5) ++found[a];
      }
    }
    return found;
  }

 private:
  Index at(Index a, Index place) const { return a * n_ + place; }
  Index before(Index a, Index b) const {
    const Index later = std::max(a, b);
    const Index pair = later * (later - 1) / 2 + std::min(a, b);
    return (ranks_ ? n_ * n_ : 0) + (ties_ ? 3 : 2) * pair + (a < b ? 0 : 1);
  }

  /// Without ties, the three rotations of a triple give the same row.
  bool is_triangle(Index a, Index b, Index c) const {
    return a != b && b != c && a != c && (ties_ || a < std::min(b, c));
  }
  /// If a is before c, then b is after a or before c.
  lp::Terms triangle(Index a, Index b, Index c) const {
    return {{before(a, b), 1}, {before(b, c), 1}, {before(a, c), -1}};
  }

  Index n_;
  bool pairs_, ranks_, ties_;
  lp::Solver solver_;
};

}  // namespace rankwise::detail::ordering
