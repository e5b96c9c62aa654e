#pragma once

#include <algorithm>
#include <cmath>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/analysis_sections.hpp"
#include "rankwise/detail/io/write/analysis_wording.hpp"
#include "rankwise/io/analysis_text.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/io/valuation_output.hpp"

namespace rankwise::detail {

class AnalysisText {
 public:
  AnalysisText(std::ostream& out, const Analysis& analysis, io::TextOptions options)
      : out_{out},
        analysis_{analysis},
        options_{options},
        names_{analysis.table.alternatives()},
        order_{analysis.order()} {}

  void write() const {
    if (analysis_.conflict && !analysis_.conflict_is_expected)
      write_conflict(*analysis_.conflict, analysis_.repairs);
    if (analysis_.is_score_sheet && analysis_.scores && analysis_.consistent()) {
      write_score_sheet();
    } else {
      write_exact_and_sampled_parts();
    }
    for (const Section& section : sections_of(analysis_)) write_section(section);
    write_model(out_, analysis_.model, analysis_.table, analysis_.scales);
    if (const auto sentence = rescaling_sentence(analysis_.stated_weight_sum))
      io::write_line(out_, "  ", *sentence);
    io::write_line(out_);
  }

 private:
  static constexpr Index most_named_in_a_cell = 6;

  bool has_statements() const { return analysis_.statements.count() > 0 || analysis_.people; }

  void write_table(const io::LabelledTable& table) const {
    io::write_text(out_, table, options_);
    io::write_line(out_);
  }

  void write_score_sheet() const {
    io::write_line(out_, "Scores, under the stated weights");
    io::write_text(out_, *analysis_.scores, analysis_.table, options_);
    if (hangs_on_rows(analysis_)) io::write_line(out_, hangs_on_sentence(*analysis_.verdict), '\n');
  }

  void write_exact_and_sampled_parts() const {
    if (analysis_.ranking) write_ranking(*analysis_.ranking);
    if (analysis_.robust && (analysis_.parts.robust || analysis_.extreme_ranks)) write_certainties();
    if (analysis_.ranges) write_ranges(*analysis_.ranges);
    if (analysis_.smaa && (analysis_.parts.smaa || !analysis_.ranking))
      io::write_text(out_, *analysis_.smaa, analysis_.sampled_order(), options_);
    if (analysis_.volume) write_volume(*analysis_.volume);
    write_functions();
  }

  void write_section(const Section& section) const {
    if (section.is_silent()) return;
    io::write_line(out_, section.title);
    for (const std::string& sentence : section.sentences) io::write_line(out_, sentence);
    if (section.for_people.empty()) io::write_line(out_);
    for (const io::LabelledTable& table : section.for_people) write_table(table);
  }

  void write_conflict(const Conflict& conflict, const Repairs& found) const {
    io::write_line(out_, "The statements are inconsistent, so ",
                   analysis_.smaa ? "the odds below allow for errors in them. " : "there is no ranking. ",
                   conflict.quoted.count() == 1 ? "This one cannot hold" : "These cannot all hold",
                   io::stop_note(conflict.stopped), ":");
    for (const std::string& statement : conflict.quoted) io::write_line(out_, "  ", statement);
    if (found.repairs.empty()) return io::write_line(out_, '\n', no_repair_sentence(found), '\n');
    io::write_line(out_, found.repairs[0].smallest ? "\nA smallest repair is to drop:"
                                                   : "\nOne repair, not proved the smallest, is to drop:");
    for (const std::string& statement : found.repairs[0].quoted) io::write_line(out_, "  ", statement);
    for (Index k = 1; k < found.repairs.count(); ++k) {
      const List<Index>& statements = found.repairs[k].statements;
      io::write_line(out_, statements.count() == 1 ? "Or drop statement " : "Or drop statements ",
                     join(io::numbered(statements), ", "), ".");
    }
    io::write_line(out_);
  }

  void write_ranking(const DerivedRanking& best) const {
    io::write_line(out_, "Ranking that agrees most with the pairwise odds (",
                   best.optimal ? "proved optimal"
                                : concat("not proved optimal: it scores ", io::fixed(best.objective, 2),
                                         " of at most ", io::fixed(best.bound, 2)),
                   analysis_.parts.smaa ? "" : "; " + io::sampling_note(*analysis_.smaa), ")");
    write_table(ranking_for_people(analysis_));
  }

  void write_verdict(const Conclusion& verdict) const {
    const std::string contenders = io::listed(verdict.contenders);
    if (verdict.certain) {
      io::write_line(out_, "  Always first: ", contenders, '.');
    } else if (!verdict.hangs_on.empty()) {
      io::write_line(out_, "  No certain winner. With these rows, none is better than ", contenders, '.');
      io::write_line(out_, "  ", hangs_on_sentence(verdict));
    } else if (verdict.unbeaten && analysis_.allows_for_errors) {
      io::write_line(out_, "  None is better than ", contenders, ", unless a statement is mistaken.");
    } else if (verdict.unbeaten) {
      io::write_line(out_, "  No winner proved so far. With these rows, none is better than ", contenders,
                     ", but not every withdrawal of a row was tried", io::stop_note(verdict.stopped), '.');
    } else if (verdict.stopped == Stopped::no) {
      io::write_line(out_, "  No certain winner. Can be first: ", contenders, '.');
    } else {
      io::write_line(out_, "  No winner proved so far", io::stop_note(verdict.stopped),
                     ". Not yet ruled out: ", contenders, '.');
    }
  }

