#pragma once

#include <algorithm>
#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/typed_text.hpp"
#include "rankwise/elicit/step.hpp"
#include "rankwise/io/text_table.hpp"

/// What every kind of interview shows and reads.
namespace rankwise::detail::prompts {

inline constexpr std::string_view for_an_answer =
    "[1] first, [2] second, [i]ndifferent, [s]kip, [u]ndo or [q]uit: ";
inline constexpr std::string_view for_a_class = "Its class, by name or number, or [s]kip, [u]ndo or [q]uit: ";
inline constexpr std::string_view for_the_end = "[u]ndo, or Enter to finish: ";
inline constexpr std::string_view answers_from_elsewhere =
    "Another interview has saved answers meanwhile. They count here too.";

/// In lower case. Nothing at the end of the input.
inline std::optional<std::string> reply(std::istream& in, std::ostream& out, std::string_view prompt) {
  out << prompt << std::flush;
  std::string typed;
  if (std::getline(in, typed)) return lowercase(trim_typed(typed));
  io::write_line(out);
  return std::nullopt;
}

inline bool is_one_of(std::string_view typed, const Labels& words) {
  return std::ranges::count(words, typed) > 0;
}
inline bool quits(std::string_view typed) { return is_one_of(typed, {"q", "quit"}); }
inline bool undoes(std::string_view typed) { return is_one_of(typed, {"u", "undo"}); }

inline std::optional<elicit::Answer> answer_in(std::string_view typed) {
  if (is_one_of(typed, {"1", "first"})) return elicit::Answer::first;
  if (is_one_of(typed, {"2", "second"})) return elicit::Answer::second;
  if (is_one_of(typed, {"i", "indifferent", "=", "~"})) return elicit::Answer::indifferent;
  return std::nullopt;
}

/// The question with the answer that was typed, or as a skip. Nothing if it was neither.
inline std::optional<elicit::Step> answered(elicit::Step question, std::string_view typed,
                                            const Labels& classes = {}) {
  if (question.sorted) {
    // A name goes before a number, since the classes may be called 3, 2 and 1.
    const auto named =
        std::ranges::find_if(classes, [&](const auto& name) { return lowercase(name) == typed; });
    const Labels numbers = io::numerals(classes.count());
    const Index position = named != classes.end() ? named - classes.begin()
                                                  : std::ranges::find(numbers, typed) - numbers.begin();
    if (position < classes.count()) question.sorted->given = classes[position];
  } else {
    question.answer = answer_in(typed);
  }
  if (question.is_skip() && !is_one_of(typed, {"s", "skip"})) return std::nullopt;
  return question;
}

/// The two alternatives side by side. Of made-up ones, `shows_shared` also lists the cells that are equal.
inline void show(std::ostream& out, const Table& table, const elicit::Step& question, Index number,
                 bool shows_shared = false) {
  const auto& made_up = question.made_up;
  const auto [first, second] = question.question;
  io::write_line(out, "\nQuestion ", number, ": which is better", made_up ? ", all else being equal?" : "?");
  io::LabelledTable sides{"question", made_up ? Labels{"", "1", "2"}
                                              : Labels{"", "1: " + table.alternatives()[first],
                                                       "2: " + table.alternatives()[second]}};
  for (Index j = 0; j < table.columns(); ++j) {
    const Criterion& criterion = table.criteria()[j];
    if (!made_up) {
      sides.add({criterion.name, io::cell_text(table, first, j), io::cell_text(table, second, j)});
    } else if (shows_shared || made_up->first[j] != made_up->second[j]) {
      sides.add({criterion.name, io::value_text(criterion, made_up->first[j]),
                 io::value_text(criterion, made_up->second[j])});
    }
  }
  out << sides;
}

inline void show_row(std::ostream& out, const Table& table, Index row, Index number, const Labels& classes) {
  io::write_line(out, "\nQuestion ", number,
                 ": in which class is it? From worst to best: ", join(classes, ", "), ".");
  io::LabelledTable cells{"question", {"", table.alternatives()[row]}};
  for (Index j = 0; j < table.columns(); ++j)
    cells.add({table.criterion_names()[j], io::cell_text(table, row, j)});
  out << cells;
}

inline void say_hangs_on(std::ostream& out, const Labels& leaders, const Labels& rows) {
  io::write_line(out, "Ahead, from first place on: ", join(leaders, ", "), ". That hangs on ",
                 io::listed(rows), ", whose cells set an end of a range.");
}

inline void say_undone(std::ostream& out, bool any) {
  io::write_line(out, any ? "Taken back." : "There is nothing to take back.");
}

/// Why no question is left.
inline void say_end(std::ostream& out, bool is_settled, bool hangs_on_rows, bool is_open_by_cells) {
  io::write_line(out, is_settled ? "That settles it." : "No question is left that could settle more.");
  if (hangs_on_rows) io::write_line(out, "Declare each criterion's range, so that no row sets one.");
  if (is_open_by_cells) io::write_line(out, "Answers cannot remove the doubt in the uncertain cells.");
}

}  // namespace rankwise::detail::prompts
