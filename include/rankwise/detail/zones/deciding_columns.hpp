#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "rankwise/detail/sorted_order.hpp"
#include "rankwise/detail/zones/binning.hpp"
#include "rankwise/zones/score.hpp"
#include "rankwise/zones/zones.hpp"

// A file of records often holds an outcome twice, such as a yield and whether it passed. A zone on the one,
// for the other, is perfect and says nothing.
namespace rankwise::detail::zoning {

/// A column is tried on this many records of each class first, which rules out nearly all at little cost.
inline constexpr Index screened_records = 256;
/// The share of the records outside the commonest class that a deciding column may get wrong, since a rounded
/// value can stand on both sides of a threshold.
inline constexpr double ambiguous_share = 0.05;
/// The same among the screened records, where rare classes count for more.
inline constexpr double screened_ambiguous_share = 0.3;
/// Of a column and a measure in the same order, the one with more ties must follow this far from the other.
inline constexpr double least_shared_entropy = 0.9;
/// The odds against luck that an agreement must have.
inline constexpr double odds_against_luck = 20;

/// Calls visit(records) for each set of records with equal values, in ascending order.
template <class Visit>
void for_each_tie(const List<double>& values, const List<Index>& records, const Visit& visit) {
  List<double> own;
  for (const Index i : records) own.push_back(values[i]);
  List<Index> sorted;
  for (const std::uint32_t k : sorted_order(own)) sorted.push_back(records[k]);
  auto first = sorted.cbegin();
  while (first != sorted.cend()) {
    const auto end = std::find_if(first, sorted.cend(), [&](Index i) { return values[i] != values[*first]; });
    visit(std::span<const Index>{first, end});
    first = end;
  }
}

/// What `part` of `whole` records add to the entropy of the whole, in nats.
inline double entropy_part(Index part, Index whole) {
  return part == 0 ? 0 : -static_cast<double>(part) * std::log(share(part, whole));
}

/// Finds whether a column alone decides an outcome, beyond what luck could do among so many columns.
class DecidingTest {
 public:
  DecidingTest(Index records, Index columns)
      : records_{records}, luck_{std::log(odds_against_luck * static_cast<double>(columns))} {}

  /// The classes must outlive it.
  void add_classes(const List<Bin>& classes, Index count) {
    classes_ = &classes;
    sizes_ = List<Index>(count);
    for (Index i = 0; i < records_; ++i) {
      if (++sizes_[classes[i]] <= screened_records) screened_.push_back(i);
    }
  }

  /// The values must outlive it.
  void add_measure(const List<double>& values) { measures_.push_back(&values); }

  bool is_decided_by(const RecordColumn& column) const {
    if (classes_ != nullptr && pieces_of(column, screened_, screened_ambiguous_share) > 0 &&
        decides_classes(column))
      return true;
    List<Index> spread;
    for (Index i = 0; i < records_; i += ceil_div(records_, screened_records)) spread.push_back(i);
    return std::ranges::any_of(measures_, [&](const List<double>* measure) {
      return orders_alike(column, *measure, spread) && decides_measure(column, *measure);
    });
  }

 private:
  /// The number of levels or intervals of one class each into which a column parts some records. It is 0 if
  /// too many records are left in the wrong one, or if the classes alternate along the numbers.
  Index pieces_of(const RecordColumn& column, const List<Index>& records, double ambiguous) const {
    List<Index> all(sizes_.count());
    List<Index> tied(sizes_.count());
    Index wrong = 0;
    Index pieces = 0;
    Index last = -1;
    for_each_tie(column.values, records, [&](std::span<const Index> tie) {
      Index likeliest = (*classes_)[tie[0]];
      for (const Index i : tie) {
        const Bin own = (*classes_)[i];
        ++all[own];
        if (++tied[own] > tied[likeliest]) likeliest = own;
      }
      wrong += std::ssize(tie) - tied[likeliest];
      if (column.is_categorical() || likeliest != last) ++pieces;
      last = likeliest;
      for (const Index i : tie) tied[(*classes_)[i]] = 0;
    });
    // One class may lie on both sides of the others, as when a value must be within limits.
    const bool alternates = !column.is_categorical() && pieces > sizes_.count() + 1;
    const auto uncommon = static_cast<double>(records.count() - std::ranges::max(all));
    return alternates || static_cast<double>(wrong) > ambiguous * uncommon ? 0 : pieces;
  }

  bool decides_classes(const RecordColumn& column) const {
    const auto pieces = static_cast<double>(pieces_of(column, indices(records_), ambiguous_share));
    double entropy = 0;
    for (const Index size : sizes_) entropy += entropy_part(size, records_);
    const double cuts = column.is_categorical() ? 0 : (pieces - 1) * std::log(records_);
    return pieces > 0 && entropy > cuts + pieces * std::log(sizes_.count()) + luck_;
  }

