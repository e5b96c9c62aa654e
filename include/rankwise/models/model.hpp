#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <utility>

#include "rankwise/core/claims.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// factor × one parameter of θ.
struct ParameterTerm {
  Index parameter = 0;
  double factor = 1;
};

/// A linear function of θ.
using ParameterSum = List<ParameterTerm>;

/// A sum that is above, at least or equal to `value`.
struct ParameterRow {
  ParameterSum terms;
  Sense sense = Sense::weak;
  double value = 0;
};

/// The θ that a model allows before anything is said. The weights always add up to 1, and each extra variable
/// lies from 0 to 1.
///
///     ParameterSpace space{map};
///     space.require({{{map.extra("upper"), 1}, {map.extra("lower"), -1}}, Sense::strict, 0});
class ParameterSpace {
 public:
  /// Given coefficients on θ, a number that their product with no θ in the space is below. The nearer it is
  /// to the least product, the fewer programs are solved.
  using LowerBound = std::function<double(const Vector&)>;

  /// The simplex: no parameter is negative.
  explicit ParameterSpace(const FeatureMap<>& map);

  /// For parameters that may be negative, as long as none of the `increments` is: these are what a step
  /// towards a criterion's best end can add. They must bound the space. `least` need not look at extra
  /// variables, and is given the other coefficients alone.
  ParameterSpace(const FeatureMap<>& map, List<ParameterSum> increments, LowerBound least);

  /// Narrows the space. Throws if the row names a parameter that the model does not have.
  void require(ParameterRow row);

  /// All that bound the space.
  const List<ParameterRow>& rows() const { return rows_; }
  /// Whether it is the whole simplex, with no extra variables.
  bool is_simplex() const { return is_simplex_; }
  /// A lower bound on coefficients · θ. It is the least value unless require() narrowed the space.
  double least(const Vector& coefficients) const;
  /// What each step towards a criterion's best end adds, for the map that the space was made from.
  List<ParameterSum> increments(const FeatureMap<>& map) const;

 private:
  void add_sum_and_extras();

  Index parameters_;
  Index extras_;
  List<ParameterRow> rows_;
  Index given_increments_ = 0;  // They are the first rows.
  LowerBound least_;
  bool is_simplex_ = false;
};

/// What AdditiveProblem asks of a model: `feature_map(table)`. A model may also have:
///
/// - `parameter_space(map)`, where that is not the simplex;
/// - a `name`, for text and reports;
/// - `scores_depend_on_all_rows = true`, if any row can change another's features, and not only by setting
///   the end of a range.
///
/// A problem keeps a copy of its model, to apply it to other tables.
template <class Model>
concept AdditiveModel = std::copy_constructible<Model> && requires(const Model& model, const Table& table) {
  { model.feature_map(table) } -> std::convertible_to<FeatureMap<>>;
};

/// All that a model says of one table.
struct AppliedModel {
  std::string name;
  FeatureMap<> map;
  ParameterSpace space;
  bool scores_depend_on_all_rows = false;
};

/// Asks a model, and takes the defaults for the members that it lacks.
template <AdditiveModel Model>
AppliedModel apply_model(const Model& model, const Table& table) {
  FeatureMap<> map = model.feature_map(table);
  ParameterSpace space{map};
  if constexpr (requires { model.parameter_space(map); }) space = model.parameter_space(map);
  AppliedModel applied{"custom", std::move(map), std::move(space)};
  if constexpr (requires { model.name; }) applied.name = model.name;
  if constexpr (requires { model.scores_depend_on_all_rows; })
    applied.scores_depend_on_all_rows = model.scores_depend_on_all_rows;
  return applied;
}

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/model.ipp"
#endif
