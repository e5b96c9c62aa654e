#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/requirements.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statement_syntax.hpp"
#include "rankwise/detail/core/weight_expression.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::knock_outs {

/// As in "delivery <= 30".
struct Requirement {
  std::string column;
  syntax::Sign sign;
  bool is_negated = false;
  std::string bound;

  /// A mean of marks that misses the bound only by rounding is on it.
  bool is_met_by(double value, double limit) const {
    const bool is_on_it = std::abs(value - limit) <= tolerance::noise * std::abs(limit);
    if (sign.sense == Sense::equal) return is_on_it != is_negated;
    return is_on_it ? sign.sense == Sense::weak : (value < limit) == sign.is_reversed;
  }
};

inline Requirement read_requirement(std::string text) {
  bool is_negated = false;
  for (const std::string_view unequal : {"!=", "<>", "≠"}) {
    if (const std::size_t at = text.find(unequal); at != std::string::npos) {
      text.replace(at, unequal.size(), "=");
      is_negated = true;
    }
  }
  const syntax::Chain chain = syntax::split_chain(text);
  if (chain.signs.count() != 1) refuse("compare one column with one value, as in delivery <= 30");
  return {syntax::name_in(chain.sides[0]), chain.signs[0], is_negated, syntax::name_in(chain.sides[1])};
}

/// A number with a decimal point, or `missing_value`. As in a table, 30% counts as 30.
inline double number_in(std::string_view text) {
  text = trim_typed(text);
  if (text.ends_with('%')) text = trim_typed(text.substr(0, text.size() - 1));
  const double sign = take_any(text, minus_signs).empty() ? 1 : -1;
  if (text.empty() || syntax::length_of_number(text) != text.size()) return missing_value;
  return sign * syntax::value_of(std::string{text}).value_or(missing_value);
}

/// What one requirement makes of one row.
struct Finding {
  std::optional<bool> is_met;  ///< Nothing if the cell leaves it open.
  std::string cell;            ///< Empty for a gap.
};

inline double numeric_bound(const Requirement& rule) {
  const double bound = number_in(rule.bound);
  if (std::isnan(bound)) {
    refuse(quote(rule.bound), " is not a number, and ", quote(rule.column),
           " has no levels; write decimals with a point, and compare text with = or !=");
  }
  return bound;
}

inline Finding finding_on(const Requirement& rule, double bound, const UncertainValue& cell) {
  if (cell.family() == UncertainValue::Family::gap) return {};
  const auto [low, high] = cell.support();
  const bool is_met = rule.is_met_by(low, bound);
  const bool is_open = is_met != rule.is_met_by(high, bound) ||
                       (rule.sign.sense == Sense::equal && low < bound && bound < high);
  return {is_open ? std::nullopt : std::optional{is_met}, cell.text()};
}

inline List<Finding> findings_on(const Requirement& rule, const Criterion& criterion, Index j,
                                 const Matrix& values, const UncertainCells& uncertain) {
  const Labels& levels = criterion.scale.levels;
  const double bound = levels.empty()
                           ? numeric_bound(rule)
                           : static_cast<double>(syntax::index_of_name(Names{"level", levels}, rule.bound));
  List<Finding> found(values.rows());
  for (Index a = 0; a < values.rows(); ++a) {
    const double value = values(a, j);
    if (const auto cell = uncertain.find({a, j}); cell != uncertain.end()) {
      found[a] = finding_on(rule, bound, cell->second);
    } else if (!std::isnan(value)) {
      const bool is_level = !levels.empty() && !criterion.fault_of(value);
      found[a] = {rule.is_met_by(value, bound), is_level ? levels[static_cast<Index>(value)] : concat(value)};
    }
  }
  return found;
}

