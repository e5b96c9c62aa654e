#pragma once

#include <algorithm>
#include <numeric>
#include <rankwise/core/statements.hpp>
#include <rankwise/core/table.hpp>
#include <set>
#include <tuple>

namespace rankwise::oracle {

/// Every ranking that an SRMP model gives to a table of gains, with the weights that give it. It tries each
/// profile from the observed values and one beyond, each order, and each weight up to `heaviest`. For three
/// criteria, 4 is enough to order the coalitions in every way that weights can.
class SrmpEnumeration {
 public:
  struct Outcome {
    List<int> weights;
    List<int> scores;  ///< Greater is better.

    bool operator<(const Outcome& other) const {
      return std::tie(weights, scores) < std::tie(other.weights, other.scores);
    }
  };

  SrmpEnumeration(const Table& table, int profiles, int heaviest = 4)
      : table_{table},
        heaviest_{heaviest},
        weights_(table.columns()),
        profiles_{Matrix::Zero(profiles, table.columns())} {
    choose(0, 0);
  }

  const std::set<Outcome>& outcomes() const { return outcomes_; }

  Index restored(const Outcome& outcome, const Statements& said) const {
    return std::ranges::count_if(said, [&](const Statement& statement) {
      return std::ranges::all_of(statement.claims, [&](const Claim& claim) { return holds(outcome, claim); });
    });
  }

  Index most_restored(const Statements& said) const {
    Index most = 0;
    for (const Outcome& outcome : outcomes_) most = std::max(most, restored(outcome, said));
    return most;
  }

 private:
  bool holds(const Outcome& outcome, const Claim& claim) const {
    const auto meets = [](double lead, Sense sense) {
      return sense == Sense::strict ? lead > 0 : sense == Sense::weak ? lead >= 0 : lead == 0;
    };
    if (const auto* pair = std::get_if<Comparison>(&claim)) {
      const Names& names = table_.alternatives();
      return meets(outcome.scores[names.index_of(pair->left)] - outcome.scores[names.index_of(pair->right)],
                   pair->sense);
    }
    const auto& relation = std::get<WeightRelation>(claim);
    double lead = -relation.number * std::accumulate(outcome.weights.begin(), outcome.weights.end(), 0);
    for (const auto& [factor, name] : relation.terms)
      lead += factor * outcome.weights[table_.criterion_names().index_of(name)];
    return meets(lead, relation.sense);
  }

  void choose(Index j, Index h) {
    if (j == table_.columns()) return score();
    if (h == profiles_.rows()) {
      for (weights_[j] = 1; weights_[j] <= heaviest_; ++weights_[j]) choose(j + 1, 0);
      return;
    }
    std::set<double> values{infinity};
    for (Index a = 0; a < table_.rows(); ++a) values.insert(table_.values()(a, j));
    for (const double value : values) {
      profiles_(h, j) = value;
      if (h == 0 || value >= profiles_(h - 1, j)) choose(j, h + 1);
    }
  }

  void score() {
    List<Index> order = detail::indices(profiles_.rows());
    do {
      List<int> scores(table_.rows());
      for (Index a = 0; a < table_.rows(); ++a) {
        for (const Index h : order) {
          scores[a] *= 100;
          for (Index j = 0; j < table_.columns(); ++j)
            scores[a] += table_.values()(a, j) >= profiles_(h, j) ? weights_[j] : 0;
        }
      }
      List<int> beaten;
      for (const int own : scores)
        beaten.push_back(
            static_cast<int>(std::ranges::count_if(scores, [&](int other) { return other < own; })));
      outcomes_.insert({weights_, beaten});
    } while (std::ranges::next_permutation(order).found);
  }

  Table table_;
  int heaviest_;
  List<int> weights_;
  Matrix profiles_;
  std::set<Outcome> outcomes_;
};

}  // namespace rankwise::oracle
