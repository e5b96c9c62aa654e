#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/column_notes.hpp"
#include "rankwise/detail/io/read/special_rows.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"

namespace rankwise::detail::row_words {

inline constexpr std::string_view weights =
    " weight weights weighting weightings weightage importance gewicht gewichte gewichtung poids pondération "
    "peso pesos pesi ponderación bobot waga wagi váha váhy weging vikt ağırlık ağırlıklar вес веса 权重 ";
inline constexpr std::string_view directions =
    " type types direction directions impact impacts objective objectives goal sense orientation polarity "
    "optimization min max minmax cost benefit tipo typ richtung jenis atribut sens тип yön yönü ";
inline constexpr std::string_view fillers =
    " criteria criterion criterions of the in for attribute attributes relative normalized normalised factor "
    "value values or is kriteria kriter grand overall column row w ";
inline constexpr std::string_view thresholds = " threshold thresholds seuil seuils indifference veto ";
inline constexpr std::string_view sums =
    " total totals sum sums gesamt summe somme average averages avg mean means moyenne mittelwert jumlah ";
inline constexpr std::string_view extremes =
    " min max minimum maximum best worst ideal anti nadir maks идеал лучший худший ";
/// These count only beside a row that is special for better reasons.
inline constexpr std::string_view neighbours =
    " q p v s w wj preference preferences function functions sigma gaussian unit units scale range median sd "
    "std "
    "stdev deviation standard variance count rank score target lower upper bound bounds ";

/// Whether any label that makes a row special could have this word.
inline bool is_telling(std::string_view word) {
  static const std::set<std::string_view> all = [] {
    std::set<std::string_view> words{"pct", "percent"};
    for (std::string_view list : {weights, directions, fillers, thresholds, sums, extremes, neighbours}) {
      while (take(list, " ") && !list.empty()) {
        words.insert(list.substr(0, list.find(' ')));
        list.remove_prefix(list.find(' '));
      }
    }
    return words;
  }();
  return all.contains(word);
}

/// Whether a label has a word of `list`, and no other words but those of `others` and fillers.
inline bool is_made_of(std::string_view label, std::string_view list, std::string_view others = {}) {
  constexpr std::size_t longest_label = 60;
  if (label.size() > longest_label) return false;
  const Labels words = words_of(label);
  const auto is_listed = [&](const std::string& word) { return is_among(word, list); };
  const auto is_allowed = [&](const std::string& word) {
    return is_listed(word) || is_among(word, fillers) || is_among(word, others);
  };
  return std::ranges::any_of(words, is_listed) && std::ranges::all_of(words, is_allowed);
}

}  // namespace rankwise::detail::row_words

namespace rankwise::detail {

class SpecialRowFinder {
 public:
  SpecialRowFinder(const io::CsvGrid& grid, const List<Index>& columns, const Labels& real)
      : grid_{grid}, columns_{columns} {
    for (const std::string& name : real) real_.push_back(folded(single_spaced(name)));
  }

  List<SpecialRow> run() {
    if (columns_.empty() || grid_.rows() < 2) return {};
    for (Index row = 0; row < grid_.rows(); ++row) {
      if (is_candidate(row)) candidates_.push_back(row);
    }
    for (const Index row : candidates_) {
      if (is_plainly_data(row)) continue;
      if (const auto kind = kind_by_itself(row)) kinds_.emplace(row, *kind);
    }
    // A block of such rows may grow either way.
    for (const Index row : candidates_) judge_among_others(row);
    for (Index k = candidates_.count() - 1; k >= 0; --k) judge_among_others(candidates_[k]);
    List<SpecialRow> found;
    for (const auto& [row, kind] : kinds_) {
      const bool is_borne_out =
          kind == SpecialRow::perhaps_weights && names_weights(label(row)) && has_figures_of_weights(row);
      found.push_back({row, is_borne_out ? SpecialRow::weights : kind, label(row)});
    }
    return found;
  }

 private:
  static constexpr Index edge_rows = 12;
  /// In a longer table, only the edges and the rows that start with "weight" are looked at.
  static constexpr Index fully_searched_rows = 1'000;

  struct Figures {
    double sum = 0;
    double low = infinity;
    double high = -infinity;
    double count = 0;
    double squares = 0;
  };

  /// The first of words or, if there is none, the first that is not empty.
  std::string_view first_cell(Index row) const {
    for (Index column = 0; column < grid_.columns(); ++column) {
      const std::string_view cell = grid_.cell(row, column);
      if (!cell.empty() && !io::number_readings(cell).is_number()) return cell;
    }
    Index column = 0;
    while (column + 1 < grid_.columns() && grid_.cell(row, column).empty()) ++column;
    return grid_.cell(row, column);
  }

