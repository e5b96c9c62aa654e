#pragma once

#include <optional>
#include <string>

#include "rankwise/core/table.hpp"

namespace rankwise {

/// Two or more options that were put before one person.
///
///     const ChoiceTask by_name{{{"Alba", {}}, {"Brio", {}}}, 0, "Ann"};  // Ann took Alba.
///     const ChoiceTask by_cells{{{"", {31, 420}}, {"", {27, 310}}}, 1, "Bob"};
struct ChoiceTask {
  /// An option with values has one for each of the table's criteria, in their order, and its name is only a
  /// label. One without values is the table's alternative of that name.
  List<Alternative> options;
  /// The position of the option that was picked. A task that is only to be predicted needs none.
  std::optional<Index> chosen = {};
  /// Empty if all the tasks are one person's. In a task to predict, empty stands for anybody.
  std::string person = {};
  /// Where it was written, such as "tasks.csv:7", for messages.
  std::string origin = {};
};

/// What people picked: evidence for learn_choices().
struct Choices {
  List<ChoiceTask> tasks;
};

}  // namespace rankwise
