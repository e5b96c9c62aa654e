#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/error.hpp"
#include "rankwise/core/table.hpp"

// Numbers, lists and notes, as all output words them, whatever the host's locale.
//
//     io::concat(io::listed(leaders), " lead in ", io::percent(0.682), " of ", io::counted(samples,
//     "sample"))
namespace rankwise::io {

/// concat("row ", 3, " of ", name) joins text and numbers, join(names, ", ") joins a range of either, and
/// quote(name) puts a user's text in quotes for a message.
using detail::concat;
using detail::join;
using detail::quote;

/// Runs `work`, and puts `where` before the message of any InputError from it.
template <class Work>
auto at_place(std::string_view where, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    detail::refuse(where, ": ", error.what());
  }
}

/// A number with a fixed count of decimals.
std::string fixed(double number, int decimals = 3);

/// A number to a few significant digits.
std::string brief(double number, int significant = 4);

/// A number with all the digits that it was typed with, and no exponent unless it is huge or tiny.
std::string in_full(double number);

/// A probability. Only 0 and 1, but for the rounding of a sum, are shown as 0% and 100%.
std::string percent(double probability);

/// "min" or "max", as every file spells it.
const char* direction_word(const Criterion& criterion);

/// "price (min)", or "acidity (target 7)".
std::string heading_of(const Criterion& criterion);

/// A value that was worked out on a criterion, such as a breakpoint: a level, or a number that is rounded
/// only if nobody would have typed it.
std::string value_text(const Criterion& criterion, double value);

/// The same, but never rounded towards the worse end, so that what is enough stays so as it is shown.
std::string sufficient_value_text(const Criterion& criterion, double value);

/// A cell as its user typed it: a number with all its digits, a level, a distribution or a lottery.
std::string cell_text(const Table& table, Index alternative, Index criterion);

/// " (stopped by the time limit)", or nothing for a finished run.
std::string stop_note(Stopped stopped);

/// "The search did not finish (interrupted), so better zones may exist."
std::string stop_sentence(Stopped stopped, std::string_view work, std::string_view consequence);

/// "1" to `count`.
Labels numerals(Index count);

Labels names_of(const Labels& names, const List<Index>& chosen);

/// Statements are numbered from 1 in all output.
List<Index> numbered(List<Index> statements);

/// "1 criterion", "3 criteria".
std::string counted(Index count, std::string_view one, std::string_view many = {});

/// "Alba, Brio and 7 more".
std::string listed(const Labels& names, Index most = 8);

/// "A, B and C", or "A, B, C, D and 7 more".
std::string in_words(Labels names, Index most = 4);

/// Text with its control characters blanked, so that a user's words cannot drive a terminal.
std::string printable(std::string text);

/// The names in a list that was typed with commas between them. Commas that are part of one of the `known`
/// names, as in "Smith, J.", or that stand within double quotes, do not part it.
Labels split_names(std::string_view typed, const Labels& known = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/wording.ipp"
#endif
