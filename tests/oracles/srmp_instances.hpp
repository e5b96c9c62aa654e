#pragma once

#include <cstdint>
#include <rankwise/core/random.hpp>
#include <rankwise/elicit/learner.hpp>
#include <rankwise/srmp/problem.hpp>

// Random SRMP models and the answers that they give, for tests, benchmarks and the study.
namespace rankwise::oracle {

/// Gains named c1, c2, ... with whole values from 0 to `values` - 1.
inline Table srmp_table(RandomStream& random, Index rows, Index criteria, Index values) {
  List<Criterion> columns;
  for (Index j = 0; j < criteria; ++j) columns.push_back(maximize(detail::concat('c', j + 1)));
  Labels names;
  Matrix cells(rows, criteria);
  for (Index a = 0; a < rows; ++a) {
    names.push_back(detail::concat('a', a + 1));
    for (Index j = 0; j < criteria; ++j) cells(a, j) = static_cast<double>(random.below(values));
  }
  return {columns, names, cells};
}

/// Uniform weights, profiles and order. `tied` draws weights from 1 to 3 instead, so that coalitions tie.
inline srmp::Model srmp_model(RandomStream& random, const List<Criterion>& criteria, int profiles,
                              Index values, bool tied = false) {
  SrmpParameters model{criteria, {}, List<List<double>>(profiles), List<int>(profiles)};
  for (Index j = 0; j < criteria.count(); ++j) {
    model.weights.push_back(1 + (tied ? random.below(3) : static_cast<Index>(1e5 * random.exponential())));
    List<double> column;
    for (int h = 0; h < profiles; ++h) column.push_back(static_cast<double>(random.below(values)));
    std::ranges::sort(column);
    for (int h = 0; h < profiles; ++h) model.profiles[h].push_back(column[h]);
  }
  std::iota(model.order.begin(), model.order.end(), 0);
  random.shuffle(model.order);
  return srmp::Model{model};
}

/// Random pairs in which neither side dominates. They may repeat.
inline List<elicit::Question> undominated_pairs(RandomStream& random, const Table& table, Index count) {
  List<elicit::Question> pairs;
  while (pairs.count() < count) {
    const elicit::Question pair{random.below(table.rows()), random.below(table.rows())};
    const Vector gap = table.values().row(pair.first) - table.values().row(pair.second);
    if (gap.minCoeff() < 0 && gap.maxCoeff() > 0) pairs.push_back(pair);
  }
  return pairs;
}

struct SrmpSize {
  int criteria = 3;
  int profiles = 2;
  Index pairs = 100;
  bool tied = false;
  Index flips = 0;  ///< Preferences that are stated the wrong way round.
};

/// A hidden model's answers on pairs among twice as many alternatives.
inline srmp::Problem srmp_problem(std::uint64_t seed, SrmpSize size) {
  RandomStream random{seed};
  const Table table = srmp_table(random, 2 * size.pairs, size.criteria, 1000);
  const List<int> ranks =
      srmp_model(random, table.criteria(), size.profiles, 1000, size.tied).rank(table).ranks;
  Statements said;
  for (const elicit::Question pair : undominated_pairs(random, table, size.pairs)) {
    int lead = ranks[pair.second] - ranks[pair.first];
    if (lead != 0 && size.flips-- > 0) lead = -lead;
    using enum elicit::Answer;
    said.add(elicit::statement_of(table, pair, lead > 0 ? first : lead < 0 ? second : indifferent));
  }
  return {table, said, {size.profiles}};
}

}  // namespace rankwise::oracle
