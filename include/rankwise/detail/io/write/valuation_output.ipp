#pragma once

#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/io/valuation_output.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_members(JsonWriter& json, const Valuation& valuation) {
  json.member("weights", valuation.weights).member("values", valuation.values);
  json.member("ranks", valuation.ranking.ranks).member("contributions", valuation.contributions);
}

RANKWISE_INLINE void write_json(std::ostream& out, const Valuation& valuation) {
  JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", valuation.ranking.alternatives)
        .member("criteria", valuation.function.criteria());
    write_members(json, valuation);
  });
}

RANKWISE_INLINE void write_csv(const CsvFolder& csv, const std::string& name, const Valuation& valuation) {
  const Labels& names = valuation.ranking.alternatives;
  const Labels criteria = valuation.function.criteria();
  csv.write(name, "alternative", names, {"rank", "value"},
            [&](Index a, Index c) { return c == 0 ? valuation.ranking.ranks[a] : valuation.values[a]; });
  csv.write(name + "_contributions", "alternative", names, criteria, valuation.contributions);
  csv.write(name + "_weights", "criterion", criteria, {"weight"},
            [&](Index j, Index) { return valuation.weights[j]; });
}

RANKWISE_INLINE void write_weight_ranges(const CsvFolder& csv, const Labels& criteria,
                                         const List<Interval>& ranges) {
  csv.write("weight_ranges", "criterion", criteria, {"least", "greatest"},
            [&](Index j, Index c) { return c == 0 ? ranges[j].low : ranges[j].high; });
}

RANKWISE_INLINE void write_text(std::ostream& out, const Valuation& valuation, const Table& table,
                                TextOptions options) {
  out << "  Under each criterion: the value in the table, then what it adds.\n";
  const Labels criteria = valuation.function.criteria();
  Labels header{"Rank", "Alternative", "Value"};
  Labels weights{"", "(weight)", ""};
  for (Index j = 0; j < criteria.count(); ++j) {
    header.push_back(criteria[j]);
    weights.push_back(fixed(valuation.weights[j]));
  }
  TextTable rows{header, "rl"};
  rows.add(weights);
  for (const Index a : options.first_of(valuation.ranking.order())) {
    Labels row{detail::concat(valuation.ranking.ranks[a]), table.alternatives()[a],
               fixed(valuation.values[a])};
    for (Index j = 0; j < criteria.count(); ++j) {
      row.push_back(detail::concat(cell_text(table, a, table.criterion_names().index_of(criteria[j])), ": ",
                                   fixed(valuation.contributions(a, j))));
    }
    rows.add(std::move(row));
  }
  out << rows << options.rest_note(table.rows()) << '\n';
}

}  // namespace rankwise::io
