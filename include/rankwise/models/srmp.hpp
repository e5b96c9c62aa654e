#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "rankwise/core/ranking.hpp"
#include "rankwise/core/table.hpp"

namespace rankwise::limits {

/// The most that an SRMP model's weights may add up to.
inline constexpr Index srmp_total_weight = 1'000'000'000;

}  // namespace rankwise::limits

namespace rankwise {

/// What defines an SRMP model.
struct SrmpParameters {
  List<Criterion> criteria;  ///< In the order of the weights, and of each profile's values.
  /// Positive whole numbers, since a floating tolerance would make indifference intransitive.
  List<std::int64_t> weights;
  /// Worst first, each at least as good as the one before on every criterion. In the criteria's own units; a
  /// level is its position. A value may lie beyond every alternative's.
  List<List<double>> profiles;
  /// The profiles' numbers, from 0, in the order in which they are consulted.
  List<int> order;

  /// Throws unless they make a model.
  void validate() const;
  /// The weight of a criterion. Throws if the name is unknown.
  std::int64_t weight_of(std::string_view criterion) const;
  /// Where a table has one of the criteria. Throws if it is missing or means something else there.
  Index column_of(Index criterion, const Table& table) const;
  /// A table's columns in the order of the criteria.
  RowMatrix aligned(const Table& table) const;
  /// The ranks of alternatives whose supports are listed one after another, each in the profiles' order of
  /// use.
  List<int> ranks_by(const List<std::int64_t>& supports) const;
};

/// Ranks by reference profiles (Rolland's SRMP). An alternative's support at a profile is the weight of the
/// criteria on which it is at least as good. The first profile, in the model's order, at which two
/// alternatives' supports differ decides between them.
///
///     const SrmpModel<float, 2> model{{{minimize("energy"), maximize("cover")}, {2, 1}, {{40, 0.5}}, {0}}};
///     model.compare({35, 0.2f}, {55, 0.9f}) > 0;  // the first is better
///
/// With a fixed count of criteria, compare() and choose() on `Values` neither allocate nor throw. A NaN
/// reaches no profile.
template <class Scalar = double, int Criteria = Eigen::Dynamic>
class SrmpModel {
  static constexpr bool is_fixed = Criteria != Eigen::Dynamic;

 public:
  /// One alternative, in the criteria's units.
  using Values =
      std::conditional_t<is_fixed, std::array<Scalar, std::size_t{std::max(Criteria, 1)}>, List<Scalar>>;

  /// Throws if the parameters do not make a model.
  explicit SrmpModel(SrmpParameters parameters) : parameters_{std::move(parameters)} {
    parameters_.validate();
    if (criteria().count() != width())
      detail::refuse("the model has ", criteria().count(), " criteria, but was compiled for ", width());
    for (const int h : order()) {
      for (Index j = 0; j < criteria().count(); ++j) {
        const bool is_cost = criteria()[j].direction == Direction::minimize;
        tests_.push_back({static_cast<Threshold>(profiles()[h][j]), is_cost, weights()[j]});
      }
    }
  }

  /// All that defines it. A temporary model returns copies of this and of its parts.
  const SrmpParameters& parameters() const& noexcept { return parameters_; }
  SrmpParameters parameters() const&& { return parameters_; }
  /// In the order in which it takes an alternative's values.
  const List<Criterion>& criteria() const& noexcept { return parameters_.criteria; }
  List<Criterion> criteria() const&& { return parameters_.criteria; }
  /// One for each criterion.
  const List<std::int64_t>& weights() const& noexcept { return parameters_.weights; }
  List<std::int64_t> weights() const&& { return parameters_.weights; }
  /// Worst first, in the criteria's units.
  const List<List<double>>& profiles() const& noexcept { return parameters_.profiles; }
  List<List<double>> profiles() const&& { return parameters_.profiles; }
  /// The profiles' numbers, from 0, as they are consulted.
  const List<int>& order() const& noexcept { return parameters_.order; }
  List<int> order() const&& { return parameters_.order; }

