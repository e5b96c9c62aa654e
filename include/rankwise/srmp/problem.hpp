#pragma once

#include <optional>

#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise::limits {

/// A statement on weights is scaled to whole numbers, none above this.
inline constexpr std::int64_t srmp_weight_factor = 100'000;

}  // namespace rankwise::limits

namespace rankwise::srmp {

/// What the learners return: doubles, on any number of criteria.
using Model = SrmpModel<>;

/// What is known of the model beforehand.
struct Shape {
  int profiles = 2;  ///< Their number.
  /// All of them or none: worst first, in the criteria's units.
  List<List<double>> known_profiles = {};
  /// The profiles' numbers, from 0, in the order of use; or none.
  List<int> known_order = {};
};

/// Which of the many models that fit is returned.
enum class Configuration {
  first,    ///< The first one found.
  closest,  ///< One near the previous model.
  centred,  ///< One in the middle of them.
};

/// The enumerator's name, as the command line takes it.
constexpr std::string_view name_of(Configuration configuration) {
  return configuration == Configuration::first     ? "first"
         : configuration == Configuration::closest ? "closest"
                                                   : "centred";
}

/// A table, what was said about it, and the shape of the SRMP model to learn. The statements may conflict.
class Problem {
 public:
  /// Throws if the shape or a statement does not suit SRMP.
  Problem(Table table, const Statements& statements, Shape shape = {});

  /// Appends a statement; or throws, and stays as it was.
  void add(const Statement& statement);

  /// Takes off the latest statement. There must be one.
  void remove_last();

  /// The alternatives.
  const Table& table() const { return table_; }
  /// In the order in which they came.
  const Statements& statements() const { return statements_; }
  /// What is known of the model beforehand.
  const Shape& shape() const { return shape_; }
  /// The shape and the statements, in levels.
  const Constraints& constraints() const { return constraints_; }
  /// A row of the table, in levels.
  const Levels& levels(Index alternative) const { return levels_[alternative]; }

  /// A candidate in the criteria's units. Each profile sits on the worst value in the table that reaches it.
  Model model_of(const Candidate& candidate) const;

  /// A model of this problem's criteria and count of profiles, in levels.
  Candidate candidate_of(const Model& model) const;

  /// What a configuration stays close to, if anything.
  std::optional<Candidate> target_of(Configuration configuration, const std::optional<Model>& previous) const;

  /// The statements that a model breaks, from 0. It uses the model's own comparison, on the table's values.
  List<Index> broken_by(const Model& model) const;

  /// model_of(), after checking that it breaks no statement that the candidate keeps.
  Model checked_model_of(const Candidate& candidate) const;

  /// Throws if there are no statements.
  void require_statements() const;

 private:
  /// Turns a cost into a gain, and back.
  double gain(Index j, double value) const;

  int level_of(Index j, double value) const;

  double value_at(Index j, int level) const;

  void find_levels();

  void read_shape();

  void encode(const Comparison& said, Index number);

  /// A weight in a statement is a share of the total, so the number moves into each factor.
  void encode(const WeightRelation& said, Index number);

  template <class Other>
  void encode(const Other& /*claim*/, Index /*number*/) {
    detail::refuse(
        "an SRMP model cannot express this; it takes comparisons of two alternatives (>, >=, ~) and "
        "statements on weights");
  }

  Table table_;
  Statements statements_;
  Shape shape_;
  List<List<double>> gains_;  // For each criterion, by level.
  List<Levels> levels_;
  Constraints constraints_;
};

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/problem.ipp"
#endif
