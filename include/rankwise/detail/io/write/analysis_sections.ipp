#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/analysis_sections.hpp"
#include "rankwise/detail/io/write/choices_section.hpp"
#include "rankwise/detail/io/write/errors_section.hpp"
#include "rankwise/detail/io/write/excluded_section.hpp"
#include "rankwise/detail/io/write/gaps_section.hpp"
#include "rankwise/detail/io/write/groups_section.hpp"
#include "rankwise/detail/io/write/judges_section.hpp"
#include "rankwise/detail/io/write/methods_section.hpp"
#include "rankwise/detail/io/write/panel_section.hpp"
#include "rankwise/detail/io/write/rank_intervals_section.hpp"
#include "rankwise/detail/io/write/sensitivity_section.hpp"

namespace rankwise::detail {

RANKWISE_INLINE List<Section> sections_of(const Analysis& analysis) {
  List<Section> sections;
  const auto add = [&](const auto& part) {
    if (part) sections.push_back(section_of(*part, analysis));
  };
  sections.push_back(excluded_section(analysis.table));
  sections.push_back(odds_alone_section(analysis));
  if (analysis.smaa) add(analysis.smaa->errors);
  add(analysis.choices);
  add(analysis.people);
  add(analysis.groups);
  sections.push_back(rank_intervals_section(analysis));
  add(analysis.sensitivity);
  add(analysis.gaps);
  add(analysis.judges);
  add(analysis.methods);
  return sections;
}

RANKWISE_INLINE Labels section_table_names(const Parts& parts) {
  Labels names{"excluded",       "mean_table",       "judge_ranks",     "ranks_without_judge",
               "disagreements",  "dissents",         "agreement",       "people_ranks",
               "people_weights", "people_necessary", "people_possible", "people_rai"};
  for (const std::string& name : choice_table_names()) names.push_back(name);
  if (parts.smaa || parts.ranking) names.emplace_back("suspects");
  if (parts.methods) names.emplace_back("methods");
  if (parts.smaa) names.emplace_back("rank_intervals");
  if (parts.sensitivity) names.emplace_back("sensitivity");
  if (parts.gaps) names.emplace_back("gap_priorities");
  if (parts.groups)
    names.insert(names.end(), {"group_weights", "group_values", "group_ranks", "group_necessary",
                               "group_possible", "group_rai"});
  return names;
}

}  // namespace rankwise::detail
