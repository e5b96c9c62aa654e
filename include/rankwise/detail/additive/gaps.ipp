#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "rankwise/additive/gaps.hpp"
#include "rankwise/detail/additive/part_draws.hpp"
#include "rankwise/detail/additive/starting_function.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// A gap, and how its row's features differ from the expected ones when it is at its worst and at its best.
struct GapEnds {
  Index position = 0;
  List<Index> parameters = {};
  std::array<List<double>, 2> shifts = {};
};

inline GapEnds ends_of_gap(const AdditiveProblem& problem, Index a, Index j, Index position) {
  const Table& table = problem.table();
  const FeatureMap<>& map = problem.feature_map();
  GapEnds gap{position, support_of(problem.weight_map().row(j))};
  const auto [worst, best] = map.scales()[j].worst_and_best_in(table.uncertain(a, j)->support());
  const auto shifts_at = [&](double value) {
    Vector features;
    if (map.interacts()) {
      Vector cells = table.values().row(a);
      cells[j] = value;
      features = map.expected(cells, [&](Index i) { return i == j ? nullptr : table.uncertain(a, i); });
    }
    List<double> shifts;
    for (const Index k : gap.parameters) {
      const double feature =
          map.interacts() ? features[k] : map.scales()[j].ramp(k - map.first_parameter(j), value);
      shifts.push_back(feature - problem.features()(a, k));
    }
    return shifts;
  };
  gap.shifts = {shifts_at(worst), shifts_at(best)};
  return gap;
}

/// Counts the draws in which a gap's row is first, at each end of the gap. Each group of chains has its own.
class GapCounter {
 public:
  GapCounter(const List<GapEnds>& gaps, double indifference)
      : gaps_{&gaps},
        slack_{indifference + tolerance::drift},
        drawn_parts_(gaps.count()),
        firsts_(gaps.count()) {}

  /// Keeps what each of a row's gaps added to its value in this block.
  void note(const PartDraws::Drawn& drawn, const RedrawnRow& row, const Block& shifts) {
    const auto from = [&](Index position) {
      return std::ranges::lower_bound(*gaps_, position, {}, &GapEnds::position) - gaps_->begin();
    };
    for (Index g = from(row.position()), end = from(row.position() + 1); g < end; ++g) {
      Lanes<double>& part = drawn_parts_[g] = {};
      for (const Index k : (*gaps_)[g].parameters)
        add_product(part, shifts[std::ranges::lower_bound(row.parameters(), k) - row.parameters().begin()],
                    drawn.theta[k]);
    }
  }

  void count(const PartDraws::Drawn& drawn) {
    Lanes<double> best = in_every_lane(std::numeric_limits<double>::lowest());
    Lanes<double> second = best;
    for (const Lanes<double>& values : drawn.values) {
      for (int l = 0; l < lanes; ++l) {
        second.lane[l] = std::max(second.lane[l], std::min(best.lane[l], values.lane[l]));
        best.lane[l] = std::max(best.lane[l], values.lane[l]);
      }
    }
    for (Index g = 0; g < gaps_->count(); ++g) {
      const GapEnds& gap = (*gaps_)[g];
      const Lanes<double>& own = drawn.values[gap.position];
      Lanes<double> lead;
      for (int l = 0; l < lanes; ++l)
        lead.lane[l] =
            own.lane[l] - drawn_parts_[g].lane[l] - (own.lane[l] == best.lane[l] ? second : best).lane[l];
      for (std::size_t end = 0; end < 2; ++end)
        firsts_[g][end] += firsts_at(lead, gap, gap.shifts[end], drawn);
    }
    draws_ += std::popcount(drawn.kept);
  }

  Index draws() const { return draws_; }
  Index firsts(Index gap, std::size_t end) const { return firsts_[gap][end]; }