  std::string label(Index row) const { return single_spaced(first_cell(row)); }

  bool is_candidate(Index row) const {
    const bool is_seen = grid_.rows() <= fully_searched_rows || row < edge_rows ||
                         row >= grid_.rows() - edge_rows || grid_.cell(row, 0).find("eight") == 1;
    return is_seen && (real_.empty() || std::ranges::count(real_, folded(label(row))) == 0);
  }

  static bool starts_with_unit(std::string_view cell) {
    return !take_any(cell, number_format::units).empty();
  }

  /// A quick test that most rows pass: figures, after a name that starts with a word of no meaning here.
  bool is_plainly_data(Index row) const {
    const std::string_view name = grid_.cell(row, 0);
    const auto end = std::ranges::find_if_not(name, is_letter);
    const bool starts_with_word =
        end != name.begin() && (end == name.end() || is_visible_ascii(*end) || *end == ' ');
    return starts_with_word && columns_[0] > 0 && number(row, columns_[0]) &&
           !row_words::is_telling(lowercase({name.begin(), end})) && !starts_with_unit(name);
  }

  std::optional<double> number(Index row, Index column) const {
    const std::string_view cell = grid_.cell(row, column);
    const io::NumberReadings read = io::number_readings(cell);
    const bool has_comma = cell.find(',') != std::string_view::npos && grid_.layout().separator != ',';
    return read.with_point && !(has_comma && read.with_comma) ? read.with_point : read.with_comma;
  }

  List<double> numbers(Index row) const {
    List<double> all;
    for (const Index column : columns_) {
      if (const auto value = number(row, column)) all.push_back(*value);
    }
    return all;
  }

  /// The cells under the columns of numbers that are not empty, less a label that stands there.
  Labels body(Index row) const {
    Labels cells;
    for (const Index column : columns_) {
      const std::string_view cell = grid_.cell(row, column);
      const bool is_label = column == 0 && !number(row, column);
      if (!cell.empty() && !is_label) cells.emplace_back(cell);
    }
    return cells;
  }

  /// Of the rows that are not special, not named like a summary, and not `row`.
  Figures others(Index row, Index column) const {
    Figures figures;
    for (Index other = 0; other < grid_.rows(); ++other) {
      const auto value = number(other, column);
      if (!value || other == row || kinds_.contains(other) || std::ranges::count(summaries_, other) > 0)
        continue;
      figures = {figures.sum + *value, std::min(figures.low, *value), std::max(figures.high, *value),
                 figures.count + 1, figures.squares + *value * *value};
    }
    return figures;
  }

  Index cells_out_of_range(Index row) const {
    return std::ranges::count_if(columns_, [&](Index column) {
      const auto value = number(row, column);
      const Figures rest = others(row, column);
      return value && (*value < rest.low || *value > rest.high);
    });
  }

  std::optional<SpecialRow::Kind> kind_by_itself(Index row) {
    using namespace row_words;
    const std::string name = label(row);
    const Labels cells = body(row);
    const auto all_cells = [&](const auto& test) {
      return !cells.empty() && std::ranges::all_of(cells, test);
    };
    const bool has_values = std::ranges::any_of(
        cells, [](const std::string& cell) { return is_value(cell) || cell.starts_with('#'); });
    const bool has_only_gaps = all_cells(table_cells::is_gap);
    // Without a plus, "-" and "min" are more likely units.
    const bool has_lone_dashes =
        has_only_gaps || (std::ranges::count(cells, "-") > 0 && std::ranges::count(cells, "+") == 0);
    if (all_cells(is_direction) && (names_directions(name) || (!has_values && !has_lone_dashes)))
      return SpecialRow::directions;
    if (names_directions(name) &&
        all_cells([](const std::string& cell) { return is_among(cell, " 0 1 2 -1 "); }))
      return SpecialRow::directions;
    if (names_weights(name) &&
        all_cells([](const std::string& cell) { return weight_in_cell(cell).has_value(); }))
      return SpecialRow::perhaps_weights;
    if (names_weights(name) && has_values) return SpecialRow::parameters;
    if (is_made_of(name, thresholds, neighbours) && (words_of(name).count() > 1 || folded(name) != "veto"))
      return SpecialRow::parameters;
    // Dashes under no name are the units of columns that have none.
    if (has_only_gaps && (grid_.cell(row, 0).empty() || is_made_of(name, " unit units ")))
      return SpecialRow::note;
    const bool is_lone = grid_.columns() > 2 && table_cells::filled_cells(grid_, row) == 1;
    if (is_lone || (!has_values && !has_only_gaps && !cells.empty() && columns_.count() > 1))
      return SpecialRow::note;
    if (is_made_of(name, sums, extremes) || is_made_of(name, extremes)) summaries_.push_back(row);
    return std::nullopt;
  }

