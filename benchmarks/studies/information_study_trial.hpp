#pragma once

#include <array>
#include <rankwise/additive/representative.hpp>
#include <rankwise/additive/smaa.hpp>
#include <rankwise/additive/volume_share.hpp>
#include <rankwise/detail/core/ranking.hpp>
#include <rankwise/models/linear.hpp>
#include <rankwise/ranking/rank_from.hpp>

#include "oracles/random_problems.hpp"
#include "shards.hpp"

// One problem of the study, from no information to a whole chain of comparisons.
namespace rankwise::study::information {

struct Cell {
  static constexpr Index count = 24;

  explicit Cell(Index number)
      : criteria{3 + 2 * (number % 3)}, alternatives{6 + 3 * (number / 3 % 4)}, by_true_rank{number >= 12} {}

  Index criteria;
  Index alternatives;
  bool by_true_rank;  ///< Neighbours in the true ranking are compared, or else neighbours by number.
};

inline constexpr Index models = 12;
inline constexpr Index methods = models + 1;  // The last is the representative vector.
inline constexpr Index samples = 10'000;

inline RankingModel model_of(Index method) {
  const bool by_rai = method >= 6;
  return {by_rai ? RankingSource::rai : RankingSource::pwi, static_cast<RankingObjective>(method / 2 % 3),
          method % 2 == 1, by_rai ? 1.0 : 0.0};
}

/// A record holds these for each level of information, from none.
enum Field : Index { volume, unproved, first_tau, fields = first_tau + methods };

inline Record run_trial(const Task& task) {
  const Cell cell{task.cell};
  // Numbered by repeat, so that a short run holds the first problems of a long one.
  RandomStream random{task.seed, static_cast<std::uint64_t>(task.repeat * Cell::count + task.cell)};
  const Table table = oracle::random_table(random, cell.alternatives, cell.criteria);
  const Vector values = table.values() * oracle::random_simplex_point(random, cell.criteria);
  const List<int> truth = ranks_of(values);
  const List<Index> chain =
      cell.by_true_rank ? detail::descending_order(values) : detail::indices(cell.alternatives);

  Record record;
  Statements said;
  double share = 1;
  double kept = 1;  // Of the previous level's samples, by the latest statement.
  for (Index level = 0; level < cell.alternatives; ++level) {
    const CompatibleSet set{{table, Linear{}, said}};
    // The levels are nested sets, so their samples give the volume, unless too few of them are kept.
    share = kept >= 0.05 ? share * kept : volume_share(set, {.precision = 0.05, .seed = random.bits()}).share;
    const Smaa odds = smaa(set, {.samples = samples, .seed = random.bits()});
    record.insert(record.end(), {share, 0});
    for (Index method = 0; method < models; ++method) {
      const RankingModel model = model_of(method);
      const RankingOptions options{.objective = model.objective, .ties = model.ties};
      const DerivedRanking best = model.source == RankingSource::rai
                                      ? rank_from(odds.rank_acceptability, options)
                                      : rank_from(odds.pairwise_winning, options);
      record[level * fields + unproved] += best.stopped == Stopped::no ? 0 : 1;
      record.push_back(kendall_tau(best.ranking.ranks, truth));
    }
    record.push_back(kendall_tau(representative(set.problem()).ranking.ranks, truth));

    if (level + 1 == cell.alternatives) break;
    Index better = chain[level];
    Index worse = chain[level + 1];
    if (values[better] < values[worse]) std::swap(better, worse);
    said.prefer(table.alternatives()[better], table.alternatives()[worse]);
    kept = odds.pairwise_winning(better, worse);
  }
  return record;
}

}  // namespace rankwise::study::information
