#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/arranged_grid.hpp"
#include "rankwise/detail/io/read/layout_guess.hpp"
#include "rankwise/detail/io/read/row_guess.hpp"

namespace rankwise::detail::layout_guess {

inline constexpr std::string_view judge_words =
    " judge evaluator rater reviewer assessor expert juror respondent scorer ";
inline constexpr std::string_view period_words =
    " year jahr année año ano tahun date period quarter month season ";
inline constexpr std::string_view serial_words = " id no nr number index code key symbol serial sno unnamed ";

inline ArrangedGrid arranged(const SplitFile& file, const io::Arrangement& how,
                             const std::string& judge = {}) {
  return arranged_grid(file, {.carried = judge.empty() ? Labels{} : Labels{judge}, .arrangement = how}, {});
}

/// The second half of guess_layout(): what the columns are, once the rows are sorted out.
class ColumnGuesser {
 public:
  ColumnGuesser(const SplitFile& file, LayoutGuess& guess)
      : file_{file}, guess_{guess}, how_{guess.arrangement}, table_{arranged(file, how_)} {}

  void run() {
    if (grid().rows() == 0 || grid().columns() < 2) return;
    find_row_kinds();
    find_pairs();
    if (!find_long_format()) {
      find_names();
      find_other_columns();
    }
    if (!guess_.ignore.empty()) {
      found(concat(quote(join(guess_.ignore, "', '")), guess_.ignore.count() == 1 ? " holds" : " hold",
                   " labels or results, and no criterion"),
            "");
    }
  }

 private:
  const io::CsvGrid& grid() const { return table_.grid; }
  const std::string& heading(Index c) const { return grid().header()[c]; }
  /// As a key must spell it.
  std::string key_of(Index c) const { return heading(c).empty() ? "column1" : heading(c); }

  void found(std::string seen, std::string keys) {
    guess_.findings.push_back({std::move(seen), std::move(keys)});
  }

  template <class Test>
  std::optional<Index> first_column(const Test& test) const {
    for (Index c = 0; c < grid().columns(); ++c) {
      if (test(c)) return c;
    }
    return std::nullopt;
  }

  template <class Test>
  bool all_rows(const Test& test) const {
    return std::ranges::all_of(indices(grid().rows()), test);
  }

  bool is_numeric(Index c) const {
    Index balance = 0;
    Index numbers = 0;
    for (Index row = 0; row < grid().rows(); ++row) {
      const std::string_view cell = grid().cell(row, c);
      if (table_cells::is_gap(cell)) continue;
      const bool is_number = is_value(cell) || !spreadsheet_error(cell).empty();
      numbers += is_number ? 1 : 0;
      balance += is_number ? 1 : -1;
    }
    return numbers > 0 && balance >= 0;
  }

  bool is_label(Index c) const { return !split_heading(heading(c)).direction && !is_numeric(c); }

  /// Whether these columns together tell all rows apart.
  bool tell_apart(const List<Index>& columns) const {
    std::unordered_set<std::string> seen;
    return all_rows([&](Index row) {
      std::string key;
      for (const Index c : columns) key += concat(grid().cell(row, c), '\n');
      return !grid().cell(row, columns[0]).empty() && seen.insert(std::move(key)).second;
    });
  }

  bool is_serial(Index c) const {
    if (split_heading(heading(c)).direction) return false;
    const Labels words = words_of(heading(c));
    const bool is_named = heading(c).empty() || heading(c) == "#" ||
                          (!words.empty() && is_among(words.back(), serial_words) &&
                           (words.count() == 1 || !is_among(words.back(), " index number ")));
    const double first = number_in(grid().cell(0, c)).value_or(-1);
    const bool counts_up = (first == 0 || first == 1) && all_rows([&](Index row) {
                             return number_in(grid().cell(row, c)) == first + static_cast<double>(row);
                           });
    constexpr Index rows_beyond_chance = 4;
    const bool are_whole = all_rows(
        [&](Index row) { return grid().cell(row, c).find_first_of(".,") == std::string_view::npos; });
    return (is_named && are_whole && tell_apart({c})) ||
           (c == 0 && counts_up && grid().rows() >= rows_beyond_chance);
  }