  void write_certainties() const {
    const RobustRelations& robust = *analysis_.robust;
    const auto& ranks = analysis_.extreme_ranks;
    const Index n = names_.count();
    io::write_line(out_, exact_heading(analysis_), ", under every value function",
                   has_statements() ? " that agrees with the statements" : "", io::stop_note(robust.stopped));
    if (const std::string note = uncertain_cells_note(analysis_.table); !note.empty())
      io::write_line(out_, "  ", note);
    io::write_line(out_, "  ", robust.necessary.related_pairs(), " of ", io::counted(n * (n - 1) / 2, "pair"),
                   " settled.");
    write_verdict(*analysis_.verdict);
    if (const auto sentence = on_average_sentence(analysis_)) io::write_line(out_, "  ", *sentence);
    if (ranks && !ranks->proved())
      io::write_line(out_, "  A rank with a ? is a bound, not proved attainable",
                     io::stop_note(ranks->stopped), ".");
    const Labels header{"Alternative", ranks ? "Ranks" : "",
                        is_conditional(analysis_) ? "At least as good as" : "Surely at least as good as",
                        robust.on_average ? "On average" : ""};
    const auto cell = [&](Index row, Index column) -> std::string {
      const Index a = order_[row];
      if (column == 0) return names_[a];
      if (column == 1) return ranks ? rank_range_text(analysis_, a) : "";
      if (column == 2) return those_below(a, robust.necessary);
      return robust.on_average ? those_below(a, robust.on_average->necessary) : "";
    };
    write_table(io::LabelledTable{"", header, n, cell}.align("llll"));
  }

  std::string those_below(Index a, const Relation& necessary) const {
    List<Index> below = order_;
    std::erase_if(below, [&](Index b) { return b == a || !necessary(a, b); });
    if (below.empty()) return "-";
    if (below.count() == names_.count() - 1 && names_.count() > 2) return "all others";
    return io::listed(io::names_of(names_.labels(), below), most_named_in_a_cell);
  }

  void write_ranges(const ValueRanges& ranges) const {
    const Index least_regret = ranges.minimax_regret();
    const auto& on_average = ranges.max_regret_on_average;
    io::write_line(out_, "Values and regret. The one of least maximum regret",
                   std::isinf(ranges.max_regret[least_regret]) ? " on average" : "", ", is ",
                   names_[least_regret], io::stop_note(ranges.stopped));
    io::LabelledTable table{"",
                            {"Alternative", "Least value", "Greatest", "Max regret",
                             on_average ? "On average" : "", "Can be first"}};
    const bool is_final = analysis_.verdict && analysis_.verdict->stopped == Stopped::no;
    for (const Index a : order_) {
      table.add({names_[a], ranges.values[a].low, ranges.values[a].high, ranges.max_regret[a],
                 on_average ? io::TableCell{(*on_average)[a]} : io::TableCell{},
                 !is_contender(analysis_, a) ? "no"
                 : is_final                  ? "yes"
                                             : "?"});
    }
    write_table(table);
    io::LabelledTable weights{"", {"Criterion", "Least weight", "Greatest"}};
    for (Index j = 0; j < ranges.weights.count(); ++j)
      weights.add({analysis_.table.criterion_names()[j], ranges.weights[j].low, ranges.weights[j].high});
    out_ << weights << '\n';
  }

  void write_volume(const VolumeShare& found) const {
    if (found.flat)
      return io::write_line(out_,
                            "The statements hold an equality, so their share of all value functions is 0.\n");
    io::write_line(out_, "The statements leave a share ", io::brief(found.share, 3),
                   " of all value functions (from ", io::brief(found.low, 3), " to ",
                   io::brief(found.high, 3), "; ", name_of(found.prior), " prior)",
                   io::stop_note(found.stopped), ".\n");
  }

  void write_functions() const {
    if (analysis_.scores && analysis_.parts.scores) {
      io::write_line(out_, "Scores", analysis_.table.has_distributions() ? " on average" : "",
                     analysis_.allows_for_errors || analysis_.choices || !has_statements()
                         ? ", under the mean value function"
                         : ", under the mean of the value functions that agree with the statements");
      io::write_text(out_, *analysis_.scores, analysis_.table, options_);
    }
    if (shows_representative(analysis_)) {
      const Representative& chosen = *analysis_.representative;
      io::write_line(out_, analysis_.conflict ? "The least-violating function" : "Representative function",
                     chosen.slack ? concat(" (the analytic centre of those with the widest slack, ",
                                           io::brief(*chosen.slack), ")")
                                  : " (the analytic centre of all)");
      io::write_text(out_, chosen, analysis_.table, options_);
    }
    if (const auto& chosen = analysis_.discriminating) {
      io::write_line(out_, "Discriminating function (",
                     chosen->least_necessary_gap ? concat("settled pairs differ by at least ",
                                                          io::brief(*chosen->least_necessary_gap), ", and ")
                                                 : "",
                     "open pairs by at most ", io::brief(chosen->greatest_open_gap), ")");
      io::write_text(out_, *chosen, analysis_.table, options_);
    }
  }

  std::ostream& out_;
  const Analysis& analysis_;
  io::TextOptions options_;
  const Names& names_;
  List<Index> order_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_text(std::ostream& out, const Analysis& analysis, TextOptions options) {
  detail::AnalysisText{out, analysis, options}.write();
}

}  // namespace rankwise::io