  void judge_among_others(Index row) {
    if (kinds_.contains(row) || (row >= edge_rows && row < grid_.rows() - edge_rows)) return;
    if (is_summary(row) || holds_norms(row)) {
      kinds_.emplace(row, SpecialRow::summary);
    } else if (is_unnamed_weights(row)) {
      kinds_.emplace(row, SpecialRow::weights);
    } else if (is_unnamed_directions(row)) {
      kinds_.emplace(row, SpecialRow::directions);
    } else if (is_neighbour(row)) {
      kinds_.emplace(row, SpecialRow::parameters);
    } else if (could_be_weights(row)) {
      kinds_.emplace(row, SpecialRow::perhaps_weights);
    }
  }

  bool is_summary(Index row) const {
    constexpr double rounding = 0.005;  // A sheet may show its sums to three digits.
    if (std::ranges::count(summaries_, row) == 0) return false;
    const bool is_sum = row_words::is_made_of(label(row), row_words::sums);
    const Index matches = std::ranges::count_if(columns_, [&](Index column) {
      const auto value = number(row, column);
      const Figures rest = others(row, column);
      const auto is = [&](double figure) { return std::abs(*value - figure) <= rounding * std::abs(figure); };
      if (!value || rest.count < 2) return false;
      return is_sum ? rest.low < rest.high && (is(rest.sum) || is(rest.sum / rest.count))
                    : is(rest.low) || is(rest.high);
    });
    return is_sum ? matches > 0 : matches > 1 && matches == numbers(row).count() && is_at_edge(row);
  }

  /// TOPSIS divides each column by the root of its sum of squares. No alternative matches that, whatever its
  /// name.
  bool holds_norms(Index row) const {
    constexpr double rounding = 0.002;
    const auto is_norm = [&](Index column) {
      const auto value = number(row, column);
      if (!value) return false;
      const Figures rest = others(row, column);
      return rest.count > 2 && *value > rest.high &&
             std::abs(std::sqrt(rest.squares) / *value - 1) < rounding;
    };
    return columns_.count() > 2 && is_at_edge(row) && std::ranges::all_of(columns_, is_norm);
  }

  /// Whether only special rows lie between it and the top or the bottom.
  bool is_at_edge(Index row) const {
    const auto is_clear = [&](Index step) {
      Index other = row + step;
      while (kinds_.contains(other) || std::ranges::count(summaries_, other) > 0) other += step;
      return other < 0 || other >= grid_.rows();
    };
    return is_clear(-1) || is_clear(1);
  }

  bool has_figures_of_weights(Index row) const {
    constexpr double highest_mark = 10;
    List<double> values;
    for (const std::string& cell : body(row)) values.push_back(weight_in_cell(cell).value_or(0));
    return adds_up_as_weights(values) || 2 * cells_out_of_range(row) > values.count() ||
           (is_at_edge(row) && std::ranges::max(values) <= highest_mark);
  }

  /// Under any name: figures that add up to 1, where the other rows' do not, and are unlike theirs.
  bool is_unnamed_weights(Index row) const {
    const List<double> values = numbers(row);
    if (values.count() < 2 || !adds_up_as_weights(values)) return false;
    const Labels words = words_of(label(row));
    const bool is_hinted = words.empty() ? grid_.cell(row, 0).empty()
                                         : words[0] == "w" || words[0] == "wj" ||
                                               std::ranges::any_of(words, [](const std::string& word) {
                                                 return is_among(word, row_words::weights);
                                               });
    const auto adds_up_too = [&](Index other) {
      return other != row && !kinds_.contains(other) && adds_up_as_weights(numbers(other));
    };
    if (!is_at_edge(row) && !kinds_.contains(row - 1) && (!is_hinted || cells_out_of_range(row) == 0))
      return false;
    if (is_hinted) return std::ranges::count_if(candidates_, adds_up_too) <= grid_.rows() / 10;
    const bool are_fractions = std::ranges::max(values) < 1 && std::ranges::min(values) > 0;
    return are_fractions && values.count() > 2 && grid_.rows() > 3 &&
           std::ranges::none_of(candidates_, adds_up_too) &&
           (kinds_.contains(row - 1) || cells_out_of_range(row) == values.count()) &&
           std::ranges::any_of(columns_, [&](Index column) { return others(row, column).low > 1; });
  }

