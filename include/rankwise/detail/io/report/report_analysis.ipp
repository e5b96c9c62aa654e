#pragma once

#include <algorithm>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_assumptions.hpp"
#include "rankwise/detail/io/report/report_rivals.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/detail/io/report/report_verdict.hpp"
#include "rankwise/detail/io/report/report_what_if.hpp"
#include "rankwise/detail/io/write/analysis_sections.hpp"
#include "rankwise/io/report_analysis.hpp"
#include "rankwise/io/report_contents.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/ranking/acceptability.hpp"

namespace rankwise::detail::report {

class AnalysisPage {
 public:
  explicit AnalysisPage(const io::AnalysisReport& report)
      : report_{report},
        analysis_{report.analysis},
        table_{analysis_.table},
        order_{analysis_.order()},
        odds_{analysis_.smaa && analysis_.smaa->samples > 0 ? &*analysis_.smaa : nullptr},
        rivals_{analysis_, order_},
        page_{concat("Analysis of ", io::counted(table_.rows(), "alternative"), " on ",
                     io::counted(table_.columns(), "criterion", "criteria"))} {}

  std::string write() && {
    Recommendation found = Recommender{analysis_}.recommend();
    if (report_.min_margin > 0) {
      found.sentences.push_back(concat(
          "Here 'better' means better by at least ", report_.min_margin,
          " in value. A smaller loss does not count against a certainty, so certainties need not chain."));
    }
    note_stop(found.sentences, report_.stopped, "The work on the bands and the next question",
              "they may be rough or missing");
    page_.verdict(found.headline, found.sentences);
    if (analysis_.conflict && !analysis_.conflict_is_expected)
      add_conflict(*analysis_.conflict, analysis_.repairs);
    add_assumptions(page_, analysis_);
    page_.contents();
    add_scales(page_, analysis_.model, table_, analysis_.scales);
    if (analysis_.is_score_sheet && analysis_.scores) {
      page_.heading("Ranking");
      add_linked_ranking(io::ranking_table(analysis_.scores->ranking));
      add_rivals_and_what_ifs();
      page_.heading("Value by criterion", "Under the stated weights.");
      add_contributions(page_, *analysis_.scores, table_.tree());
    } else {
      add_exact_and_sampled_parts();
    }
    for (const Section& section : sections_of(analysis_)) add_section(section);
    // Cut short, the search may have left a pair unchecked.
    if (report_.question &&
        (report_.question->information > rounding_tolerance || report_.stopped == Stopped::no))
      add_question(*report_.question);
    add_inputs(page_, table_, analysis_.statements, order_);
    add_settings();
    return page_.str();
  }

 private:
  static constexpr Index most_repairs = 20;

  void add_rivals_and_what_ifs() {
    rivals_.add_to(page_);
    if (analysis_.sensitivity) add_what_if_charts(page_, *analysis_.sensitivity, table_.tree());
  }

  void add_exact_and_sampled_parts() {
    if (analysis_.ranking) add_best_ranking();
    add_rivals_and_what_ifs();
    if (analysis_.robust) {
      add_hasse_diagram(
          page_, analysis_.robust->necessary, order_,
          concat(hangs_on_rows(analysis_) ? "Other rows would give other ranges, and may change this. " : "",
                 uncertain_cells_note(table_)),
          exact_heading(analysis_));
      add_rank_ranges(*analysis_.robust);
    }
    if (odds_ != nullptr) add_odds(*odds_);
    add_values();
  }

  void add_section(const Section& section) {
    if (section.is_silent()) return;
    page_.heading(section.title);
    for (const std::string& sentence : section.sentences) page_.paragraph(sentence);
    for (const io::LabelledTable& table : section.for_people) page_.table(table);
  }