  bool is_period(Index c) const {
    const auto is_year = [&](Index row) {
      return Interval{1900, 2100}.contains(number_in(grid().cell(row, c)).value_or(0)) &&
             grid().cell(row, c).size() == 4;
    };
    return !split_heading(heading(c)).direction &&
           ((has_word(heading(c), period_words) && words_of(heading(c)).count() == 1) || all_rows(is_year));
  }

  /// "cost" for "cost_min" or "Min cost", if `list` has "min".
  std::optional<std::string> stem(Index c, std::string_view list) const {
    constexpr std::string_view separators = " _-.";
    const std::string name = split_heading(heading(c)).name;
    std::string_view text = name;
    const bool has_brackets = text.ends_with(')');
    if (has_brackets) text.remove_suffix(1);
    const std::size_t last = text.find_last_of(has_brackets ? "(" : separators);
    const std::size_t first = text.find_first_of(separators);
    if (is_among(lowercase(text.substr(last + 1)), list))
      return std::string{trim(text.substr(0, last == std::string_view::npos ? 0 : last))};
    if (first != std::string_view::npos && is_among(lowercase(text.substr(0, first)), list))
      return name.substr(first + 1);
    return std::nullopt;
  }

  /// A column may say what each row is: an alternative, a profile, a threshold, the weights.
  void find_row_kinds() {
    if (how_.weights_in.empty() || heading(0).empty() || !is_label(0) || tell_apart({0})) return;
    if (table_.notes.at(heading(0)).weight != how_.weights_in || !names_directions(heading(0))) return;
    const std::string kind{grid().cell(0, 0)};
    how_.where = {{heading(0), kind}};
    found(concat("only the rows with ", quote(kind), " under ", quote(heading(0)), " are alternatives"),
          concat("where = { ", toml_key(heading(0)), " = ", toml_string(kind), " }"));
    table_ = arranged(file_, how_);
  }

  void find_pairs() {
    constexpr std::string_view means = " mean avg average mu ";
    std::set<Index> used;
    const auto pair_up = [&](Index second, const std::optional<std::string>& name, const auto& is_first,
                             List<io::ColumnPair>& pairs) {
      if (!name || used.contains(second) || !is_numeric(second)) return;
      const auto first = first_column(
          [&](Index c) { return c != second && !used.contains(c) && is_first(c) && is_numeric(c); });
      if (!first) return;
      const auto direction = split_heading(heading(*first)).direction;
      pairs.push_back({concat(name->empty() ? "value" : *name, !direction                         ? ""
                                                               : direction == Direction::minimize ? " (min)"
                                                                                                  : " (max)"),
                       heading(*first), heading(second)});
      used.insert({*first, second});
    };
    for (Index second = 0; second < grid().columns(); ++second) {
      const auto name = stem(second, " sd std stdev stddev sigma dev ");
      pair_up(
          second, name,
          [&](Index c) { return stem(c, means) == name || split_heading(heading(c)).name == name; },
          how_.normals);
    }
    for (Index second = 0; second < grid().columns(); ++second) {
      const auto name = stem(second, " max high hi upper maximum ub ");
      // Low, medium and high demand are three scenarios.
      if (name &&
          first_column([&](Index c) { return stem(c, " medium mid middle mean avg average base ") == name; }))
        continue;
      const auto is_low_end = [&](Index c) {
        return stem(c, " min low lo lower minimum lb ") == name &&
               !find_heading(grid().header(), name->empty() ? "value" : *name) &&
               split_heading(heading(c)).direction == split_heading(heading(second)).direction &&
               all_rows([&](Index row) {
                 return weight_in_cell(grid().cell(row, c)) <= weight_in_cell(grid().cell(row, second));
               });
      };
      pair_up(second, name, is_low_end, how_.intervals);
    }
    note_pairs(how_.normals, "normals", "a mean and a standard deviation");
    note_pairs(how_.intervals, "intervals", "a low and a high end");
    if (!used.empty()) table_ = arranged(file_, how_);
  }

  void note_pairs(const List<io::ColumnPair>& pairs, std::string_view key, std::string_view what) {
    Labels names;
    Labels entries;
    for (const auto& [name, first, second] : pairs) {
      names.push_back(name);
      entries.push_back(concat(toml_key(name), " = ", toml_list(Labels{first, second})));
    }
    if (!pairs.empty())
      found(concat("two columns give ", what, " for ", quote(join(names, "', '"))),
            concat(key, " = { ", join(entries, ", "), " }"));
  }