  /// Between the directions and the edge of the table, or fractions under columns of larger figures.
  bool could_be_weights(Index row) const {
    const List<double> values = numbers(row);
    const auto has_weights = [](const auto& found) {
      return found.second == SpecialRow::weights || found.second == SpecialRow::perhaps_weights;
    };
    if (values.count() < 2 || std::ranges::min(values) <= 0 || std::ranges::any_of(kinds_, has_weights))
      return false;
    const auto holds_directions = [&](Index other) {
      return kinds_.contains(other) && kinds_.at(other) == SpecialRow::directions;
    };
    const Index last = grid_.rows() - 1;
    if (last > 2 && ((row == 0 && holds_directions(1)) || (row == last && holds_directions(last - 1))))
      return true;
    const auto is_larger = [&](Index column) {
      const Figures rest = others(row, column);
      return rest.count > 2 && rest.low > 1;
    };
    return values.count() > 2 && std::ranges::max(values) < 1 && is_at_edge(row) &&
           std::ranges::all_of(columns_, is_larger);
  }

  bool is_unnamed_directions(Index row) const {
    const Labels cells = body(row);
    if (cells.count() < 2 || !std::ranges::all_of(cells, is_direction) || !is_at_edge(row)) return false;
    const List<double> values = numbers(row);
    if (values.count() < 2) return false;
    const bool has_both = std::ranges::min(values) < std::ranges::max(values);
    return has_both ? cells_out_of_range(row) == values.count()
                    : grid_.cell(row, 0).empty() && (kinds_.contains(row - 1) || kinds_.contains(row + 1));
  }

  bool is_neighbour(Index row) const {
    using namespace row_words;
    const auto is_block = [&](Index other) {
      return kinds_.contains(other) && kinds_.at(other) != SpecialRow::note;
    };
    if (!is_block(row - 1) && !is_block(row + 1)) return false;
    const std::string name = label(row);
    const bool is_symbol = name.size() == 1 && name[0] >= 'a' && name[0] <= 'z';
    if (is_symbol && is_beyond_the_block(row)) return true;
    if (std::ranges::any_of(name, is_digit) ||
        !is_made_of(name, concat(neighbours, thresholds, sums, extremes)))
      return false;
    if (name.size() > 1)
      return is_made_of(name, neighbours, thresholds) || is_beyond_the_block(row) ||
             cells_out_of_range(row) > 1;
    // P and Q are thresholds, unless the alternatives are named by letters.
    const auto is_lettered = [&](Index other) {
      return label(other).size() == 1 && !is_made_of(label(other), neighbours);
    };
    const auto is_named = [&](Index other) { return !kinds_.contains(other) && label(other).size() > 1; };
    return is_beyond_the_block(row) ||
           (std::ranges::any_of(candidates_, is_named) && std::ranges::none_of(candidates_, is_lettered));
  }

  /// Whether special rows stand between it and most of the table.
  bool is_beyond_the_block(Index row) const {
    const auto is_ordinary = [&](Index other) {
      return !kinds_.contains(other) &&
             !row_words::is_made_of(label(other),
                                    concat(row_words::neighbours, row_words::extremes, row_words::sums));
    };
    const auto first = std::ranges::find_if(candidates_, is_ordinary);
    return first != candidates_.end() && kinds_.contains(row > *first ? row - 1 : row + 1);
  }

  const io::CsvGrid& grid_;
  const List<Index>& columns_;
  Labels real_;
  List<Index> candidates_;
  List<Index> summaries_;  ///< By their names.
  std::map<Index, SpecialRow::Kind> kinds_;
};

RANKWISE_INLINE List<SpecialRow> special_rows(const io::CsvGrid& grid, const List<Index>& columns,
                                              const Labels& real_alternatives) {
  return SpecialRowFinder{grid, columns, real_alternatives}.run();
}

RANKWISE_INLINE bool is_value(std::string_view cell) {
  if (io::number_readings(cell).is_number()) return true;
  if (!uncertain_cell::is_uncertain(cell) || std::ranges::none_of(cell, is_digit)) return false;
  const Labels words = words_of(cell);
  return !is_letter(cell.front()) || std::ranges::count(UncertainValue::family_names(), words[0]) > 0;
}

RANKWISE_INLINE Labels words_of(std::string_view label) {
  Labels words{""};
  for (const char c : folded(label)) {
    if (is_letter(c) || static_cast<unsigned char>(c) >= 0x80) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

RANKWISE_INLINE bool names_weights(std::string_view label) {
  return row_words::is_made_of(label, row_words::weights, " pct percent ");
}

RANKWISE_INLINE bool names_directions(std::string_view label) {
  const bool is_one_direction = is_among(folded(label), " min max cost benefit ");
  return !is_one_direction && row_words::is_made_of(label, row_words::directions);
}

RANKWISE_INLINE bool adds_up_as_weights(const List<double>& numbers) {
  constexpr double rounding = 0.011;
  const double sum = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  return numbers.count() > 1 && std::ranges::min(numbers) >= 0 &&
         (std::abs(sum - 1) < rounding || std::abs(sum / 100 - 1) < rounding);
}

}  // namespace rankwise::detail