 private:
  Index firsts_at(const Lanes<double>& start, const GapEnds& gap, const List<double>& shifts,
                  const PartDraws::Drawn& drawn) const {
    Lanes<double> lead = start;
    for (Index i = 0; i < shifts.count(); ++i) {
      const double shift = shifts[i];
      const Lanes<double>& theta = drawn.theta[gap.parameters[i]];
      for (int l = 0; l < lanes; ++l) lead.lane[l] += shift * theta.lane[l];
    }
    LaneMask is_first = 0;
    for (int l = 0; l < lanes; ++l) is_first |= static_cast<LaneMask>(lead.lane[l] >= -slack_) << l;
    return std::popcount(is_first & drawn.kept);
  }

  const List<GapEnds>* gaps_;
  double slack_;
  Block drawn_parts_;
  List<std::array<Index, 2>> firsts_;
  Index draws_ = 0;
};

inline void add_first_place_odds(const CompatibleSet& set, const List<GapEnds>& gaps,
                                 const SmaaOptions& options, GapPriorities& found) {
  constexpr Index default_samples = 4096;
  constexpr double nanoseconds_a_gap = 3;
  Watch watch{options.control};
  PartDraws source{set,
                   options,
                   {indices(set.problem().parameters())},
                   nanoseconds_a_gap * static_cast<double>(gaps.count()),
                   watch};
  List<GapCounter> counters(chain_groups, {gaps, options.indifference});
  const Index wanted = source.fixed_count().value_or(default_samples);
  while (source.rounds().done(found.samples) < wanted) {
    const Index slots = source.run(
        found.samples, wanted,
        [&](const PartDraws::Drawn& drawn, const RedrawnRow& row, const Block& shifts) {
          counters[drawn.group].note(drawn, row, shifts);
        },
        [&](const PartDraws::Drawn& drawn) { counters[drawn.group].count(drawn); });
    if (slots == 0 || !source.is_sound()) found.stopped = source.rounds().reason();
    if (slots == 0) break;
    found.samples = 0;
    for (const GapCounter& counter : counters) found.samples += counter.draws();
  }
  for (Index g = 0; g < gaps.count(); ++g) {
    const auto probability = [&](std::size_t end) {
      Index firsts = 0;
      for (const GapCounter& counter : counters) firsts += counter.firsts(g, end);
      return share(firsts, std::max<Index>(found.samples, 1));
    };
    found.gaps[g].first = {probability(0), probability(1)};
  }
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE GapPriorities gap_priorities(const CompatibleSet& set, const Vector& theta,
                                             const SmaaOptions& options) {
  options.validate();
  const AdditiveProblem& problem = set.problem();
  const Table& table = problem.table();
  const Vector start = detail::at_stated_weights(problem, theta);
  const Vector values = problem.feature_rows() * start;
  const List<Index> rows = detail::rows_among(table, options.among);
  GapPriorities found;
  List<detail::GapEnds> gaps;
  for (Index position = 0; position < rows.count(); ++position) {
    const Index a = rows[position];
    for (Index j = 0; j < table.columns(); ++j) {
      const UncertainValue* cell = table.uncertain(a, j);
      if (cell == nullptr || cell->family() != UncertainValue::Family::gap) continue;
      const detail::GapEnds& gap = gaps.emplace_back(detail::ends_of_gap(problem, a, j, position));
      const auto value_at = [&](const List<double>& shifts) {
        double value = values[a];
        for (Index i = 0; i < shifts.count(); ++i) value += shifts[i] * start[gap.parameters[i]];
        return value;
      };
      const auto rank_at = [&](double value) {
        const auto is_better = [&](Index b) {
          return b != a && values[b] > value + detail::tolerance::equal_values;
        };
        return static_cast<int>(1 + std::ranges::count_if(rows, is_better));
      };
      const Interval value{value_at(gap.shifts[0]), value_at(gap.shifts[1])};
      found.gaps.push_back({table.alternatives()[a],
                            table.criterion_names()[j],
                            {},
                            value,
                            rank_at(value.low),
                            rank_at(value.high)});
    }
  }
  if (!gaps.empty()) detail::add_first_place_odds(set, gaps, options, found);
  found.sort();
  return found;
}

}  // namespace rankwise
