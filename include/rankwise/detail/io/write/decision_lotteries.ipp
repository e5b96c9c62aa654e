#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/decision_lotteries.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/risk/multi_attribute.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const risk::LotteryComparison& found) {
  JsonWriter json{out};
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
  TextTable table{
      {"Lottery", "Expected value", "Deviation", "Expected utility", "Certainty equivalent", "Risk premium"},
      "r"};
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

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::LotteryComparison& found) {
  const Labels numbers = numerals(found.values.count());
  const CsvFolder files{folder};
  files.write(
      "lotteries", "lottery", numbers,
      {"expected_value", "standard_deviation", "expected_utility", "certainty_equivalent", "risk_premium"},
      [&](Index a, Index column) {
        const auto& [mean, deviation, utility, equivalent, premium] = found.values[a];
        return List<double>{mean, deviation, utility, equivalent, premium}[column];
      });
  files.write("dominance", "lottery", numbers, numbers,
              [&](Index a, Index b) { return name_of(found.dominance[a][b]); });
}

RANKWISE_INLINE void write_json(std::ostream& out, const risk::AttributeUtilities& found) {
  JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", found.alternatives).member("criteria", found.criteria);
    json.member("constants", found.form.constants()).member("interaction", found.form.interaction());
    json.member("marginals", found.marginals)
        .member("expected_utilities", found.expected_utilities)
        .member("dominates", found.dominance);
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const risk::AttributeUtilities& found) {
  const double interaction = found.form.interaction();
  out << (interaction == 0 ? "Additive utility\n"
                           : detail::concat("Multiplicative utility, with K = ", brief(interaction), '\n'));
  List<Index> order = detail::indices(found.alternatives.count());
  std::ranges::stable_sort(order, {}, [&](Index a) { return -found.expected_utilities[a]; });
  TextTable table{{"Alternative", "Expected utility", "Strictly dominated by"}, "lrl"};
  for (const Index a : order) {
    Labels betters;
    for (const Index b : order) {
      if (found.dominance(b, a)) betters.push_back(found.alternatives[b]);
    }
    table.add({found.alternatives[a], fixed(found.expected_utilities[a], 4), listed(betters, 4)});
  }
  out << table;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::AttributeUtilities& found) {
  Labels columns = found.criteria;
  columns.emplace_back("expected_utility");
  CsvFolder{folder}.write("utilities", "alternative", found.alternatives, columns, [&](Index a, Index j) {
    return j < found.criteria.count() ? found.marginals(a, j) : found.expected_utilities[a];
  });
}

}  // namespace rankwise::io
