#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/scoring_rule.hpp"

namespace rankwise::detail {

inline void keep_rows(const List<bool>& is_kept, Labels& names, Matrix& values, UncertainCells& uncertain) {
  List<Index> new_row(is_kept.count());
  Labels kept;
  for (Index a = 0; a < is_kept.count(); ++a) {
    new_row[a] = kept.count();
    if (is_kept[a]) kept.push_back(std::move(names[a]));
  }
  Matrix cells(kept.count(), values.cols());
  for (Index j = 0; j < values.cols(); ++j) {
    for (Index a = 0; a < is_kept.count(); ++a) {
      if (is_kept[a]) cells(new_row[a], j) = values(a, j);
    }
  }
  UncertainCells moved;
  for (auto& [place, cell] : uncertain) {
    if (is_kept[place.first]) moved.emplace(std::pair{new_row[place.first], place.second}, std::move(cell));
  }
  names = std::move(kept);
  values = std::move(cells);
  uncertain = std::move(moved);
}

inline void require_cell(const Matrix& values, Index a, Index j) {
  if (a < 0 || a >= values.rows() || j < 0 || j >= values.cols())
    refuse("the table has no cell (", a, ", ", j, ")");
}

inline Labels criteria_with_gaps(const List<Criterion>& criteria, const Matrix& values, Index a) {
  Labels names;
  for (Index j = 0; j < values.cols(); ++j) {
    if (std::isnan(values(a, j))) names.push_back(criteria[j].name);
  }
  return names;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Table::Table(List<Criterion> criteria, const List<Alternative>& rows, TableOptions options)
    : criteria_{std::move(criteria)}, options_{std::move(options)} {
  Labels names;
  values_.resize(rows.count(), criteria_.count());
  for (Index a = 0; a < rows.count(); ++a) {
    if (rows[a].values.count() != criteria_.count()) {
      detail::refuse("alternative ", detail::quote(rows[a].name), " has ", rows[a].values.count(),
                     " values for ", criteria_.count(), " criteria");
    }
    names.push_back(rows[a].name);
    for (Index j = 0; j < criteria_.count(); ++j) values_(a, j) = rows[a].values[j];
  }
  validate(std::move(names));
}

RANKWISE_INLINE Table::Table(List<Criterion> criteria, Labels alternatives, Matrix values,
                             UncertainCells uncertain, TableOptions options)
    : criteria_{std::move(criteria)},
      values_{std::move(values)},
      uncertain_{std::move(uncertain)},
      options_{std::move(options)} {
  validate(std::move(alternatives));
}

RANKWISE_INLINE const UncertainValue* Table::uncertain(Index alternative, Index criterion) const {
  const auto found = uncertain_.find({alternative, criterion});
  return found == uncertain_.end() ? nullptr : &found->second;
}

RANKWISE_INLINE bool Table::has_distributions() const {
  return std::ranges::any_of(uncertain_, [](const auto& cell) { return cell.second.is_redrawn(); });
}

RANKWISE_INLINE Interval Table::range(Index criterion) const {
  const auto declared = criteria_[criterion].declared_range();
  return declared ? *declared : observed_range(criterion);
}

RANKWISE_INLINE Interval Table::observed_range(Index criterion) const {
  Interval seen{infinity, -infinity};
  for (Index a = 0; a < rows(); ++a) {
    if (std::isnan(values_(a, criterion))) continue;  // A gap, while the table is being built.
    const Interval span = observed_span(a, criterion);
    seen = {std::min(seen.low, span.low), std::max(seen.high, span.high)};
  }
  return seen;
}

RANKWISE_INLINE Interval Table::observed_span(Index alternative, Index criterion) const {
  const double value = values_(alternative, criterion);
  const UncertainValue* cell = uncertain(alternative, criterion);
  const Interval span = cell != nullptr ? cell->span() : Interval{value, value};
  return {std::min(span.low, value), std::max(span.high, value)};
}

RANKWISE_INLINE Labels Table::uninformative_criteria() const {
  Labels constant;
  for (Index j = 0; j < columns(); ++j) {
    if (const Interval seen = observed_range(j); seen.low == seen.high) constant.push_back(criteria_[j].name);
  }
  return constant;
}

RANKWISE_INLINE void Table::require_directions(std::string_view method) const {
  for (const Criterion& criterion : criteria_) {
    if (criterion.is_monotone()) continue;
    detail::refuse("criterion ", detail::quote(criterion.name), " is best between its ends, but ", method,
                   " needs a direction; give it a column of distances from the best value, to minimise");
  }
}

RANKWISE_INLINE Table::Cells Table::cells_as_given() const {
  Cells given{criteria_, values_, uncertain_};
  for (const auto& [a, j] : gaps_) {
    given.values(a, j) = missing_value;
    given.uncertain.erase({a, j});
  }
  for (const auto& [j, criterion, numbers] : numbered_levels_) {
    given.criteria[j] = criterion;
    for (Index a = 0; a < rows(); ++a) {
      double& value = given.values(a, j);
      if (!std::isnan(value)) value = numbers[static_cast<Index>(value)];
    }
  }
  return given;
}

RANKWISE_INLINE Table Table::without(const List<Index>& withdrawn) const {
  List<bool> is_kept(rows(), true);
  for (const Index a : withdrawn) {
    if (a < 0 || a >= rows()) detail::refuse("the table has no row ", a);
    is_kept[a] = false;
  }
  Cells given = cells_as_given();
  Labels names = alternatives_.labels();
  // A column may be left with nothing but gaps, which then stay what they were.
  for (const auto& [a, j] : gaps_) {
    bool any_left = false;
    for (Index b = 0; b < rows() && !any_left; ++b) any_left = is_kept[b] && !std::isnan(given.values(b, j));
    if (any_left) continue;
    given.criteria[j] = criteria_[j];
    if (const UncertainValue* cell = uncertain(a, j)) {
      given.uncertain.emplace(std::pair{a, j}, *cell);
    } else {
      given.values(a, j) = values_(a, j);
    }
  }
  detail::keep_rows(is_kept, names, given.values, given.uncertain);
  return {std::move(given.criteria), std::move(names), std::move(given.values), std::move(given.uncertain),
          options_};
}

RANKWISE_INLINE Table Table::with_cell(Index alternative, Index criterion, double value) const {
  detail::require_cell(values_, alternative, criterion);
  Cells given = cells_as_given();
  for (const NumberedLevels& levels : numbered_levels_) {
    if (levels.column != criterion) continue;
    if (const auto fault = criteria_[criterion].fault_of(value)) refuse_cell(alternative, criterion, *fault);
    value = levels.numbers[static_cast<Index>(value)];
  }
  given.values(alternative, criterion) = value;
  given.uncertain.erase({alternative, criterion});
  return {std::move(given.criteria), alternatives_.labels(), std::move(given.values),
          std::move(given.uncertain), options_};
}

RANKWISE_INLINE Table Table::with_cells(const UncertainCells& cells) const {
  Cells given = cells_as_given();
  for (const auto& [place, cell] : cells) given.uncertain.insert_or_assign(place, cell);
  return {std::move(given.criteria), alternatives_.labels(), std::move(given.values),
          std::move(given.uncertain), options_};
}

RANKWISE_INLINE Table Table::with_criteria(List<Criterion> criteria) const {
  Cells given = cells_as_given();
  for (const NumberedLevels& levels : numbered_levels_) {
    const Index j = levels.column;
    if (j < criteria.count() && criteria[j].scale.levels == criteria_[j].scale.levels) {
      // Its levels still come from the rows.
      criteria[j].direction = levels.criterion.direction;
      criteria[j].scale.levels.clear();
      criteria[j].scale.observed = levels.criterion.scale.observed;
      continue;
    }
    for (Index a = 0; a < rows(); ++a) {
      if (!std::isnan(given.values(a, j))) given.values(a, j) = values_(a, j);
    }
  }
  return {std::move(criteria), alternatives_.labels(), std::move(given.values), std::move(given.uncertain),
          options_};
}

RANKWISE_INLINE Table Table::with_options(TableOptions options) const {
  Cells given = cells_as_given();
  return {std::move(given.criteria), alternatives_.labels(), std::move(given.values),
          std::move(given.uncertain), std::move(options)};
}

RANKWISE_INLINE void Table::validate(Labels alternatives) {
  if (criteria_.empty()) detail::refuse("the table has no criteria");
  if (alternatives.empty()) detail::refuse("the table has no alternatives");
  if (rows() != alternatives.count() || columns() != criteria_.count()) {
    detail::refuse("the values are ", rows(), " by ", columns(), ", but there are ", alternatives.count(),
                   " alternatives and ", criteria_.count(), " criteria");
  }
  limits::require(rows(), limits::alternatives, "alternatives");
  limits::require(columns(), limits::criteria, "criteria");
  alternatives_ = Names{"alternative", std::move(alternatives)};
  Labels names;
  for (const Criterion& criterion : criteria_) names.push_back(criterion.name);
  criterion_names_ = Names{"criterion", std::move(names)};
  tree_ = CriteriaTree{criteria_, options_.groups, options_.weight_tolerance};
  for (const auto& [place, cell] : uncertain_) {
    detail::require_cell(values_, place.first, place.second);
    values_(place.first, place.second) = cell.mean();
  }
  leave_out_rows();
  find_gaps();
  for (const auto& [place, cell] : uncertain_) check_uncertain(place.first, place.second, cell);
  for (Index j = 0; j < columns(); ++j) {
    validate_column(j);
    const ScaleOptions& scale = criteria_[j].scale;
    range_sources_.push_back(criteria_[j].declared_range()   ? RangeSource::declared
                             : scale.observed || scale.ratio ? RangeSource::observed
                                                             : RangeSource::absent);
    if (scale.ordinal && scale.levels.empty()) turn_into_levels(j);
    if (!gaps_.empty()) fill_gaps(j);
  }
}

RANKWISE_INLINE void Table::leave_out_rows() {
  if (options_.excluded.empty() && options_.missing != Missing::exclude) return;
  List<bool> is_kept(rows(), true);
  for (const Exclusion& row : options_.excluded) {
    const std::optional<Index> a = alternatives_.find(row.alternative);
    if (a && alternatives_[*a] == row.alternative) is_kept[*a] = false;
  }
  for (Index a = 0; a < rows(); ++a) {
    if (!is_kept[a] || options_.missing != Missing::exclude) continue;
    const Labels lacking = detail::criteria_with_gaps(criteria_, values_, a);
    if (lacking.empty()) continue;
    options_.excluded.push_back({alternatives_[a], "it has no value for " + detail::join(lacking, ", ")});
    is_kept[a] = false;
  }
  Labels names = alternatives_.labels();
  detail::keep_rows(is_kept, names, values_, uncertain_);
  if (names.empty()) {
    detail::refuse("nobody is left: every alternative is excluded",
                   options_.missing == Missing::exclude ? " or has a gap; try missing = \"unknown\"" : "");
  }
  alternatives_ = Names{"alternative", std::move(names)};
}

RANKWISE_INLINE void Table::find_gaps() {
  for (Index j = 0; j < columns(); ++j) {
    for (Index a = 0; a < rows(); ++a) {
      if (std::isnan(values_(a, j))) gaps_.emplace_back(a, j);
    }
  }
  std::ranges::sort(gaps_);
  if (gaps_.empty() || options_.missing) return;
  std::string list;
  for (Index a = 0; a < rows(); ++a) {
    if (const Labels lacking = detail::criteria_with_gaps(criteria_, values_, a); !lacking.empty())
      list += detail::concat("  ", detail::quote(alternatives_[a]), ": ", detail::join(lacking, ", "), '\n');
  }
  detail::refuse("the table has ", gaps_.count(), gaps_.count() == 1 ? " gap:\n" : " gaps:\n", list,
                 detail::ways_past_gaps);
}

RANKWISE_INLINE void Table::fill_gaps(Index j) {
  List<double> others;
  for (Index a = 0; a < rows(); ++a) {
    if (!std::isnan(values_(a, j))) others.push_back(values_(a, j));
  }
  if (others.count() == rows()) return;
  const UncertainValue unknown = UncertainValue::gap(std::move(others), range(j));
  const bool is_worst = options_.missing == Missing::worst;
  const double value = is_worst ? detail::worst_value_in(criteria_[j], range(j)) : unknown.mean();
  for (Index a = 0; a < rows(); ++a) {
    if (!std::isnan(values_(a, j))) continue;
    values_(a, j) = value;
    if (!is_worst) uncertain_.emplace(std::pair{a, j}, unknown);
  }
}

RANKWISE_INLINE void Table::refuse_cell(Index a, Index j, const std::string& cause) const {
  detail::refuse("alternative ", detail::quote(alternatives_[a]), ", criterion ",
                 detail::quote(criteria_[j].name), ": ", cause);
}

RANKWISE_INLINE void Table::check_uncertain(Index a, Index j, const UncertainValue& cell) {
  const Criterion& criterion = criteria_[j];
  if (const auto fault = fault_of(criterion, cell)) refuse_cell(a, j, *fault);
  if (cell.family() == UncertainValue::Family::draws) {
    if (joint_draws_ == 0) joint_draws_ = cell.numbers().count();
    if (joint_draws_ != cell.numbers().count())
      refuse_cell(a, j, detail::concat("it has ", cell.text(), ", but another cell has ", joint_draws_));
  }
}

RANKWISE_INLINE void Table::turn_into_levels(Index j) {
  Criterion& criterion = criteria_[j];
  const double sign = criterion.direction == Direction::maximize ? 1 : -1;
  std::map<double, double> positions;
  for (Index a = 0; a < rows(); ++a) {
    if (!std::isnan(values_(a, j))) positions[sign * values_(a, j)] = 0;
  }
  criterion.scale.ordinal = positions.size() > 1;
  if (!criterion.scale.ordinal) return;
  numbered_levels_.push_back({j, criterion, {}});
  for (auto& [value, position] : positions) {
    numbered_levels_.back().numbers.push_back(sign * value);
    position = static_cast<double>(criterion.scale.levels.count());
    criterion.scale.levels.push_back(detail::concat(sign * value));
  }
  for (Index a = 0; a < rows(); ++a) {
    if (!std::isnan(values_(a, j))) values_(a, j) = positions[sign * values_(a, j)];
  }
  criterion.direction = Direction::maximize;
  criterion.scale.observed = false;  // It has levels now.
}

RANKWISE_INLINE void Table::validate_column(Index j) const {
  const Criterion& criterion = criteria_[j];
  criterion.validate();
  Index missing = 0;
  for (Index a = 0; a < rows(); ++a) {
    if (std::isnan(values_(a, j))) {
      ++missing;
    } else if (const auto fault = criterion.fault_of(values_(a, j)); fault && uncertain(a, j) == nullptr) {
      refuse_cell(a, j, *fault);
    }
  }
  if (missing == rows())
    detail::refuse("criterion ", detail::quote(criterion.name), " has no value in any row; leave it out");
  if (const Interval ends = range(j); !std::isfinite(ends.high - ends.low)) {
    detail::refuse("criterion ", detail::quote(criterion.name), ": its values are too far apart to subtract");
  }
}

}  // namespace rankwise
