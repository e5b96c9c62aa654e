#pragma once

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/ranges_in_use.hpp"
#include "rankwise/io/decision_lotteries.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/risk/multi_attribute.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const risk::LotteryComparison& found) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.objects("lotteries", detail::indices(found.values.count()), [&](Index a) {
      List<List<double>> outcomes;
      for (const auto& [probability, value] : found.lotteries[a].outcomes())
        outcomes.push_back({value, probability});
      List<std::string_view> dominates;
      for (const risk::Dominance dominance : found.dominance[a]) dominates.push_back(name_of(dominance));
      const auto& [mean, deviation, utility, equivalent, premium] = found.values[a];
      json.member("outcomes", outcomes)
          .member("expected_value", mean)
          .member("standard_deviation", deviation);
      json.member("expected_utility", utility)
          .member("certainty_equivalent", equivalent)
          .member("risk_premium", premium);
      json.member("dominates", dominates);
    });
    json.member("best", found.best + 1);
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const risk::LotteryComparison& found) {
  LabelledTable table{
      "",
      {"Lottery", "Expected value", "Deviation", "Expected utility", "Certainty equivalent", "Risk premium"}};
  table.align("r");
  std::string notes;
  for (Index a = 0; a < found.values.count(); ++a) {
    const auto& [mean, deviation, utility, equivalent, premium] = found.values[a];
    table.add({detail::concat(a + 1), brief(mean, 6), brief(deviation, 6), brief(utility, 6),
               brief(equivalent, 6), brief(premium, 6)});
    for (Index b = 0; b < found.values.count(); ++b) {
      const risk::Dominance dominance = found.dominance[a][b];
      if (dominance == risk::Dominance::none || found.dominance[b][a] != risk::Dominance::none) continue;
      notes += detail::concat(a + 1, " dominates ", b + 1,
                              dominance == risk::Dominance::strict ? " strictly: it is never worse.\n"
                              : dominance == risk::Dominance::first_order
                                  ? " to the first order: under any utility.\n"
                                  : " to the second order: for anyone averse to risk.\n");
    }
  }
  out << table;
  if (found.values.count() > 1)
    out << "\nLottery " << detail::concat(found.best + 1) << " is best under this utility.\n" << notes;
}

RANKWISE_INLINE Tables tables_of(const risk::LotteryComparison& found) {
  const Labels numbers = numerals(found.values.count());
  LabelledTable values{"lotteries",
                       {"lottery", "expected_value", "standard_deviation", "expected_utility",
                        "certainty_equivalent", "risk_premium"}};
  for (const auto& [mean, deviation, utility, equivalent, premium] : found.values)
    values.add({values.rows() + 1, mean, deviation, utility, equivalent, premium});
  return {values, {"dominance", "lottery", numbers, numbers, [&found](Index a, Index b) {
                     return name_of(found.dominance[a][b]);
                   }}};
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::LotteryComparison& found) {
  write_csv(folder, tables_of(found));
}

RANKWISE_INLINE void write_json(std::ostream& out, const risk::AttributeUtilities& found) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", found.alternatives).member("criteria", found.criteria);
    json.member("constants", found.form.constants()).member("interaction", found.form.interaction());
    json.member("marginals", found.marginals)
        .member("expected_utilities", found.expected_utilities)
        .member("dominates", found.dominance);
    detail::write_scales(json, found.criteria, found.ranges, found.observed);
    json.member("hangs_on", found.hangs_on);
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const risk::AttributeUtilities& found) {
  const double interaction = found.form.interaction();
  out << (interaction == 0 ? "Additive utility\n"
                           : detail::concat("Multiplicative utility, with K = ", brief(interaction), '\n'));
  List<Index> order = detail::indices(found.alternatives.count());
  std::ranges::stable_sort(order, {}, [&](Index a) { return -found.expected_utilities[a]; });
  LabelledTable table{"", {"Alternative", "Expected utility", "Strictly dominated by"}};
  table.align("lrl");
  for (const Index a : order) {
    Labels betters;
    for (const Index b : order) {
      if (found.dominance(b, a)) betters.push_back(found.alternatives[b]);
    }
    table.add({found.alternatives[a], fixed(found.expected_utilities[a], 4), listed(betters, 4)});
  }
  out << table;
  write_line(out, "Each constant is the worth of a whole range: ",
             detail::ranges_text(found.criteria, found.ranges, found.observed), '.');
  if (!found.hangs_on.empty()) {
    write_line(out, "The first place hangs on ", listed(found.hangs_on),
               ": without one of them, a range moves and another is first. Declare the ranges that the "
               "constants were assessed for.");
  }
}

RANKWISE_INLINE Tables tables_of(const risk::AttributeUtilities& found) {
  Labels columns = found.criteria;
  columns.emplace_back("expected_utility");
  return {{"utilities", "alternative", found.alternatives, columns, [&found](Index a, Index j) {
             return j < found.criteria.count() ? found.marginals(a, j) : found.expected_utilities[a];
           }}};
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::AttributeUtilities& found) {
  write_csv(folder, tables_of(found));
}

}  // namespace rankwise::io
