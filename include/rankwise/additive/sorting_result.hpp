#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/additive/repair_result.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/models/class_rule.hpp"

namespace rankwise {

/// The classes that compatible functions and thresholds can assign, whatever values uncertain cells take.
struct [[nodiscard]] PossibleClasses {
  Names alternatives;
  Names classes;
  List<List<bool>> entries;  ///< [alternative][class]
  /// If the run was stopped, the entries also hold classes that were not yet ruled out.
  Stopped stopped = Stopped::no;

  /// Whether some function assigns the class. Those by name throw if a name is unknown.
  bool possible(Index alternative, Index position) const { return entries[alternative][position]; }
  bool possible(std::string_view alternative, std::string_view name) const;
  /// Whether all do.
  bool necessary(Index alternative, Index position) const;
  bool necessary(std::string_view alternative, std::string_view name) const;
  /// The ends of an alternative's possible classes. Only rank requirements can leave one out between them.
  Index worst(Index alternative) const;
  Index best(Index alternative) const;
};

/// An example that the other examples speak against.
struct SuspectExample {
  Index statement = 0;
  Index alternative = 0;
  std::string quoted;      ///< As Statements::describe gives it.
  double probability = 0;  ///< That the row's value lies outside the classes that it was given.
};

/// How probable each class is.
struct [[nodiscard]] ClassOdds {
  Names alternatives;
  /// [alternative][class]. If examples are doubtful, it is the probability of the label that a row with these
  /// cells would be given, errors included.
  RowMatrix probabilities;
  List<Index> assigned;  ///< The most probable class of each alternative.
  ClassRule mean;        ///< The mean function and thresholds.
  Vector values;         ///< Under that function.
  /// The expected share of doubtful examples that are mistaken, if there are any such examples.
  std::optional<double> error_rate = {};
  /// The doubtful examples that are more likely mistaken than not, the least credible first.
  List<SuspectExample> suspects = {};
  /// The row without an example on whose class the functions disagree most, if they disagree on any.
  std::optional<Index> next = {};
  Prior prior = Prior::weights;
  std::uint64_t seed = 0;
  Index samples = 0;
  double max_error = 1;  ///< The largest 95% half-width of any probability, allowing for autocorrelation.
  /// The work limit means that the precision was out of reach.
  Stopped stopped = Stopped::no;

  /// These throw if a name is unknown.
  double probability(std::string_view alternative, std::string_view name) const;
  const std::string& class_of(std::string_view alternative) const;
};

/// What one criterion does for a row, and what would lift the row.
struct CriterionLift {
  double contribution = 0;  ///< Under the mean function.
  /// The value on this criterion alone from which the mean function puts the row in the target class.
  std::optional<double> likely = {};
  /// The value from which every compatible function puts it there or higher.
  std::optional<double> sure = {};
};

/// Why a row is in its class.
struct [[nodiscard]] ClassExplanation {
  Index alternative = 0;
  double value = 0;              ///< Under the mean function.
  List<CriterionLift> criteria;  ///< In the table's order. Values are looked for within each scale.
  /// The class above the row's own. There is none in the best class, or under a model in which one row's
  /// cells change the other rows' scores.
  std::optional<Index> target = {};
  /// A minimal set of statements that keeps the row out of all worse classes than its possible ones, if it
  /// has any such class and exact results exist. It is empty if the model alone does so.
  std::optional<StatementSet> not_worse = {};
  /// The same for the better classes.
  std::optional<StatementSet> not_better = {};
};

/// The function and thresholds of least total error.
struct [[nodiscard]] UtadisFit {
  ClassRule rule;
  Classification classified;  ///< The problem's own table under the rule.
  double total_error = 0;
  StatementSet misfits;  ///< The examples that the rule puts in another class.
};

/// What sort_into_classes() found.
struct [[nodiscard]] Sorting {
  Table table;
  Statements statements;
  Labels classes;
  std::string model;
  Index examples = 0;
  /// It is absent if the statements conflict, or if it was not asked for or is out of reach.
  std::optional<PossibleClasses> exact = {};
  /// The labels cut the general model too often for exact results.
  bool exact_out_of_reach = false;
  std::optional<Conflict> conflict = {};
  /// Whether statements that were to be taken as true conflict. The odds then estimate errors instead. A
  /// conflict among real labels is ordinary, and does not set this.
  bool inconsistent = false;
  /// They are not looked for among more than 200 labels, where ClassOdds::suspects serves better.
  std::optional<Repairs> repairs = {};
  /// It is absent if no function meets the statements on weights and ranks, or none was drawn in time.
  std::optional<ClassOdds> odds = {};
  List<ClassExplanation> explanations = {};
  std::optional<UtadisFit> utadis = {};
  /// What ended the sampling, if there are no odds for that reason.
  Stopped stopped = Stopped::no;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/sorting_result.ipp"
#endif