  void add_conflict(const Conflict& conflict, const Repairs& found) {
    page_.heading("The conflict", conflict.statements.count() == 1 ? "This statement cannot hold."
                                                                   : "These statements cannot all hold.");
    page_.list(quoted_statements(analysis_.statements, conflict.statements));
    page_.heading("Repairs", found.repairs.empty() ? ""
                             : found.complete
                                 ? "Any one of these makes the rest consistent."
                                 : "Any one of these makes the rest consistent. There may be others.");
    if (found.repairs.empty()) page_.paragraph(no_repair_sentence(found));
    for (const Index k : first_of(indices(found.repairs.count()), most_repairs)) {
      page_.subheading(k > 0                       ? "Or drop"
                       : found.repairs[0].smallest ? "A smallest repair: drop"
                                                   : "One repair, not proved the smallest: drop");
      page_.list(quoted_statements(analysis_.statements, found.repairs[k].statements));
    }
  }

  void add_best_ranking() {
    page_.heading(
        "Ranking",
        "The order that agrees most with the pairwise probabilities, and goes against nothing known. "
        "The last three columns are probabilities from samples, so 0% and 100% are no proof.");
    add_linked_ranking(ranking_for_people(analysis_, analysis_.top_k));
  }

  /// Each name leads to its comparison with the leader.
  void add_linked_ranking(const io::LabelledTable& ranking) {
    page_.table(ranking, "alternatives", 1, rivals_.names());
  }

  /// The first rank by which the probability has reached `level`.
  double rank_at(Index a, double level) const {
    Index rank = 0;
    while (level > tolerance::tie && rank < table_.rows()) level -= odds_->rank_acceptability(a, rank++);
    return static_cast<double>(rank);
  }

  void add_rank_ranges(const RobustRelations& robust) {
    const Index n = table_.rows();
    const auto& extremes = analysis_.extreme_ranks;
    const bool has_odds = odds_ != nullptr && has_all_ranks(*odds_) &&
                          odds_->rank_acceptability.alternatives == table_.alternatives().labels();
    page_.heading(
        "Rank ranges",
        concat(extremes && extremes->proved()
                   ? "Pale: from the best rank that is possible to the worst"
                   : "Pale: bounds that the rank cannot pass, though it may not reach them",
               table_.has_distributions() ? ", whatever the uncertain cells turn out to be" : "",
               analysis_.allows_for_errors ? ", if every statement is true" : "",
               ". The label gives its ends.",
               has_odds ? " Dark: where it lies with a probability of 90% or more. The dot is the median."
                        : ""));
    io::RowChart chart{"Rank (1 is the best)", {0.5, static_cast<double>(n) + 0.5}, {}, true};
    for (const Index a : shown_of(order_)) {
      const Index best = extremes ? extremes->best[a] : 1 + n - robust.possible.count_in_row(a);
      const Index worst = extremes ? extremes->worst[a] : 1 + n - robust.necessary.count_in_row(a);
      io::ChartRow row{table_.alternatives()[a],
                       {{static_cast<double>(best) - 0.5, static_cast<double>(worst) + 0.5, io::pale_colour}},
                       best == worst ? concat(best)
                       : extremes    ? rank_range_text(analysis_, a)
                                     : concat(best, " to ", worst)};
      if (has_odds) {
        row.spans.push_back({rank_at(a, 0.05) - 0.5, rank_at(a, 0.95) + 0.5});
        row.dot = rank_at(a, 0.5);
      }
      chart.rows.push_back(std::move(row));
    }
    page_.figure(chart);
    page_.note_rest(chart.rows.count(), n, "alternatives");
  }

  void add_odds(const Smaa& odds) {
    const List<Index> order = analysis_.sampled_order();
    page_.heading("Probability of each rank", "In percent. A cell is empty where no sample gave that rank.");
    add_rank_map(page_, odds.rank_acceptability, order);
    if (odds.pairwise_winning.probabilities.size() == 0) return;
    page_.heading("Pairwise probabilities",
                  "The probability, in percent, that the row is better than the column. 100 means in every "
                  "sample; only an arrow in the diagram above is a proof.");
    add_pair_map(page_, odds.pairwise_winning, order);
  }

