#pragma once

#include <algorithm>

#include "rankwise/additive/sensitivity_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"

namespace rankwise::detail::report {

/// A chart for each weight, those that can change the leader first, and groups before criteria. It has a line
/// for each alternative that leads somewhere, or else for the leader and the runner-up.
inline void add_what_if_charts(io::HtmlPage& page, const Sensitivity& found, const CriteriaTree& tree) {
  constexpr double chart_width = 340;
  constexpr double chart_height = 210;
  List<Index> weights = indices(found.sweeps.count());
  if (found.alternatives.count() < 2 || weights.count() < 2) return;
  std::stable_partition(weights.begin(), weights.end(), [&](Index k) { return tree.is_group(k); });
  std::stable_partition(weights.begin(), weights.end(),
                        [&](Index k) { return found.sweeps[k].below || found.sweeps[k].above; });
  const List<Index> shown = first_of(weights, most_criteria);
  const List<Index> order = descending_order(found.values);
  const Index leader = std::ranges::find(found.alternatives, found.leader) - found.alternatives.begin();
  const Index runner_up = order[order[0] == leader ? 1 : 0];
  page.heading(
      "What if a weight were different",
      "One weight moves from 0 to 1, and the others keep their proportions. The highest line is first.");
  for (const Index k : shown) {
    const WeightSweep& sweep = found.sweeps[k];
    io::LineChart chart{.x = {"Weight", 0, 1}, .y = {"Value"}, .width = chart_width, .height = chart_height};
    Labels lines;
    const auto add_line = [&](Index a) {
      lines.push_back(found.alternatives[a]);
      chart.series.push_back(
          {"", {{0, sweep.at_zero[a]}, {sweep.weight, found.values[a]}, {1, sweep.at_one[a]}}});
    };
    add_line(leader);  // So that it has one colour in every chart.
    Labels leads;
    for (const auto& [a, from, to] : found.leaders_along(sweep)) {
      leads.push_back(concat(found.alternatives[a], " from ", io::fixed(from, 2), " to ", io::fixed(to, 2)));
      if (a != leader) add_line(a);
    }
    if (lines.count() == 1) add_line(runner_up);
    page.legend(lines);  // Long names would squeeze the chart from within it.
    page.figure(concat("What if ", sweep.name, " mattered more, or less?"),
                concat("Its weight is now ", io::fixed(sweep.weight, 2), ". First: ", join(leads, "; "), '.'),
                chart);
  }
  page.note_rest(shown.count(), weights.count(), "weights");
}

}  // namespace rankwise::detail::report
