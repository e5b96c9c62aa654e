#pragma once

#include <string>

#include "rankwise/additive/uta.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/detail/io/write/misfits_table.hpp"
#include "rankwise/io/report_fit.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const Fit& fit, const Table& table, const Statements& statements) {
  using namespace detail::report;
  HtmlPage page{"A value function fitted to the comparisons"};
  Labels sentences{concat(fit.misfits.empty()
                              ? "The function restores every comparison"
                              : "The function fails to restore " + counted(fit.misfits.count(), "comparison"),
                          ". Its total error is ", brief(fit.total_error), ", and Kendall's tau is ",
                          fixed(fit.kendall_tau), " (1 is full agreement with the stated order).")};
  const bool has_ranges = !fit.is_only_optimum;
  if (has_ranges) {
    sentences.emplace_back(
        "Others may fit as well and rank differently: the bars and bands below show how far they reach.");
  }
  for (const std::string& note : detail::notes_on(fit)) sentences.push_back(note);
  note_stop(sentences, fit.stopped, "The search among those others", "their ranges may be too wide");
  page.verdict(first_place(fit.ranking) + " under the fitted function.", sentences);
  if (!fit.misfits.empty()) {
    page.heading("Comparisons to revise first", "Those that the function does not restore, the worst first.");
    page.table(detail::misfits_for_people(fit), "comparisons");
  }
  page.heading("Value by criterion", "From the best alternative to the worst.");
  add_contributions(page, fit, table.tree());
  page.heading(
      "Weights",
      concat(
          "The dot is the fitted weight.",
          has_ranges ? " A bar covers all functions whose error is within the tolerance of the least." : ""));
  add_weights(page, fit.function.criteria(), has_ranges ? fit.weight_ranges : List<Interval>{}, fit.weights);
  page.heading(
      "Marginal value functions",
      concat("What each criterion adds, from its worst value to its best. The line is the fitted function",
             has_ranges ? ", and the band holds those others." : "."));
  add_marginals(page, table, fit.bands, &fit.function);
  add_scales(page, fit.model, table, scales_of(table));
  if (const auto sentence = detail::rescaling_sentence(fit.stated_weight_sum)) page.paragraph(*sentence);
  add_inputs(page, table, statements, fit.ranking.order());
  return page.str();
}

}  // namespace rankwise::io