  void add_values() {
    const bool is_mean = analysis_.scores && !shows_representative(analysis_);
    const Valuation* chosen = is_mean                    ? &*analysis_.scores
                              : analysis_.representative ? &*analysis_.representative
                                                         : nullptr;
    const std::string_view kind = is_mean ? "the mean" : "one representative";
    if (!report_.weight_ranges.empty() || odds_ != nullptr) {
      page_.heading("Weights",
                    concat(meaning_of_a_weight,
                           report_.weight_ranges.empty() ? "" : " A bar covers all that is possible.",
                           odds_ != nullptr ? " The dot is the mean." : ""));
      add_weights(page_, table_.criterion_names().labels(), report_.weight_ranges,
                  odds_ != nullptr ? odds_->mean_weights : Vector{});
    }
    if (!report_.bands.empty()) {
      page_.heading("Marginal value functions",
                    concat("What each criterion adds, from its worst value to its best. All functions that "
                           "fit what is known lie within the band.",
                           chosen ? concat(" The line is ", kind, " of them.") : ""));
      add_marginals(page_, table_, report_.bands, chosen ? &chosen->function : nullptr);
    }
    if (!chosen) return;
    page_.heading("Value by criterion",
                  analysis_.conflict && !is_mean
                      ? "Under the function that violates the statements least. This is no recommendation."
                  : analysis_.allows_for_errors && is_mean
                      ? "Under the mean function. Its order may differ from the ranking."
                      : concat("Under ", kind,
                               " of the functions that fit what is known. Its order may differ from "
                               "the ranking."));
    add_contributions(page_, *chosen, table_.tree());
  }

  void add_question(const InformativeQuestion& question) {
    const std::string& first = table_.alternatives()[question.first];
    const std::string& second = table_.alternatives()[question.second];
    page_.heading("The next question",
                  question.information > rounding_tolerance
                      ? "The comparison whose answer is expected to tell most about the winner."
                      : "A comparison that is still open.");
    page_.subheading(concat("Which is better: ", first, " or ", second, '?'));
    const auto cell = [&](Index j, Index side) {
      return io::cell_text(table_, side == 0 ? question.first : question.second, j);
    };
    page_.table(io::LabelledTable{"", "Criterion", table_.criterion_names().labels(), {first, second}, cell},
                "criteria");
  }

  void add_settings() {
    Labels lines{report_.model.empty() ? model_in_words(analysis_.model) + "." : report_.model};
    if (const auto sentence = rescaling_sentence(analysis_.stated_weight_sum)) lines.push_back(*sentence);
    if (report_.indifference > 0)
      lines.push_back(concat("In a sample, values within ", report_.indifference, " of each other tie."));
    if (!analysis_.conflict && analysis_.statements.count() > 0)
      lines.emplace_back("The statements do not conflict.");
    if (odds_ != nullptr && odds_->trailing > 0) lines.push_back(leaders_sentence(*odds_));
    if (odds_ != nullptr && !analysis_.is_score_sheet)
      lines.push_back(concat("Probabilities: ", io::sampling_note(*odds_), '.'));
    if (const Labels constant = table_.uninformative_criteria(); !constant.empty())
      lines.push_back(concat("All alternatives are equal on ", in_words(constant), '.'));
    page_.heading("Method");
    page_.list(lines);
  }

  const io::AnalysisReport& report_;
  const Analysis& analysis_;
  const Table& table_;
  List<Index> order_;
  const Smaa* odds_;  // Null without samples.
  Rivals rivals_;
  io::HtmlPage page_;
};

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const AnalysisReport& report) {
  return detail::report::AnalysisPage{report}.write();
}

RANKWISE_INLINE std::string html_report(const AdditiveProblem& problem, const AnalysisOptions& options) {
  return html_report(analyze_for_report(problem, options));
}

}  // namespace rankwise::io