  /// `greater` if a is preferred to b, `equivalent` if they are indifferent.
  std::weak_ordering compare(const Values& a, const Values& b) const noexcept(is_fixed) {
    return compare<Values, Values>(a, b);
  }

  /// The same for any indexable range or Eigen vector. Throws if its size is wrong.
  template <class A, class B>
  std::weak_ordering compare(const A& a, const B& b) const {
    check_size(a);
    check_size(b);
    for (Index step = 0; step < order().count(); ++step) {
      if (const auto lead = support(a, step) <=> support(b, step); lead != 0) return lead;
    }
    return std::weak_ordering::equivalent;
  }

  /// The position of the first of the best alternatives in a range, or nothing if it is empty.
  template <class Range>
  std::optional<Index> choose(const Range& alternatives) const
      noexcept(is_fixed&& std::is_same_v<std::ranges::range_value_t<Range>, Values>) {
    const auto first = std::begin(alternatives);
    const auto last = std::end(alternatives);
    if (first == last) return std::nullopt;
    const auto worse = [&](const auto& a, const auto& b) { return compare(a, b) < 0; };
    return std::distance(first, std::max_element(first, last, worse));
  }

  /// Ranks a table that has the model's criteria, in any order, and perhaps others. An uncertain cell is
  /// taken at its mean.
  Ranking rank(const Table& table) const {
    const RowMatrix values = aligned(table);
    return {table.alternatives().labels(),
            ranks_of_rows(table.rows(), [&](Index a) { return values.row(a); })};
  }

  /// The ranks of row(0), ..., row(count - 1).
  template <class Row>
  List<int> ranks_of_rows(Index count, const Row& row) const {
    const Index steps = order().count();
    List<std::int64_t> supports(count * steps);
    for (Index a = 0; a < count; ++a) {
      const auto& values = row(a);
      check_size(values);
      for (Index step = 0; step < steps; ++step) supports[a * steps + step] = support(values, step);
    }
    return parameters_.ranks_by(supports);
  }

  /// Where a table has one of the model's criteria. Throws if it is missing or means something else there.
  Index column_of(Index criterion, const Table& table) const {
    return parameters_.column_of(criterion, table);
  }

  /// A table's columns in the order of the model's criteria.
  RowMatrix aligned(const Table& table) const { return parameters_.aligned(table); }

  /// Whether a value on a criterion is at least as good as the profile that is consulted at `step`.
  template <class Value>
  bool reaches(Value value, Index criterion, Index step) const noexcept {
    const Test& test = tests_[step * width() + criterion];
    const auto seen = static_cast<Threshold>(value);
    return test.is_cost ? seen <= test.threshold : seen >= test.threshold;
  }

 private:
  // Rounding a profile to a float keeps it equal to a reading of the same figure. Whole numbers are not
  // rounded to, because that would move it.
  using Threshold = std::conditional_t<std::is_integral_v<Scalar>, double, Scalar>;
  struct Test {
    Threshold threshold;
    bool is_cost;
    std::int64_t weight;
  };

  Index width() const noexcept { return is_fixed ? Criteria : criteria().count(); }

  template <class Range>
  std::int64_t support(const Range& values, Index step) const {
    std::int64_t sum = 0;
    for (Index j = 0; j < width(); ++j) {
      const bool reached = reaches(values[static_cast<decltype(std::size(values))>(j)], j, step);
      sum += reached ? tests_[step * width() + j].weight : 0;
    }
    return sum;
  }

  template <class Range>
  void check_size(const Range& values) const {
    if (std::ssize(values) != width()) {
      detail::refuse("an alternative has ", std::ssize(values), " values for ", width(), " criteria");
    }
  }

  SrmpParameters parameters_;
  List<Test> tests_;  // By step, then by criterion.
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/srmp.ipp"
#endif
