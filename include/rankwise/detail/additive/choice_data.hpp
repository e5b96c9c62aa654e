#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/choices.hpp"
#include "rankwise/detail/additive/walk_space.hpp"

namespace rankwise::detail {

/// "tasks.csv:7", or else "task 3".
inline std::string place_of_task(const rankwise::Choices& choices, Index task) {
  const std::string& origin = choices.tasks[task].origin;
  return origin.empty() ? concat("task ", task + 1) : origin;
}

/// Turns a task's options into features on the coordinates of a walk.
class OptionFeatures {
 public:
  OptionFeatures(AdditiveProblem problem, Lift lift)
      : problem_{std::move(problem)},
        lift_{std::move(lift)},
        of_table_{lift_.rows_on_coordinates(problem_.features())} {}

  const Lift& lift() const { return lift_; }
  Index extras() const { return problem_.feature_map().extras().count(); }
  const RowMatrix& of_table() const { return of_table_; }

  /// A row for each option. Throws, naming the task, if it is faulty.
  RowMatrix of_task(const rankwise::Choices& choices, Index task) const {
    const ChoiceTask& own = choices.tasks[task];
    try {
      const Index count = own.options.count();
      if (count < 2) refuse("a task needs at least two options, and this has ", count);
      if (own.chosen && (*own.chosen < 0 || *own.chosen >= count))
        refuse("there is no option at position ", *own.chosen, " among its ", count);
      RowMatrix features(count, of_table_.cols());
      for (Index k = 0; k < count; ++k) features.row(k) = of_option(own.options[k]);
      return features;
    } catch (const InputError& error) {
      refuse(place_of_task(choices, task), ": ", error.what());
    }
  }

 private:
  /// Cells beyond a range score beyond 0 and 1, but not by so much that sums lose all their digits.
  static constexpr double largest_score = 1e6;

  RowMatrix of_option(const Alternative& option) const {
    const Table& table = problem_.table();
    if (option.values.empty()) return of_table_.row(table.alternatives().index_of(option.name));
    RowMatrix features(1, problem_.parameters());
    problem_.feature_map().write(option.values, features.data());
    for (Index j = 0; j < table.columns(); ++j) require_scorable(j, option.values[j]);
    if (!(features.cwiseAbs().sum() < largest_score))
      refuse("an option lies far beyond the table's ranges; use the table's units, or declare wider ranges");
    return lift_.rows_on_coordinates(features);
  }

  void require_scorable(Index j, double value) const {
    const Criterion& criterion = problem_.table().criteria()[j];
    if (!std::isfinite(value)) refuse(quote(criterion.name), " is not a finite number");
    if (const auto fault = criterion.fault_of(value)) refuse(quote(criterion.name), ": ", *fault);
    const Scale<>& scale = problem_.feature_map().scales()[j];
    if (scale.is_constant() && value != scale.breakpoints()[0]) {
      refuse(quote(criterion.name), " has one value throughout the table, so ", value,
             " cannot be scored; declare its range");
    }
  }

  AdditiveProblem problem_;
  Lift lift_;
  RowMatrix of_table_;
};

/// The people that tasks name, in the order of their first tasks. Throws if only some tasks name one.
inline Names people_of(const rankwise::Choices& choices) {
  Labels names;
  std::unordered_set<std::string> seen;
  for (Index task = 0; task < choices.tasks.count(); ++task) {
    const std::string& person = choices.tasks[task].person;
    if (person.empty() != choices.tasks[0].person.empty()) {
      refuse(place_of_task(choices, person.empty() ? task : 0),
             ": the task names no person, though others do");
    }
    if (!person.empty() && seen.insert(person).second) names.push_back(person);
  }
  return {"person", std::move(names)};
}

/// The picks as the likelihood reads them, person after person.
struct ChoiceData {
  /// A row for each option that was passed over: its features less those of the pick.
  Matrix rivals;
  List<Index> first_rival{0};  ///< Of each task, and one past the last.
  List<Index> first_task{0};   ///< Of each person, and one past the last.
  List<double> chance;         ///< Of each task's pick, if it is made at random.

  ChoiceData(const rankwise::Choices& choices, const Names& named, const OptionFeatures& features) {
    List<List<Index>> tasks_of(std::max<Index>(named.count(), 1));
    Index rows = 0;
    for (Index task = 0; task < choices.tasks.count(); ++task) {
      const ChoiceTask& own = choices.tasks[task];
      if (!own.chosen) refuse(place_of_task(choices, task), ": no option of the task is chosen");
      tasks_of[own.person.empty() ? 0 : named.index_of(own.person)].push_back(task);
      rows += std::max<Index>(own.options.count() - 1, 0);
    }
    limits::require(rows * features.of_table().cols(), limits::matrix_cells,
                    "features (options times parameters)");
    rivals.resize(rows, features.of_table().cols());
    for (const List<Index>& tasks : tasks_of) {
      for (const Index task : tasks) add(features.of_task(choices, task), *choices.tasks[task].chosen);
      first_task.push_back(chance.count());
    }
  }

  Index people() const { return first_task.count() - 1; }
  Index first_row(Index person) const { return first_rival[first_task[person]]; }
  Index rows_of(Index person) const { return first_row(person + 1) - first_row(person); }

 private:
  void add(const RowMatrix& options, Index chosen) {
    Index row = first_rival.back();
    for (Index k = 0; k < options.rows(); ++k) {
      if (k != chosen) rivals.row(row++) = options.row(k) - options.row(chosen);
    }
    first_rival.push_back(row);
    chance.push_back(share(1, options.rows()));
  }
};

/// Draws from the posterior. A person's coefficients are their function, on the walk's coordinates, times
/// their sharpness.
struct ChoiceDraws {
  OptionFeatures features;
  Names named_people;
  std::uint64_t set_identity = 0;
  Index people = 1;
  /// For each draw, chain after chain: all people's coefficients in turn, and then the share of random picks.
  List<Vector> draws = {};

  Eigen::Map<const Vector> coefficients(Index draw, Index person) const {
    const Index size = features.of_table().cols();
    return {draws[draw].data() + person * size, size};
  }
  /// A person's function in one draw.
  Vector function(Index draw, Index person) const {
    const auto scaled = coefficients(draw, person);
    return scaled / scaled.head(scaled.size() - features.extras()).sum();
  }
  double random_picks(Index draw) const { return draws[draw][draws[draw].size() - 1]; }

  /// Sample s of `count` from the equal mixture of all people: a draw, and a person. Neighbours share a draw.
  std::pair<Index, Index> of_mixture(Index s, Index count) const {
    return {s * draws.count() / count, s % people};
  }
};

}  // namespace rankwise::detail
