#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/ranked_columns.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// The groups as an outline lists them.
inline List<const GroupResult*> in_outline(const GroupResults& found, const CriteriaTree& tree) {
  const Index first_group = tree.count() - found.groups.count();
  List<const GroupResult*> groups;
  for (const Index node : tree.in_order()) {
    if (tree.is_group(node)) groups.push_back(&found.groups[node - first_group]);
  }
  return groups;
}

inline io::LabelledTable group_leaders_for_people(const List<const GroupResult*>& groups,
                                                  const Analysis& analysis) {
  const CriteriaTree& tree = analysis.table.tree();
  const bool has_odds = !analysis.is_score_sheet && groups[0]->rank_acceptability;
  const bool has_relations = !analysis.is_score_sheet && groups[0]->robust && !analysis.allows_for_errors;
  const bool is_nested = std::ranges::any_of(tree.groups(), [&](Index node) { return tree.depth(node) > 1; });
  io::LabelledTable rows{"", {"Group", is_nested ? "Part of" : "", "Weight", "Best", "Score"}};
  if (has_odds || has_relations)
    rows = {"",
            {"Group", is_nested ? "Part of" : "", "Weight", "Best", "Score", has_odds ? "Probability" : "",
             has_relations ? "Surely" : ""}};
  for (const GroupResult* group : groups) {
    const Index parent = tree.parent(tree.names().index_of(group->name));
    const Index best = group->ranking.order()[0];
    List<io::TableCell> row{group->name, parent == CriteriaTree::root ? "" : tree.names()[parent],
                            group->weight, firsts_of(group->ranking), group->values[best]};
    if (has_odds || has_relations) {
      row.emplace_back(has_odds ? odds_of_first(group->rank_acceptability, group->ranking.alternatives[best])
                                : "");
      const bool is_sure =
          group->robust && group->robust->necessary.count_in_row(best) == analysis.table.rows();
      row.emplace_back(!has_relations || !group->robust ? "" : is_sure ? "yes" : "no");
    }
    rows.add(std::move(row));
  }
  return rows.align("llrlrrl");
}

inline void write_group_members(JsonWriter& json, const GroupResult& group) {
  json.member("weight", group.weight).member("values", group.values).member("ranks", group.ranking.ranks);
  if (group.robust)
    json.member("necessary", group.robust->necessary).member("possible", group.robust->possible);
  if (group.rank_acceptability) json.member("rai", group.rank_acceptability->probabilities);
}

inline io::Tables group_files(const GroupResults& found, const Labels& alternatives) {
  Labels names;
  List<const Relation*> necessary;
  List<const Relation*> possible;
  List<const RankAcceptability*> odds;
  for (const GroupResult& group : found.groups) {
    names.push_back(group.name);
    necessary.push_back(group.robust ? &group.robust->necessary : nullptr);
    possible.push_back(group.robust ? &group.robust->possible : nullptr);
    odds.push_back(group.rank_acceptability ? &*group.rank_acceptability : nullptr);
  }
  io::Tables tables;
  tables.emplace_back("group_weights", "group", names, Labels{"weight"},
                      [&found](Index g, Index) { return found.groups[g].weight; });
  tables.emplace_back("group_values", "alternative", alternatives, names,
                      [&found](Index a, Index g) { return found.groups[g].values[a]; });
  tables.emplace_back("group_ranks", "alternative", alternatives, names,
                      [&found](Index a, Index g) { return found.groups[g].ranking.ranks[a]; });
  add_stacked(tables, "group_necessary", "group", names, necessary);
  add_stacked(tables, "group_possible", "group", names, possible);
  add_stacked(tables, "group_rai", "group", names, odds);
  return tables;
}

inline Section section_of(const GroupResults& found, const Analysis& analysis) {
  if (found.groups.empty()) return {};
  Section section{.title = "Groups of criteria",
                  .for_files = group_files(found, analysis.table.alternatives().labels())};
  section.write_json = [&found](JsonWriter& json) {
    json.member("groups", [&] {
      for (const GroupResult& group : found.groups) {
        json.member(group.name, [&] {
          write_group_members(json, group);
          if (group.rank_acceptability) json.member("max_error", found.max_error);
          json.member("stopped", name_of(found.stopped));
        });
      }
    });
  };
  section.sentences.push_back(
      concat("A group's score is the value that its criteria give, as a share of the most that they can "
             "give. Ranks are in brackets."));
  if (!analysis.is_score_sheet && found.samples > 0)
    section.sentences.push_back(concat("The probability is that of being first in the group, to within ",
                                       io::brief(100 * found.max_error, 2), " points."));
  if (found.stopped != Stopped::no)
    section.sentences.push_back(
        io::stop_sentence(found.stopped, "The run", "some groups' results are rough or missing"));

  const List<const GroupResult*> groups = in_outline(found, analysis.table.tree());
  section.for_people.push_back(group_leaders_for_people(groups, analysis));
  List<RankedColumn> columns;
  for (const GroupResult* group : groups) columns.push_back({group->name, &group->ranking, &group->values});
  io::append(section.for_people, ranked_columns(columns, analysis));
  return section;
}

}  // namespace rankwise::detail
