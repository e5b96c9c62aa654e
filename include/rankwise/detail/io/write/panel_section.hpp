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

inline void write_member_of_panel(JsonWriter& json, const MemberResult& member) {
  json.member("ranks", member.ranking.ranks)
      .member("values", member.values)
      .member("weights", member.weights);
  json.member("consistent", !member.conflict)
      .member("conflict", io::numbered(member.conflict ? member.conflict->statements : List<Index>{}));
  if (member.robust)
    json.member("necessary", member.robust->necessary).member("possible", member.robust->possible);
  if (member.rank_acceptability) json.member("rai", member.rank_acceptability->probabilities);
  if (const auto& errors = member.errors)
    json.member("errors", [&] { json.member("rate", errors->rate).member("suspects", errors->suspects); });
  json.member("dissent_count", member.dissent_count)
      .objects("dissents", member.dissents, [&](const Dissent& pair) {
        json.member("better", pair.better)
            .member("worse", pair.worse)
            .member("probability", pair.probability)
            .member("necessary", pair.is_necessary);
      });
}

inline void write_panel(JsonWriter& json, const Panel& panel) {
  json.member("people", [&] {
    for (const MemberResult& member : panel.members)
      json.member(member.name, [&] { write_member_of_panel(json, member); });
  });
  if (!panel.agreement) return;
  const Agreement& agreed = *panel.agreement;
  json.member("agreement", [&] {
    json.member("necessary_for_all", agreed.necessary_for_all)
        .member("necessary_for_some", agreed.necessary_for_some);
    json.member("possible_for_all", agreed.possible_for_all)
        .member("possible_for_some", agreed.possible_for_some);
  });
}

inline io::Tables panel_files(const Panel& panel, const Table& table) {
  Labels names;
  List<const Relation*> necessary;
  List<const Relation*> possible;
  List<const RankAcceptability*> odds;
  io::LabelledTable dissents{"dissents", {"person", "better", "worse", "probability", "necessary"}};
  for (const MemberResult& member : panel.members) {
    names.push_back(member.name);
    necessary.push_back(member.robust ? &member.robust->necessary : nullptr);
    possible.push_back(member.robust ? &member.robust->possible : nullptr);
    odds.push_back(member.rank_acceptability ? &*member.rank_acceptability : nullptr);
    for (const Dissent& pair : member.dissents)
      dissents.add({member.name, pair.better, pair.worse, pair.probability, pair.is_necessary});
  }
  io::Tables tables{std::move(dissents)};
  tables.emplace_back("people_ranks", "alternative", table.alternatives().labels(), names,
                      [&panel](Index a, Index k) {
                        const List<int>& ranks = panel.members[k].ranking.ranks;
                        return ranks.empty() ? io::TableCell{} : io::TableCell{ranks[a]};
                      });
  tables.emplace_back("people_weights", "criterion", table.criterion_names().labels(), names,
                      [&panel](Index j, Index k) {
                        const Vector& weights = panel.members[k].weights;
                        return weights.size() == 0 ? io::TableCell{} : io::TableCell{weights[j]};
                      });
  add_stacked(tables, "people_necessary", "person", names, necessary);
  add_stacked(tables, "people_possible", "person", names, possible);
  add_stacked(tables, "people_rai", "person", names, odds);
  if (const auto& agreed = panel.agreement) {
    add_stacked<Relation>(
        tables, "agreement", "relation",
        {"necessary for all", "necessary for some", "possible for all", "possible for some"},
        {&agreed->necessary_for_all, &agreed->necessary_for_some, &agreed->possible_for_all,
         &agreed->possible_for_some});
  }
  return tables;
}

inline Labels panel_sentences(const Panel& panel, const Analysis& analysis) {
  Labels sentences{concat("The odds are an equal mixture of ",
                          io::counted(panel.members.count(), "member's", "members'"),
                          " own, and what is called sure holds for every member.")};
  Labels firsts;
  for (const MemberResult& member : panel.members) {
    firsts.push_back(firsts_of(member.ranking));
    if (member.conflict)
      sentences.push_back(
          concat("The statements of ", member.name, ", with the common ones, cannot all hold."));
  }
  if (!firsts[0].empty() && std::ranges::count(firsts, firsts[0]) == firsts.count())
    sentences.push_back(concat("Every member puts ", firsts[0], " first."));
  if (panel.agreement) {
    const Index pairs = analysis.table.rows() * (analysis.table.rows() - 1) / 2;
    sentences.push_back(concat(analysis.allows_for_errors ? "If every statement is true, all" : "All",
                               " are sure of the same order for ",
                               panel.agreement->necessary_for_all.related_pairs(), " of ",
                               io::counted(pairs, "pair"), '.'));
  }
  return sentences;
}

inline Section section_of(const Panel& panel, const Analysis& analysis) {
  constexpr Index most_dissents_each = 3;
  Section section{.title = "The panel",
                  .sentences = panel_sentences(panel, analysis),
                  .for_files = panel_files(panel, analysis.table),
                  .write_json = [&panel](JsonWriter& json) { write_panel(json, panel); }};
  io::LabelledTable members{"", {"Member", "Puts first", "Probability", "Pairs against the panel"}};
  io::LabelledTable said{"", {"Member", "Said", analysis.allows_for_errors ? "Mistaken" : ""}};
  io::LabelledTable dissents{"", {"Against the panel", "Prefers", "to", "Probability"}};
  List<RankedColumn> columns;
  for (const MemberResult& member : panel.members) {
    for (Index i = 0; i < member.statements.count(); ++i) {
      const auto& errors = member.errors;
      said.add({member.name, member.statements[i].text,
                errors ? io::percent(errors->suspects.tail(member.statements.count())[i]) : ""});
    }
    if (member.ranking.ranks.empty()) continue;
    members.add(
        {member.name, firsts_of(member.ranking),
         odds_of_first(member.rank_acceptability, member.ranking.alternatives[member.ranking.order()[0]]),
         member.dissent_count});
    columns.push_back({member.name, &member.ranking});
    for (Index k = 0; k < std::min(most_dissents_each, member.dissents.count()); ++k) {
      const Dissent& pair = member.dissents[k];
      dissents.add(
          {member.name, pair.better, pair.worse, pair.probability ? io::percent(*pair.probability) : ""});
    }
  }
  if (members.rows() > 0) section.for_people.push_back(std::move(members.align("ll")));
  io::append(section.for_people, ranked_columns(columns, analysis));
  if (dissents.rows() > 0) section.for_people.push_back(std::move(dissents.align("lll")));
  if (said.rows() > 0) section.for_people.push_back(std::move(said.align("ll")));
  return section;
}

}  // namespace rankwise::detail