  void name_by(const List<Index>& columns, std::string seen, const std::string& other_way = {}) {
    Labels& names = how_.names.emplace();
    for (const Index c : columns) names.push_back(key_of(c));
    found(std::move(seen),
          concat("names = ", names.count() == 1 ? toml_string(names[0]) : toml_list(names), other_way));
  }

  /// What else it takes to tell the rows apart: a judge, a period or a second name. Nothing if none does.
  std::optional<Index> second_key(const List<Index>& keys) const {
    const auto completes = [&](Index c) {
      List<Index> all = keys;
      all.push_back(c);
      return std::ranges::count(keys, c) == 0 && tell_apart(all);
    };
    if (const auto c = first_column([&](Index j) {
          return has_word(heading(j), judge_words) && words_of(heading(j)).count() < 3 &&
                 !has_word(heading(j), " score rating ") && completes(j);
        }))
      return c;
    if (const auto c = first_column([&](Index j) { return is_period(j) && completes(j); })) return c;
    return first_column([&](Index j) { return is_label(j) && completes(j); });
  }

  void name_with(Index names, Index second) {
    if (has_word(heading(names), judge_words) || (is_period(names) && is_label(second)))
      std::swap(names, second);
    if (has_word(heading(second), judge_words)) {
      guess_.judge = heading(second);
      name_by({names},
              concat("each judge in ", quote(heading(second)), " scores the alternatives in ",
                     quote(key_of(names))),
              "\njudge = " + toml_string(heading(second)));
    } else if (is_period(second) && how_.where.empty()) {
      std::string latest;
      for (Index row = 0; row < grid().rows(); ++row)
        latest = std::max(latest, std::string{grid().cell(row, second)});
      how_.where = {{heading(second), latest}};
      name_by(
          {names},
          concat("there is a row for each ", quote(heading(second)), ", and the draft takes only ", latest),
          concat("\nwhere = { ", toml_key(heading(second)), " = ", toml_string(latest), " }\n",
                 "# To rank all the rows, put this in place of those two lines:\n# names = ",
                 toml_list(Labels{key_of(names), heading(second)})));
    } else {
      name_by({names, second}, concat("it takes both ", quote(key_of(names)), " and ", quote(heading(second)),
                                      " to name a row"));
    }
  }

  bool find_long_format() {
    const auto is_figure = [&](Index c) {
      return is_numeric(c) && !is_period(c) && !is_serial(c) && !names_weights(heading(c)) &&
             !names_directions(heading(c)) && !has_word(heading(c), judge_words);
    };
    const auto repeats = [&](Index c) {
      return is_label(c) && !tell_apart({c}) && !has_word(heading(c), judge_words) && !is_period(c);
    };
    const auto first_figure = first_column(is_figure);
    if (!first_figure) return false;
    const bool has_one_figure = !first_column([&](Index c) { return c > *first_figure && is_figure(c); });
    auto values = first_column([&](Index c) {
      return is_figure(c) && words_of(heading(c)).count() < 3 &&
             has_word(heading(c), " value score rating wert valeur valor nilai ");
    });
    if (!values && has_one_figure) values = first_figure;
    auto criteria =
        first_column([&](Index c) { return repeats(c) && has_word(heading(c), criterion_words); });
    const auto names = first_column([&](Index c) {
      return repeats(c) && c != criteria && !names_directions(heading(c)) &&
             !has_word(heading(c), " unit units category group ");
    });
    if (!values || !names) return false;
    if (!criteria && has_one_figure && !first_column([&](Index c) { return is_label(c) && tell_apart({c}); }))
      criteria = first_column([&](Index c) { return c != names && repeats(c) && tell_apart({*names, c}); });
    if (!criteria) return false;
    if (tell_apart({*names, *criteria})) {
      name_by({*names}, concat("the alternatives' names are in ", quote(key_of(*names))));
    } else if (const auto second = second_key({*names, *criteria})) {
      name_with(*names, *second);
    } else if (const auto run = first_column([&](Index c) {
                 return c != values && tell_apart({*names, *criteria, c});
               })) {
      name_with(*names, *run);
    } else {
      return false;
    }
    how_.criteria_in = heading(*criteria);
    how_.values_in = heading(*values);
    found(concat("the table is in long format, with a row for each alternative and ", quote(how_.criteria_in),
                 "; columns that no key names are not read"),
          concat("criteria_in = ", toml_string(how_.criteria_in),
                 "\nvalues_in = ", toml_string(how_.values_in)));
    if (const auto c = first_column([&](Index j) { return names_weights(heading(j)) && is_numeric(j); }))
      found(concat(quote(how_.weights_in = heading(*c)), " holds the weights"),
            "weights_in = " + toml_string(heading(*c)));
    if (const auto c = first_column([&](Index j) {
          return names_directions(heading(j)) &&
                 all_rows([&](Index row) { return direction_in_cell(grid().cell(row, j)).has_value(); });
        }))
      found(concat(quote(how_.directions_in = heading(*c)), " holds the directions"),
            "directions_in = " + toml_string(heading(*c)));
    return true;
  }

