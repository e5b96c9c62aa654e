#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/ranking/rank_scores.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::detail::ordering {

/// The mixed-integer programs of Vetschera (2017): a binary for each option, and one option for each choice.
/// His y(a, b), "a is at least as good as b", is 1 - before(b, a) here. The rows for transitivity are kept
/// apart, to be added all at once or lazily.
class RankProgram {
 public:
  /// The choices that the program makes.
  struct Shape {
    bool pairs = false;
    bool ranks = false;
    bool ties = false;
  };

  RankProgram(Index items, Shape shape)
      : n_{items}, pairs_{shape.pairs}, ranks_{shape.ranks}, ties_{shape.ties} {
    if (ranks_) add_choices(n_, n_);
    if (pairs_) add_choices(n_ * (n_ - 1) / 2, ties_ ? 3 : 2);
    if (ranks_ && !ties_) give_each_rank_once();
    if (ranks_ && pairs_) link_ranks_to_pairs();
  }

  lp::Solver& solver() { return solver_; }
  lp::Model& model() { return solver_.model(); }

  /// Calls visit(terms) for each choice that has scores, with its options' variables and scores.
  template <class Visit>
  void for_each_choice(const RankScores& scores, const Visit& visit) const {
    for (Index a = 0; a < scores.at_rank.rows(); ++a) {
      lp::Terms options;
      for (Index k = 0; k < n_; ++k) options.push_back({at(a, k), scores.at_rank(a, k)});
      visit(options);
    }
    for (Index b = 1; b < scores.before.rows(); ++b) {
      for (Index a = 0; a < b; ++a) {
        lp::Terms options{{before(a, b), scores.before(a, b)}, {before(b, a), scores.before(b, a)}};
        if (ties_) options.push_back({tied(a, b), scores.tied(a, b)});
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

  /// Without `free_ties`, only the items of a block may tie.
  void require(const Precedences& given, bool free_ties) {
    const auto rule_out = [&](Index option) { model().set_variable_bounds(option, lp::exactly(0)); };
    for (const auto& [upper, lower, strict] : given.all()) {
      if (pairs_) {
        rule_out(before(lower, upper));
        if (strict && ties_) rule_out(tied(upper, lower));
        continue;
      }
      lp::Terms places_between;
      for (Index k = 0; k < n_; ++k) {
        places_between.push_back({at(lower, k), static_cast<double>(k)});
        places_between.push_back({at(upper, k), -static_cast<double>(k)});
      }
      model().add_row(std::move(places_between), lp::at_least(strict ? 1 : 0));
    }
    if (!ties_ || free_ties) return;
    for_each_pair(n_, [&](Index a, Index b) {
      if (!given.must_tie(a, b)) rule_out(tied(a, b));
    });
  }

  void add_transitivity() {
    if (!pairs_) return;
    for (Index a = 0; a < n_; ++a) {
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
        if (a == c || x[before(a, c)] < tolerance::clear_gap) continue;
        std::pair<double, Index> worst{x[before(a, c)] - tolerance::clear_gap, -1};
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
  void add_choices(Index count, Index options) {
    for (Index choice = 0; choice < count; ++choice) {
      lp::Terms one_of;
      while (one_of.count() < options) one_of.push_back({model().add_binary(), 1});
      model().add_row(std::move(one_of), lp::exactly(1));
    }
  }

  void give_each_rank_once() {
    for (Index k = 0; k < n_; ++k) {
      lp::Terms holders;
      for (Index a = 0; a < n_; ++a) holders.push_back({at(a, k), 1});
      model().add_row(std::move(holders), lp::exactly(1));
    }
  }

  void link_ranks_to_pairs() {
    for (Index a = 0; a < n_; ++a) {
      lp::Terms link;
      for (Index k = 0; k < n_; ++k) {
        link.push_back({at(a, k), static_cast<double>(k + 1)});
        if (k != a) link.push_back({before(k, a), -1});
      }
      model().add_row(std::move(link), lp::exactly(1));
    }
  }

  Index tied(Index a, Index b) const { return before(std::max(a, b), std::min(a, b)) + 1; }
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