  /// Whether the measure only rises, or only falls, along the column's numbers or along some order of its
  /// levels.
  static bool orders_alike(const RecordColumn& column, const List<double>& measure,
                           const List<Index>& records) {
    List<std::pair<double, double>> spans;
    for_each_tie(column.values, records, [&](std::span<const Index> tie) {
      const auto [least, most] = std::ranges::minmax(tie, {}, [&](Index i) { return measure[i]; });
      spans.emplace_back(measure[least], measure[most]);
    });
    if (column.is_categorical()) std::ranges::sort(spans);
    if (spans.front() > spans.back()) std::ranges::reverse(spans);
    const auto overlap = [](const auto& lower, const auto& upper) { return lower.second > upper.first; };
    return std::ranges::adjacent_find(spans, overlap) == spans.end();
  }

  bool decides_measure(const RecordColumn& column, const List<double>& measure) const {
    const List<Index> all = indices(records_);
    double of_column = 0, of_measure = 0, of_both = 0;
    const auto adding_to = [&](double& entropy) {
      return [this, &entropy](std::span<const Index> tie) {
        entropy += entropy_part(std::ssize(tie), records_);
      };
    };
    for_each_tie(measure, all, adding_to(of_measure));
    for_each_tie(column.values, all, [&](std::span<const Index> tie) {
      adding_to(of_column)(tie);
      if (tie.size() == 1) return adding_to(of_both)(tie);
      for_each_tie(measure, List<Index>(tie.begin(), tie.end()), adding_to(of_both));
    });
    // Ties alone can keep two orders from crossing, as when one level of an input never gives a good record.
    const double shared = of_column + of_measure - of_both;
    if (shared < least_shared_entropy * std::min(of_column, of_measure)) return false;
    const auto levels = static_cast<double>(column.levels.count());
    const double orders = column.is_categorical() ? levels * std::log(levels) : 0;
    // Among few records the entropy overstates the logarithm of the number of arrangements, by up to a half.
    return shared / 2 > orders + luck_ && orders_alike(column, measure, all);
  }

  Index records_;
  double luck_;
  const List<Bin>* classes_ = nullptr;
  List<Index> sizes_;  ///< Of the classes.
  List<Index> screened_;
  List<const List<double>*> measures_;
};

/// The limit on a column that just holds the records of class 1, or no limit if they reach both its ends.
inline ZoneBox limit_of_good(const RecordColumn& column, const List<Bin>& classes) {
  ZoneLimit limit{column.name, infinity, -infinity};
  List<Index> lead(column.levels.count());
  for (Index i = 0; i < classes.count(); ++i) {
    if (column.is_categorical()) lead[static_cast<Index>(column.values[i])] += classes[i] == 1 ? 1 : -1;
    if (classes[i] == 0) continue;
    limit.low = std::min(limit.low, column.values[i]);
    limit.high = std::max(limit.high, column.values[i]);
  }
  for (Index level = 0; level < lead.count(); ++level) {
    if (lead[level] > 0) limit.levels.push_back(column.levels[level]);
  }
  const auto [least, most] = std::ranges::minmax(column.values);
  if (column.is_categorical() || limit.low == least) limit.low = -infinity;
  if (column.is_categorical() || limit.high == most) limit.high = infinity;
  return limit == ZoneLimit{column.name} ? ZoneBox{} : ZoneBox{limit};
}

/// Takes the columns that decide the outcome out of `inputs`, unless that would leave none.
inline List<DecidingColumn> remove_deciding(const DecidingTest& test, Inputs& inputs) {
  Inputs kept;
  List<DecidingColumn> removed;
  for (const RecordColumn* column : inputs) {
    if (test.is_decided_by(*column)) {
      removed.push_back({column->name});
    } else {
      kept.push_back(column);
    }
  }
  if (kept.empty()) return {};
  inputs = std::move(kept);
  return removed;
}

/// 1 for each good record of a share, and 0 for the others.
inline List<Bin> classes_of(const ZoneScore& good) {
  List<Bin> classes(good.values.count());
  std::ranges::transform(good.values, classes.begin(),
                         [](double value) { return static_cast<Bin>(value != 0); });
  return classes;
}

/// The same for the columns that decide a score, or mirror one of the columns that it is made from.
inline List<DecidingColumn> remove_deciding(const Records& records, const ZoneScore& score, Inputs& inputs) {
  DecidingTest test{records.count(), inputs.count()};
  const List<Bin> classes = score.is_share ? classes_of(score) : List<Bin>{};
  if (score.is_share) {
    test.add_classes(classes, 2);
  } else {
    test.add_measure(score.values);
  }
  for (const std::string& name : score.outcomes) {
    const auto outcome = records.names().find(name);
    if (outcome && !records.columns()[*outcome].is_categorical())
      test.add_measure(records.columns()[*outcome].values);
  }
  List<DecidingColumn> removed = remove_deciding(test, inputs);
  if (!score.is_share) return removed;
  for (DecidingColumn& column : removed)
    column.good_where = limit_of_good(records.column(column.name), classes);
  return removed;
}

}  // namespace rankwise::detail::zoning