  bool holds_codes(Index c) const {
    return has_word(heading(c), serial_words) ||
           all_rows([&](Index row) { return is_code(grid().cell(row, c)); });
  }

  void find_names() {
    const auto names_all = [&](Index c) { return is_label(c) && tell_apart({c}); };
    auto names = first_column(names_all);
    if (names && *names + 1 < grid().columns() && holds_codes(*names) && names_all(*names + 1) &&
        has_word(heading(*names + 1), alternative_words))
      ++*names;
    const auto label = first_column([&](Index c) {
      return is_label(c) && all_rows([&](Index row) { return !grid().cell(row, c).empty(); });
    });
    const auto second =
        label && label != names && !tell_apart({*label}) ? second_key({*label}) : std::nullopt;
    const bool is_panel = second && (is_period(*second) || has_word(heading(*second), judge_words) ||
                                     has_word(heading(*label), judge_words));
    if (second && (!names || (is_panel && !is_period(*label) && second != names && *names > *label))) {
      name_with(*label, *second);
      used_ = {*label, *second};
      return;
    }
    const bool first_names_rows = is_serial(0) || is_label(0) || heading(0).empty() ||
                                  (has_word(heading(0), alternative_words) && tell_apart({0}));
    if (!names && first_names_rows) names = 0;
    if (!names)
      return name_by({}, "no column names the alternatives, so they are called row1, row2 and so on");
    used_ = {*names};
    if (*names > 0 || how_.header_rows == 0)
      name_by({*names}, concat("the alternatives' names are in ", quote(key_of(*names))));
  }

  /// Whether a column is the sum, the mean or the weighted sum of those before it, on any scale.
  bool sums_the_others(Index column) const {
    constexpr double rounding = 0.01;
    std::optional<double> ratio;
    Index terms = 0;
    const bool fits = all_rows([&](Index row) {
      double sum = 0;
      terms = 0;
      for (Index c = 0; c < column; ++c) {
        const auto value = weight_in_cell(grid().cell(row, c));
        if (!value || std::ranges::count(used_, c) > 0 || is_serial(c)) continue;
        sum += *value * (table_.notes.contains(heading(c))
                             ? weight_in_cell(table_.notes.at(heading(c)).weight).value_or(1)
                             : 1);
        ++terms;
      }
      const double own = weight_in_cell(grid().cell(row, column)).value_or(0) / sum;
      if (!ratio) ratio = own;
      return std::abs(own / *ratio - 1) < rounding;
    });
    return fits && terms > 1;
  }

  /// As a risk priority number is of its three factors.
  bool multiplies_the_others(Index column) const {
    constexpr double rounding = 0.01;
    return grid().rows() > 2 && all_rows([&](Index row) {
             double product = 1;
             Index factors = 0;
             for (Index c = 0; c < column; ++c) {
               const auto value = number_in(grid().cell(row, c));
               if (!value || std::ranges::count(used_, c) > 0) continue;
               product *= *value;
               ++factors;
             }
             return factors > 2 &&
                    std::abs(number_in(grid().cell(row, column)).value_or(0) / product - 1) < rounding;
           });
  }

