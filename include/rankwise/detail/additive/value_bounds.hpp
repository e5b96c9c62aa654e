#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/robust_relations_result.hpp"
#include "rankwise/additive/view.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"

namespace rankwise::detail {

/// The coefficients on θ of one row's value less another's.
inline Vector row_difference(const FeatureRows& rows, Index one, Index other) {
  return without_noise(rows.difference(one, other));
}

/// A view as the exact methods need it: its least and greatest rows in one matrix, and who always ties. Value
/// functions are monotone, so all of an alternative's cells reach their worst, or their best, together. The
/// table's own features are not copied.
class ValueBounds {
 public:
  explicit ValueBounds(View view) : view_{std::move(view)}, count_{view_.count()} {
    if (view_.is_uncertain()) {
      RowMatrix stacked(2 * count_, view_.least().cols());
      stacked.topRows(count_) = view_.least();
      stacked.bottomRows(count_) = view_.greatest();
      own_rows_ = FeatureRows{std::move(stacked)};
    } else if (!view_.is_table()) {
      own_rows_ = FeatureRows{view_.expected()};
    }
    if (view_.is_table()) {
      for (Index a = 0; a < count_; ++a) row_leaders_.push_back(set().tie_leader(a));
    } else {
      row_leaders_ = set().tie_leaders(rows());
    }
    find_ties();
  }

  const View& view() const { return view_; }
  const CompatibleSet& set() const { return view_.set(); }
  Index count() const { return count_; }

  /// Rows of features, among which least() and greatest() say where an alternative's are.
  const FeatureRows& rows() const { return view_.is_table() ? set().problem().feature_rows() : own_rows_; }
  static Index least(Index a) { return a; }
  Index greatest(Index a) const { return view_.is_uncertain() ? count_ + a : a; }

  /// U(a) against U(b) with a's cells at their best and b's at their worst, as a row.
  PreferenceRow at_best(Index a, Sense sense, Index b) const {
    return {lp::terms_of(row_difference(rows(), greatest(a), least(b))), sense};
  }

  /// The value of each of rows() under one function. Rows that always tie get the very same number.
  Vector values_at(const Vector& theta) const {
    Vector values = rows() * theta;
    for (Index row = 0; row < values.size(); ++row) values[row] = values[row_leaders_[row]];
    return values;
  }

  /// One alternative that stands for all those whose value always equals a's, whatever their cells hold.
  Index tie_leader(Index a) const { return tie_leaders_[a]; }

 private:
  void find_ties() {
    if (!view_.is_uncertain()) {
      tie_leaders_ = row_leaders_;
      return;
    }
    List<Index> first_with_leader(own_rows_.rows(), -1);
    tie_leaders_ = indices(count_);
    for (Index a = 0; a < count_; ++a) {
      const Index leader = row_leaders_[least(a)];
      if (!view_.has_floor(a) || !view_.has_ceiling(a) || leader != row_leaders_[greatest(a)]) continue;
      if (first_with_leader[leader] < 0) first_with_leader[leader] = a;
      tie_leaders_[a] = first_with_leader[leader];
    }
  }

  View view_;
  Index count_;
  FeatureRows own_rows_;
  List<Index> row_leaders_;
  List<Index> tie_leaders_;
};

/// A hash of all that the relations of a view depend on. Equal views that were built apart get the same one.
inline std::uint64_t fingerprint_of(const View& view) {
  std::uint64_t hash = view.set().identity();
  if (view.is_table()) return hash;
  const auto mix = [&](std::string_view bytes) {
    constexpr std::uint64_t odd_multiplier = 1'000'003;
    hash = odd_multiplier * hash + std::hash<std::string_view>{}(bytes);
  };
  for (const std::string& name : view.labels().labels()) mix(name);
  for (const RowMatrix* rows : {&view.least(), &view.greatest()})
    mix({reinterpret_cast<const char*>(rows->data()),
         sizeof(double) * static_cast<std::size_t>(rows->size())});
  return hash;
}

inline void require_relations_of(const View& view, const RobustRelations& robust) {
  if (robust.necessary.size() == view.count() && robust.possible.size() == view.count() &&
      robust.fingerprint == fingerprint_of(view))
    return;
  refuse(
      "these relations are those of another table, model or set of statements; pass what "
      "robust_relations() gives for this one");
}

}  // namespace rankwise::detail
