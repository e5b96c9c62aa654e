#pragma once

#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/io/valuation_output.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Valuation& valuation) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", valuation.ranking.alternatives);
    write_valuation_members(json.member("criteria", valuation.function.criteria()), valuation);
  });
}

RANKWISE_INLINE Labels valuation_table_names(const std::string& name) {
  return {name, name + "_contributions", name + "_weights"};
}

RANKWISE_INLINE Tables tables_of(const Valuation& valuation, const std::string& name) {
  const Labels names = valuation_table_names(name);
  const Labels& alternatives = valuation.ranking.alternatives;
  const Labels criteria = valuation.function.criteria();
  Tables tables;
  tables.emplace_back(names[0], "alternative", alternatives, Labels{"rank", "value"}, [&](Index a, Index c) {
    return c == 0 ? TableCell{valuation.ranking.ranks[a]} : TableCell{valuation.values[a]};
  });
  tables.emplace_back(names[1], "alternative", alternatives, criteria,
                      [&](Index a, Index j) { return valuation.contributions(a, j); });
  tables.emplace_back(names[2], "criterion", criteria, Labels{"weight"},
                      [&](Index j, Index) { return valuation.weights[j]; });
  return tables;
}

RANKWISE_INLINE void write_text(std::ostream& out, const Valuation& valuation, const Table& table,
                                TextOptions options) {
  out << "  Under each criterion: the value in the table, then what it adds.\n";
  const Labels criteria = valuation.function.criteria();
  Labels header{"Rank", "Alternative", "Value"};
  header.insert(header.end(), criteria.begin(), criteria.end());
  LabelledTable rows{"", header};
  List<TableCell> weights{"", "(weight)", ""};
  weights.insert(weights.end(), valuation.weights.begin(), valuation.weights.end());
  rows.align("rl").add(std::move(weights));
  for (const Index a : options.first_of(valuation.ranking.order())) {
    List<TableCell> row{valuation.ranking.ranks[a], table.alternatives()[a], valuation.values[a]};
    for (Index j = 0; j < criteria.count(); ++j) {
      row.emplace_back(concat(cell_text(table, a, table.criterion_names().index_of(criteria[j])), ": ",
                              fixed(valuation.contributions(a, j))));
    }
    rows.add(std::move(row));
  }
  out << rows << options.rest_note(table.rows()) << '\n';
}

}  // namespace rankwise::io
