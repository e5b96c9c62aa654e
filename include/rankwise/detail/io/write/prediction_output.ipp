#pragma once

#include <algorithm>
#include <cmath>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/prediction_output.hpp"

namespace rankwise::detail {

inline List<double> probabilities_by_row(const Prediction& prediction, const io::ChoicesFile& tasks) {
  const auto is_for = [](const Vector& odds, const ChoiceTask& task) {
    return odds.size() == task.options.count();
  };
  if (!std::ranges::equal(prediction.probabilities, tasks.choices.tasks, is_for))
    refuse("the prediction is for other tasks");
  List<double> found;
  for (const auto& row : tasks.rows) found.push_back(prediction.probabilities[row.task][row.option]);
  return found;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Prediction& prediction, const ChoicesFile& tasks) {
  const List<double> probabilities = detail::probabilities_by_row(prediction, tasks);
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("probability", probabilities);
    if (prediction.hit_rate)
      json.member("hit_rate", prediction.hit_rate).member("log_loss", prediction.log_loss);
    json.member("stopped", name_of(prediction.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const Prediction& prediction, const ChoicesFile& tasks) {
  const auto cell = [&tasks, odds = detail::probabilities_by_row(prediction, tasks)](Index row,
                                                                                     Index column) {
    const auto [number, option, line] = tasks.rows[row];
    const ChoiceTask& task = tasks.choices.tasks[number];
    switch (column) {
      case 0: return TableCell{line};
      case 1: return TableCell{task.person};
      case 2: return TableCell{tasks.task_names[number]};
      case 3: return TableCell{task.options[option].name};
      case 4: return task.chosen ? TableCell{task.chosen == option} : TableCell{};
      default: return TableCell{odds[row]};
    }
  };
  return {{"prediction",
           {"line", "person", "task", "alternative", "chosen", "probability"},
           tasks.rows.count(),
           cell}};
}

RANKWISE_INLINE void write_text(std::ostream& out, const Prediction& prediction, const ChoicesFile& tasks,
                                TextOptions options) {
  const List<double> probabilities = detail::probabilities_by_row(prediction, tasks);
  const List<ChoiceTask>& all = tasks.choices.tasks;
  write_line(out, "Predicted ", counted(all.count(), "task"), stop_note(prediction.stopped));
  if (prediction.hit_rate && prediction.log_loss) {
    double by_chance = 0;
    for (const ChoiceTask& task : all) by_chance += std::log(static_cast<double>(task.options.count()));
    write_line(out, "The most probable option was picked in ", percent(*prediction.hit_rate),
               " of them. The log loss is ", fixed(*prediction.log_loss), ", where guessing gives ",
               fixed(by_chance / static_cast<double>(all.count())), '.');
  }
  const bool has_people =
      std::ranges::any_of(all, [](const ChoiceTask& task) { return !task.person.empty(); });
  const bool has_names = !all.empty() && !all[0].options[0].name.empty();
  LabelledTable rows{"",
                     {"Line", has_people ? "Person" : "", "Task", has_names ? "Alternative" : "",
                      "Probability", prediction.hit_rate ? "Chosen" : ""}};
  for (Index row = 0; row < tasks.rows.count(); ++row) {
    const auto [task, option, line] = tasks.rows[row];
    rows.add({line, all[task].person, tasks.task_names[task], all[task].options[option].name,
              percent(probabilities[row]), all[task].chosen == option ? "yes" : ""});
  }
  write_text(out, rows.align("rlllrl"), options);
}

}  // namespace rankwise::io
