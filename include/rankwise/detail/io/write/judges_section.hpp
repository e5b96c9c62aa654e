#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/ranked_columns.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

inline void write_judges(JsonWriter& json, const JudgeResults& found, const Table& table) {
  json.member("judges", [&] {
    for (const JudgeResult& judge : found.judges) {
      json.member(judge.name, [&] {
        json.member("ranks", judge.ranking.ranks)
            .member("values", judge.values)
            .member("ranks_without", judge.without.ranks);
      });
    }
  });
  json.member("judging", [&] {
    json.member("leader", found.leader)
        .member("survives", found.hangs_on.empty())
        .member("hangs_on", found.hangs_on);
    json.member("mean_table", table.values());
    json.objects("disagreements", found.disagreements, [&](const Disagreement& cell) {
      json.member("alternative", cell.alternative)
          .member("criterion", cell.criterion)
          .member("spread", cell.spread);
      json.member("low", cell.low)
          .member("low_judge", cell.low_judge)
          .member("high", cell.high)
          .member("high_judge", cell.high_judge);
    });
  });
}

inline io::Tables judge_files(const JudgeResults& found, const Table& table) {
  const Labels& alternatives = table.alternatives().labels();
  Labels names;
  for (const JudgeResult& judge : found.judges) names.push_back(judge.name);
  io::Tables tables;
  tables.emplace_back("mean_table", "alternative", alternatives, table.criterion_names().labels(),
                      [&table](Index a, Index j) -> io::TableCell {
                        if (table.uncertain(a, j) != nullptr || !table.criteria()[j].scale.levels.empty())
                          return io::cell_text(table, a, j);
                        return table.values()(a, j);
                      });
  tables.emplace_back("judge_ranks", "alternative", alternatives, names,
                      [&found](Index a, Index k) { return found.judges[k].ranking.ranks[a]; });
  if (names.count() > 1)
    tables.emplace_back("ranks_without_judge", "alternative", alternatives, names,
                        [&found](Index a, Index k) { return found.judges[k].without.ranks[a]; });
  io::LabelledTable& cells = tables.emplace_back(
      "disagreements",
      Labels{"alternative", "criterion", "low", "low judge", "high", "high judge", "spread"});
  for (const Disagreement& cell : found.disagreements)
    cells.add({cell.alternative, cell.criterion, cell.low, cell.low_judge, cell.high, cell.high_judge,
               cell.spread});
  return tables;
}

inline io::LabelledTable disagreements_for_people(const JudgeResults& found, const Table& table) {
  constexpr Index most_shown = 5;
  io::LabelledTable rows{"", {"They differ most on", "Criterion", "Lowest", "Highest"}};
  for (Index k = 0; k < std::min(most_shown, found.disagreements.count()); ++k) {
    const Disagreement& cell = found.disagreements[k];
    const Criterion& criterion = table.criteria()[table.criterion_names().index_of(cell.criterion)];
    rows.add({cell.alternative, cell.criterion,
              concat(io::value_text(criterion, cell.low), " (", cell.low_judge, ')'),
              concat(io::value_text(criterion, cell.high), " (", cell.high_judge, ')')});
  }
  return rows.align("llll");
}

inline Section section_of(const JudgeResults& found, const Analysis& analysis) {
  const Table& table = analysis.table;
  Section section{.title = "Judges",
                  .for_files = judge_files(found, table),
                  .write_json = [&found, &table](JsonWriter& json) { write_judges(json, found, table); }};
  if (found.judges.count() == 1) {
    section.sentences = {concat("All the scores are those of one judge, ", found.judges[0].name, '.')};
    return section;
  }
  section.sentences.push_back(concat("The table is the mean of ", found.judges.count(),
                                     " judges' scores. Each judge's own scores and ranks are below."));
  if (found.hangs_on.empty())
    section.sentences.push_back(concat(found.leader, " stays first if any one judge is left out."));
  for (const std::string& name : found.hangs_on)
    section.sentences.push_back(concat("Without the judge ", name, ", first place goes from ", found.leader,
                                       " to ", firsts_of(found.of(name).without), '.'));
  List<RankedColumn> columns;
  for (const JudgeResult& judge : found.judges)
    columns.push_back({judge.name, &judge.ranking, &judge.values});
  section.for_people = ranked_columns(columns, analysis);
  if (!found.disagreements.empty()) section.for_people.push_back(disagreements_for_people(found, table));
  return section;
}

}  // namespace rankwise::detail