  /// Whether a column puts the rows in the order of the next one, or in the opposite order.
  bool orders_like_next(Index column) const {
    constexpr Index rows_beyond_chance = 5;
    List<std::pair<double, double>> pairs;
    for (Index row = 0; row < grid().rows(); ++row)
      pairs.emplace_back(number_in(grid().cell(row, column + 1)).value_or(0),
                         number_in(grid().cell(row, column)).value_or(0));
    std::ranges::sort(pairs);
    const auto own = &std::pair<double, double>::second;
    return pairs.count() >= rows_beyond_chance &&
           (std::ranges::is_sorted(pairs, {}, own) || std::ranges::is_sorted(pairs, std::greater{}, own));
  }

  /// The score that a rank comes from, or one of TOPSIS's distances, such as D+ and Si-.
  bool leads_to_result(Index c) const {
    const std::string name = lowercase(heading(c));
    const bool is_distance = name.size() > 1 && (name[0] == 'd' || name[0] == 's') &&
                             words_of(name)[0].size() <= 2 && name.find_first_of("+-*_") <= 2;
    return c + 1 < grid().columns() && std::ranges::count(guess_.ignore, key_of(c + 1)) > 0 &&
           is_numeric(c + 1) &&
           (is_distance || (has_word(heading(c + 1), " rank ranks ranking rang ") && orders_like_next(c)));
  }

  bool holds_sentences(Index c) const {
    constexpr Index words_of_a_level = 3;
    return all_rows([&](Index row) { return words_of(grid().cell(row, c)).count() > words_of_a_level; });
  }

  /// Codes beside the names, and results before or after the criteria.
  void find_other_columns() {
    bool is_after_criteria = true;
    for (Index c = grid().columns() - 1; c >= 0; --c) {
      if (std::ranges::count(used_, c) > 0 || split_heading(heading(c)).direction) continue;
      const bool numeric = is_numeric(c);
      const ColumnNotes notes =
          table_.notes.contains(heading(c)) ? table_.notes.at(heading(c)) : ColumnNotes{};
      const bool lacks_weight = !how_.weights_in.empty() && !weight_in_cell(notes.weight);
      const bool is_result =
          names_a_result(heading(c))
              ? is_after_criteria || c < 2
              : is_after_criteria && numeric &&
                    ((has_word(heading(c), " score average mean points ") && sums_the_others(c)) ||
                     multiplies_the_others(c) || leads_to_result(c));
      const bool is_other_label =
          numeric
              ? is_serial(c)
              : tell_apart({c}) && (holds_codes(c) || holds_sentences(c) ||
                                    has_word(heading(c), " name nome nom nama nombre description url link "));
      if (is_result || is_other_label || lacks_weight) {
        guess_.ignore.insert(guess_.ignore.begin(), key_of(c));
      } else if (numeric) {
        is_after_criteria = false;
      }
    }
  }

  const SplitFile& file_;
  LayoutGuess& guess_;
  io::Arrangement& how_;
  ArrangedGrid table_;
  List<Index> used_;  ///< For the names, the judges or the period.
};

/// Keeps the key `cells` only where the table would not be found without it.
inline void settle_cells(const SplitFile& file, LayoutGuess& guess) {
  io::Arrangement without = guess.arrangement;
  without.cells.clear();
  try {
    const io::CsvGrid found = arranged(file, without, guess.judge).grid;
    const io::CsvGrid meant = arranged(file, guess.arrangement, guess.judge).grid;
    if (found.header() == meant.header() && found.rows() == meant.rows())
      return guess.arrangement.cells.clear();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): then it is needed.
  }
  const std::string& cells = guess.arrangement.cells;
  const bool has_end = cells.find(':') != std::string::npos;
  guess.findings.insert(guess.findings.begin(),
                        {has_end ? concat("the table is ", cells, ", and what stands around it is not read")
                                 : "the table starts at " + cells,
                         "cells = " + toml_string(cells)});
}

}  // namespace rankwise::detail::layout_guess

namespace rankwise::detail {

RANKWISE_INLINE LayoutGuess guess_layout(const SplitFile& file, const io::Arrangement& given,
                                         std::optional<bool> criteria_in_rows) {
  using namespace layout_guess;
  LayoutGuess guess{given};
  if (file.rows->count() < 2 ||
      file.rows->count() * file.rows->width(file.rows->count() / 2) > limits::rearranged_cells / 2)
    return guess;
  RowGuesser{file, guess}.run(criteria_in_rows);
  ColumnGuesser{file, guess}.run();
  settle_cells(file, guess);
  return guess;
}

}  // namespace rankwise::detail
