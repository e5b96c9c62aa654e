#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/step.hpp"

namespace rankwise::detail {

inline void require_asked_row(const Table& table, Index row) {
  if (row < 0 || row >= table.rows())
    refuse("a question names row ", row, ", but the rows run from 0 to ", table.rows() - 1);
}

/// "(price: 30, comfort: fair)": the cells in which a made-up alternative differs from the other.
inline std::string made_up_text(const Table& table, const List<double>& own, const List<double>& other) {
  Labels cells;
  for (Index j = 0; j < table.columns(); ++j) {
    if (own[j] == other[j]) continue;
    const Criterion& criterion = table.criteria()[j];
    const Labels& levels = criterion.scale.levels;
    cells.push_back(
        concat(criterion.name, ": ", levels.empty() ? concat(own[j]) : levels[std::lround(own[j])]));
  }
  return concat('(', join(cells, ", "), ')');
}

}  // namespace rankwise::detail

namespace rankwise::elicit {

RANKWISE_INLINE bool Step::asks_the_same_as(const Step& other) const {
  if (sorted || other.sorted) return sorted && other.sorted && sorted->row == other.sorted->row;
  if (made_up && other.made_up) {
    return made_up == other.made_up ||
           (made_up->first == other.made_up->second && made_up->second == other.made_up->first);
  }
  if (made_up || other.made_up) return false;
  return question == other.question || question == Question{other.question.second, other.question.first};
}

RANKWISE_INLINE void require_question(const Table& table, Question question) {
  for (const Index row : {question.first, question.second}) detail::require_asked_row(table, row);
  if (question.first == question.second)
    detail::refuse("a question compares ", detail::quote(table.alternatives()[question.first]),
                   " with itself");
}

RANKWISE_INLINE void require_step(const Table& table, const Step& step) {
  if (step.sorted) return detail::require_asked_row(table, step.sorted->row);
  if (!step.made_up) return require_question(table, step.question);
  for (const List<double>* side : {&step.made_up->first, &step.made_up->second}) {
    if (side->count() != table.columns())
      detail::refuse("a made-up alternative has ", side->count(), " values for ", table.columns(),
                     " criteria");
    for (Index j = 0; j < table.columns(); ++j) {
      const double value = (*side)[j];
      const auto levels = static_cast<double>(table.criteria()[j].scale.levels.count());
      const bool is_level = value == std::floor(value) && value >= 0 && value < levels;
      if (!std::isfinite(value) || (levels > 0 && !is_level))
        detail::refuse("a made-up alternative cannot have ", value, " on ",
                       detail::quote(table.criterion_names()[j]));
    }
  }
  if (step.made_up->first == step.made_up->second) detail::refuse("two made-up alternatives do not differ");
}

RANKWISE_INLINE Index count_answers(const List<Step>& steps) {
  return std::ranges::count_if(steps, [](const Step& step) { return !step.is_skip(); });
}

RANKWISE_INLINE Statement evidence_of(const Table& table, const Step& step) {
  require_step(table, step);
  Statement statement;
  if (step.sorted && step.sorted->given) {
    const std::string& name = table.alternatives()[step.sorted->row];
    statement.text = detail::concat(name, " in ", *step.sorted->given);
    statement.claims.emplace_back(ClassAssignment{name, *step.sorted->given, *step.sorted->given});
  } else if (step.sorted || !step.answer) {
    detail::refuse("a skipped question says nothing");
  } else if (step.made_up) {
    auto [better, worse] = *step.made_up;
    if (step.answer == Answer::second) std::swap(better, worse);
    const bool is_tie = step.answer == Answer::indifferent;
    statement.text = detail::concat(detail::made_up_text(table, better, worse), is_tie ? " ~ " : " > ",
                                    detail::made_up_text(table, worse, better));
    statement.claims.emplace_back(
        Tradeoff{table.criterion_names().labels(), better, is_tie ? Sense::equal : Sense::strict, worse});
  } else {
    statement = statement_of(table, step.question, *step.answer);
  }
  statement.may_err = true;
  return statement;
}

}  // namespace rankwise::elicit
