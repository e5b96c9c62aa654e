#pragma once

#include <memory>

#include "rankwise/additive/compatible_set.hpp"

namespace rankwise {

/// What is to be compared under the functions of a set: labels, each with the features of the least and the
/// greatest value that it can have, and of its expected value.
///
///     const View cells{set};  // The table's rows, with every value that their cells can take.
///     const View money{set, {"price", "upkeep"}};
///
/// Under every compatible θ, least()·θ <= expected()·θ <= greatest()·θ. A lottery is risk, not ignorance, so
/// it counts by its expected value in all three. Cells vary independently, even where the user's draws are
/// joint. A view shares its set, so it may outlive the object that it was made from.
class View {
 public:
  /// The table's alternatives, by the part of their value that some criteria or groups give, or by all of it
  /// if none is named. Interactions with other criteria are left out. Throws if a name is unknown.
  explicit View(CompatibleSet set, const Labels& criteria = {});

  /// Anything else that has features under the set's model: a finite row for each label, or this throws.
  View(CompatibleSet set, Names labels, RowMatrix expected);
  /// The same with bounds, whose order is the caller's to ensure.
  View(CompatibleSet set, Names labels, RowMatrix expected, RowMatrix least, RowMatrix greatest);

  /// The table's alternatives by their expected values alone.
  static View on_average(CompatibleSet set);

  const CompatibleSet& set() const { return set_; }
  const Names& labels() const { return own_labels_ ? *own_labels_ : set_.problem().table().alternatives(); }
  Index count() const { return labels().count(); }

  /// A row for each label. Where nothing is uncertain, all three are one matrix.
  const RowMatrix& expected() const { return own_expected_ ? *own_expected_ : set_.problem().features(); }
  const RowMatrix& least() const { return bounds_ ? bounds_->least : expected(); }
  const RowMatrix& greatest() const { return bounds_ ? bounds_->greatest : expected(); }

  /// Whether it is just the table's own rows, by their expected features.
  bool is_table() const { return !own_expected_ && !bounds_; }
  /// Each label's expected value under θ.
  Vector values_at(const Vector& theta) const;

  /// Whether any label's least and greatest features differ.
  bool is_uncertain() const { return bounds_ != nullptr; }
  /// Whether this one's do.
  bool is_uncertain(Index a) const;
  /// False if some compatible function lets a's value fall without limit, as a normal cell does unless the
  /// statements leave its tail no worth. Its row of least() is then finite, but no bound.
  bool has_floor(Index a) const { return !bounds_ || bounds_->has_floor[a]; }
  /// The same for a rise, and greatest().
  bool has_ceiling(Index a) const { return !bounds_ || bounds_->has_ceiling[a]; }

  /// Whether U(a) − U(b) has a least value for every compatible θ.
  bool can_be_certain(Index a, Index b) const { return a == b || (has_floor(a) && has_ceiling(b)); }
  /// The coefficients of that least value: least(a) − greatest(b), or 0 if a is b.
  Vector least_difference(Index a, Index b) const;

 private:
  struct Bounds {
    RowMatrix least;
    RowMatrix greatest;
    List<bool> has_floor;
    List<bool> has_ceiling;
  };
  struct WithoutBounds {};

  View(WithoutBounds tag, CompatibleSet set);
  void require_fits(const RowMatrix& features) const;
  void keep(Bounds bounds);

  CompatibleSet set_;
  std::shared_ptr<const Names> own_labels_;
  std::shared_ptr<const RowMatrix> own_expected_;
  std::shared_ptr<const Bounds> bounds_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/view.ipp"
#endif
