#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/judges.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// What one judge put in one cell.
struct JudgedCell {
  const std::string* judge = nullptr;
  double value = 0;
  const UncertainValue* uncertain = nullptr;

  bool is_gap() const { return uncertain == nullptr && std::isnan(value); }
  bool equals(const JudgedCell& other) const {
    if (uncertain == nullptr || other.uncertain == nullptr)
      return uncertain == other.uncertain && (value == other.value || (is_gap() && other.is_gap()));
    return uncertain->text() == other.uncertain->text() && uncertain->numbers() == other.uncertain->numbers();
  }
};

/// For each of `names`, its row in the judge's cells.
inline List<Index> rows_of_judge(const Judge& judge, const Names& names, const std::string& first_judge) {
  const auto refuse_skipped = [](const std::string& who, const std::string& row) {
    refuse("the judge ", quote(who), " did not score ", quote(row),
           "; add that row, or take the judge out, since a mean over fewer judges is not comparable");
  };
  List<Index> rows(names.count(), -1);
  for (Index row = 0; row < judge.alternatives.count(); ++row) {
    const std::string& name = judge.alternatives[row];
    const std::optional<Index> a = names.find(name);
    if (!a || names[*a] != name) refuse_skipped(first_judge, name);
    if (rows[*a] >= 0)
      refuse("the judge ", quote(judge.name), " scored ", quote(name), " twice; keep one row");
    rows[*a] = row;
  }
  for (Index a = 0; a < names.count(); ++a) {
    if (rows[a] < 0) refuse_skipped(judge.name, names[a]);
  }
  return rows;
}

inline UncertainValue lottery_of_judges(const List<JudgedCell>& cells) {
  List<Outcome> outcomes;
  const auto add = [&](double probability, double value) {
    const auto known = std::ranges::find(outcomes, value, &Outcome::value);
    (known == outcomes.end() ? outcomes.emplace_back(Outcome{0, value}) : *known).probability +=
        probability * share(1, cells.count());
  };
  for (const JudgedCell& cell : cells) {
    if (cell.uncertain == nullptr) add(1, cell.value);
    for (Index k = 0; cell.uncertain != nullptr && k < cell.uncertain->numbers().count(); ++k)
      add(cell.uncertain->probability(k), cell.uncertain->numbers()[k]);
  }
  return UncertainValue::lottery(outcomes);
}

/// Of cells that differ, and of which some are levels or are uncertain.
inline UncertainValue uncertain_mean(const List<JudgedCell>& cells) {
  using Family = UncertainValue::Family;
  std::optional<Family> family;
  for (const JudgedCell& cell : cells) {
    if (cell.uncertain == nullptr) continue;
    if (family.value_or(cell.uncertain->family()) != cell.uncertain->family())
      refuse("the judges give different kinds of distribution, which have no mean; use one kind");
    family = cell.uncertain->family();
  }
  if (family.value_or(Family::lottery) == Family::lottery) return lottery_of_judges(cells);
  const auto mean = [&](Index parameter) {
    const bool is_spread = family == Family::normal && parameter == 1;
    double sum = 0;
    for (const JudgedCell& cell : cells)
      sum += cell.uncertain != nullptr ? cell.uncertain->numbers()[parameter] : is_spread ? 0 : cell.value;
    return sum / static_cast<double>(cells.count());
  };
  if (family == Family::uniform) return UncertainValue::uniform(mean(0), mean(1));
  if (family == Family::normal) return UncertainValue::normal(mean(0), mean(1));
  if (family == Family::triangular) return UncertainValue::triangular(mean(0), mean(1), mean(2));
  refuse("the judges give different distributions of a kind that has no mean of its own kind; use intervals");
}

