#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "rankwise/additive/value_ranges_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/sorted_order.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/models/value_function.hpp"

// The sections of a report that show additive value functions.
namespace rankwise::detail::report {

inline void add_scales(io::HtmlPage& page, const std::string& model, const Table& table,
                       const List<CriterionRange>& scales) {
  page.heading("Scales", concat(model_in_words(model), ". ", meaning_of_a_weight));
  page.table(scales_for_people(table, scales), "criteria");
}

/// `ranges` or `dots` may be empty.
inline void add_weights(io::HtmlPage& page, const Labels& criteria, const List<Interval>& ranges,
                        const Vector& dots) {
  io::RowChart chart{"Weight", {0, 1}};
  for (const Index j : shown_of(indices(criteria.count()))) {
    io::ChartRow& row = chart.rows.emplace_back(io::ChartRow{criteria[j]});
    if (!ranges.empty()) row.spans.push_back({ranges[j].low, ranges[j].high, io::pale_colour});
    if (dots.size() > 0) row.dot = dots[j];
    row.note = ranges.empty() ? io::fixed(dots[j]) : range_text(ranges[j]);
  }
  page.figure(chart);
  page.note_rest(chart.rows.count(), criteria.count(), "criteria");
}

/// All share one vertical scale, so that their heights compare.
inline void add_marginals(io::HtmlPage& page, const Table& table, const List<MarginalBand>& bands,
                          const ValueFunction<>* line) {
  const Index shown = std::min(bands.count(), most_criteria);
  double top = 0.05;
  for (Index j = 0; j < shown; ++j) top = std::max(top, bands[j].values.back().high);
  for (Index j = 0; j < shown; ++j) {
    const List<double>& points = bands[j].breakpoints;
    io::BandChart chart{bands[j].criterion + (points.count() == 1 ? " (all equal)" : ""), top};
    for (Index k = 0; k < points.count(); ++k) {
      chart.points.push_back({k == 0 ? 0 : (points[k] - points.front()) / (points.back() - points.front()),
                              io::value_text(table.criteria()[j], points[k]), bands[j].values[k],
                              line != nullptr ? line->marginal(j, points[k]) : std::nan("")});
    }
    page.figure(chart);
  }
  page.note_rest(shown, bands.count(), "criteria");
}

/// The criteria or, if they are too many, the finest level of groups that is not.
inline List<Index> nodes_to_colour(const CriteriaTree& tree, Index criteria) {
  if (criteria <= most_criteria) return indices(criteria);
  List<Index> nodes = tree.children(CriteriaTree::root);
  while (true) {
    List<Index> finer;
    for (const Index node : nodes) {
      const List<Index> parts = tree.is_group(node) ? tree.children(node) : List<Index>{node};
      finer.insert(finer.end(), parts.begin(), parts.end());
    }
    if (finer.count() > most_criteria) return nodes;
    nodes = std::move(finer);
  }
}

/// Past the last colour, the rest share one.
inline void add_contributions(io::HtmlPage& page, const Valuation& valuation, const CriteriaTree& tree) {
  const List<Index> nodes = nodes_to_colour(tree, valuation.weights.size());
  const List<Index> apart = nodes.count() <= most_criteria ? nodes : first_of(nodes, most_criteria - 1);
  Labels series = io::names_of(tree.names().labels(), apart);
  if (apart.count() < nodes.count()) series.push_back(concat("the other ", nodes.count() - apart.count()));

  io::RowChart chart{"Value"};
  for (const Index a : shown_of(valuation.ranking.order())) {
    io::ChartRow& row = chart.rows.emplace_back(
        io::ChartRow{valuation.ranking.alternatives[a], {}, io::fixed(valuation.values[a])});
    double sum = 0;
    for (Index s = 0; s < series.count(); ++s) {
      const double part = s < apart.count() ? tree.sum_under(apart[s], valuation.contributions.row(a))
                                            : valuation.values[a] - sum;
      if (std::abs(part) > rounding_tolerance)
        row.spans.push_back(
            {sum, sum + part, io::series_colour(s), concat(series[s], ": ", io::fixed(part))});
      sum += part;
    }
  }
  page.legend(series);
  page.figure(chart);
  page.note_rest(chart.rows.count(), valuation.values.size(), "alternatives");
}

}  // namespace rankwise::detail::report
