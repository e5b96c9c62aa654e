#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"

// Numbers, lists and notes, as all output words them.
namespace rankwise::io {

/// A number with a fixed count of decimals, whatever the host's locale.
std::string fixed(double number, int decimals = 3);

/// A number to a few significant digits.
std::string brief(double number, int significant = 4);

/// A probability. Only 0 and 1 themselves are shown as 0% and 100%.
std::string percent(double probability);

/// "min" or "max", as every file spells it.
const char* direction_word(const Criterion& criterion);

/// "price (min)"
std::string heading_of(const Criterion& criterion);

/// A value on a criterion, as its user would write it.
std::string value_text(const Criterion& criterion, double value);

/// A cell as its user would write it: a rounded number, a level, a distribution or a lottery.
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

/// Text with its control characters blanked, so that a user's words cannot drive a terminal.
std::string printable(std::string text);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/wording.ipp"
#endif