inline void check_judged_cells(const Criterion& criterion, const List<JudgedCell>& cells) {
  for (const JudgedCell& cell : cells) {
    if (cell.is_gap())
      refuse("the judge ", quote(*cell.judge),
             " gave no score, though another did; fill it in, or leave it empty for all");
    const auto fault =
        cell.uncertain != nullptr ? fault_of(criterion, *cell.uncertain) : criterion.fault_of(cell.value);
    if (fault) refuse("the score of the judge ", quote(*cell.judge), ": ", *fault);
  }
  if (criterion.scale.ordinal && criterion.scale.levels.empty())
    refuse(
        "the judges differ, and numbers of which only the order is known have no mean; list them as levels");
}

inline void set_mean_cell(const Criterion& criterion, const List<JudgedCell>& cells, Index a, Index j,
                          Judge& mean) {
  if (std::ranges::all_of(cells, [&](const JudgedCell& cell) { return cell.equals(cells[0]); })) {
    mean.values(a, j) = cells[0].value;
    if (cells[0].uncertain != nullptr) mean.uncertain.emplace(std::pair{a, j}, *cells[0].uncertain);
    return;
  }
  check_judged_cells(criterion, cells);
  if (criterion.scale.levels.empty() && std::ranges::none_of(cells, &JudgedCell::uncertain)) {
    double sum = 0;
    for (const JudgedCell& cell : cells) sum += cell.value;
    // Rounding must not take a mean out of its range.
    const auto [least, greatest] = std::ranges::minmax(cells, {}, &JudgedCell::value);
    mean.values(a, j) = std::clamp(sum / static_cast<double>(cells.count()), least.value, greatest.value);
    return;
  }
  mean.values(a, j) = mean.uncertain.emplace(std::pair{a, j}, uncertain_mean(cells)).first->second.mean();
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Judge mean_of(const List<Criterion>& criteria, const List<Judge>& judges) {
  if (judges.empty()) detail::refuse("a mean needs at least one judge");
  Labels who;
  for (const Judge& judge : judges) {
    who.push_back(judge.name);
    if (judge.values.rows() != judge.alternatives.count() || judge.values.cols() != criteria.count()) {
      detail::refuse("the judge ", detail::quote(judge.name), " has ", judge.values.rows(), " by ",
                     judge.values.cols(), " values for ", judge.alternatives.count(), " alternatives and ",
                     criteria.count(), " criteria");
    }
  }
  const Names distinct{"judge", std::move(who)};
  const Labels& listed = judges[0].alternatives;
  for (auto name = listed.begin(); name != listed.end(); ++name) {
    if (std::find(listed.begin(), name, *name) != name)
      detail::refuse("the judge ", detail::quote(distinct[0]), " scored ", detail::quote(*name),
                     " twice; keep one row");
  }
  const Names names{"alternative", listed};
  List<List<Index>> rows;
  for (const Judge& judge : judges) rows.push_back(detail::rows_of_judge(judge, names, distinct[0]));

  Judge mean{"mean", listed, Matrix(names.count(), criteria.count())};
  List<detail::JudgedCell> cells(judges.count());
  for (Index a = 0; a < names.count(); ++a) {
    for (Index j = 0; j < criteria.count(); ++j) {
      for (Index k = 0; k < judges.count(); ++k) {
        const auto found = judges[k].uncertain.find({rows[k][a], j});
        cells[k] = {&judges[k].name, judges[k].values(rows[k][a], j),
                    found == judges[k].uncertain.end() ? nullptr : &found->second};
      }
      try {
        detail::set_mean_cell(criteria[j], cells, a, j, mean);
      } catch (const InputError& error) {
        detail::refuse(detail::quote(names[a]), " on ", detail::quote(criteria[j].name), ": ", error.what());
      }
    }
  }
  return mean;
}

RANKWISE_INLINE Table mean_table(List<Criterion> criteria, const List<Judge>& judges, TableOptions options) {
  Judge mean = mean_of(criteria, judges);
  return {std::move(criteria), std::move(mean.alternatives), std::move(mean.values),
          std::move(mean.uncertain), std::move(options)};
}

}  // namespace rankwise