inline List<Finding> findings_on(const Requirement& rule, const Fact& fact, Index rows) {
  if (fact.cells.count() != rows || (!fact.numbers.empty() && fact.numbers.count() != rows))
    refuse("the column ", quote(fact.name), " must have a cell for each of the ", rows, " rows");
  const bool is_equality = rule.sign.sense == Sense::equal;
  const double bound = is_equality ? number_in(rule.bound) : numeric_bound(rule);
  const std::string wanted = lowercase(single_spaced(rule.bound));
  List<Finding> found(rows);
  for (Index a = 0; a < rows; ++a) {
    found[a].cell = single_spaced(fact.cells[a]);
    const double value = fact.numbers.empty() ? number_in(found[a].cell) : fact.numbers[a];
    if (!std::isnan(value) && !std::isnan(bound)) {
      found[a].is_met = rule.is_met_by(value, bound);
    } else if (is_equality && (!found[a].cell.empty() || wanted.empty() || rule.is_negated)) {
      found[a].is_met = (lowercase(found[a].cell) == wanted) != rule.is_negated;
    }
  }
  return found;
}

template <class Step>
auto for_requirement(const std::string& text, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    refuse("requirement ", quote(text), ": ", error.what());
  }
}

}  // namespace rankwise::detail::knock_outs

namespace rankwise {

RANKWISE_INLINE Labels required_columns(const Labels& requirements) {
  using namespace detail::knock_outs;
  Labels columns;
  for (const std::string& text : requirements)
    columns.push_back(for_requirement(text, [&] { return read_requirement(text).column; }));
  return columns;
}

RANKWISE_INLINE List<Exclusion> knock_out(const Labels& requirements, const List<Criterion>& criteria,
                                          const Labels& alternatives, const Matrix& values,
                                          const UncertainCells& uncertain, const List<Fact>& facts,
                                          bool gaps_fail) {
  using namespace detail::knock_outs;
  if (requirements.empty()) return {};
  if (values.rows() != alternatives.count() || values.cols() != criteria.count())
    detail::refuse("the values need a row for each alternative, and a column for each criterion");
  Labels headings;
  for (const Criterion& criterion : criteria) headings.push_back(criterion.name);
  for (const Fact& fact : facts) headings.push_back(fact.name);
  const Names columns{"column", std::move(headings)};

  List<Labels> reasons(alternatives.count());
  Labels open(alternatives.count());
  Labels tally;
  for (const std::string& text : requirements) {
    Index j = 0;
    const List<Finding> found = for_requirement(text, [&] {
      const Requirement rule = read_requirement(text);
      j = detail::syntax::index_of_name(columns, rule.column);
      return j < criteria.count() ? findings_on(rule, criteria[j], j, values, uncertain)
                                  : findings_on(rule, facts[j - criteria.count()], alternatives.count());
    });
    Index failures = 0;
    for (Index a = 0; a < found.count(); ++a) {
      const auto& [is_met, cell] = found[a];
      if (is_met.value_or(false)) continue;
      const std::string state = detail::concat(columns[j], " is ", cell.empty() ? "missing" : cell);
      if (is_met || (gaps_fail && cell.empty())) {
        reasons[a].push_back(detail::concat(state, ", which fails ", detail::quote(text)));
        ++failures;
      } else {
        open[a] = detail::concat("requirement ", detail::quote(text), " cannot be decided for ",
                                 detail::quote(alternatives[a]), ", whose ", state, "; settle that cell",
                                 cell.empty() ? ", or leave such rows out with missing = \"exclude\"" : "");
      }
    }
    tally.push_back(detail::concat(failures, " fail ", detail::quote(text)));
  }

  List<Exclusion> excluded;
  for (Index a = 0; a < alternatives.count(); ++a) {
    if (!reasons[a].empty()) {
      excluded.push_back({alternatives[a], detail::join(reasons[a], "; ")});
    } else if (!open[a].empty()) {
      detail::refuse(open[a]);
    }
  }
  if (excluded.count() == alternatives.count()) {
    detail::refuse("the requirements leave nobody: of ", alternatives.count(), " alternatives, ",
                   detail::join(tally, ", and "));
  }
  return excluded;
}

RANKWISE_INLINE Table requiring(const Table& table, const Labels& requirements, const List<Fact>& facts) {
  Table::Cells given = table.cells_as_given();
  TableOptions options = table.options();
  const Labels& names = table.alternatives().labels();
  for (Exclusion& row : knock_out(requirements, given.criteria, names, given.values, given.uncertain, facts))
    options.excluded.push_back(std::move(row));
  return {std::move(given.criteria), names, std::move(given.values), std::move(given.uncertain),
          std::move(options)};
}

}  // namespace rankwise
