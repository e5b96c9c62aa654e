#pragma once

#include <ostream>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/config.hpp"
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
    if (analysis_.conflict) write_conflict(*analysis_.conflict, analysis_.repairs);
    if (analysis_.ranking) write_ranking(*analysis_.ranking);
    if (analysis_.parts.robust ? analysis_.robust.has_value() : analysis_.extreme_ranks.has_value())
      write_certainties(*analysis_.robust);
    if (analysis_.ranges) write_ranges(*analysis_.ranges);
    if (analysis_.smaa && (analysis_.parts.smaa || !analysis_.ranking))
      io::write_text(out_, *analysis_.smaa, analysis_.sampled_order(), options_);
    if (analysis_.volume) write_volume(*analysis_.volume);
    if (const auto& chosen = analysis_.representative) {
      io::write_line(out_, analysis_.conflict ? "The least-violating function" : "Representative function",
                     chosen->slack ? concat(" (the analytic centre of those with the widest slack, ",
                                            io::brief(*chosen->slack), ")")
                                   : " (the analytic centre of all)");
      io::write_text(out_, *chosen, analysis_.table, options_);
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

 private:
  template <class Test>
  Labels those(const Test& test) const {
    Labels found;
    for (const Index a : order_) {
      if (test(a)) found.push_back(names_[a]);
    }
    return found;
  }

  void write_conflict(const Conflict& conflict, const Repairs& found) const {
    io::write_line(out_, "The statements are inconsistent, so there is no ranking. ",
                   conflict.quoted.count() == 1 ? "This one cannot hold" : "These cannot all hold",
                   io::stop_note(conflict.stopped), ":");
    for (const std::string& statement : conflict.quoted) io::write_line(out_, "  ", statement);
    if (found.repairs.empty()) {
      return io::write_line(
          out_, found.complete
                    ? "\nNo repair exists: the statements marked as certain conflict among themselves.\n"
                    : concat("\nNo repair was found", io::stop_note(found.stopped), ".\n"));
    }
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
    const Smaa& odds = *analysis_.smaa;
    const Labels& ranked = best.ranking.alternatives;
    io::write_line(out_, "Ranking that agrees most with the pairwise odds (",
                   best.optimal ? "proved optimal"
                                : concat("not proved optimal: it scores ", io::fixed(best.objective, 2),
                                         " of at most ", io::fixed(best.bound, 2)),
                   analysis_.parts.smaa ? "" : "; " + io::sampling_note(odds), ")");
    io::TextTable table{{"Rank", "Alternative", "First", "Beats the next"}, "rl"};
    const List<Index> order = best.ranking.order();
    for (const Index k : options_.first_of(indices(order.count()))) {
      const Index a = order[k];
      Labels row{concat(best.ranking.ranks[a]), ranked[a], io::percent(odds.rank_acceptability(a, 0))};
      if (k + 1 < order.count()) {
        const Index next = order[k + 1];
        const bool certain = odds.pairwise_winning(a, next) == 1 && analysis_.robust &&
                             !analysis_.robust->possible(ranked[next], ranked[a]) &&
                             !analysis_.table.has_distributions();
        row.push_back(best.ranking.ranks[a] == best.ranking.ranks[next] ? "tied"
                      : certain                                         ? "certain"
                                : io::percent(odds.pairwise_winning(a, next)));
      }
      table.add(std::move(row));
    }
    out_ << table << options_.rest_note(order.count()) << '\n';
  }

  void write_certainties(const RobustRelations& robust) const {
    const Relation& necessary = robust.necessary;
    const Index n = names_.count();
    io::write_line(
        out_, "What is certain", analysis_.table.uncertain_cells().empty() ? "" : " of expected values",
        ", under every value function that agrees with the statements", io::stop_note(robust.stopped));
    io::write_line(out_, "  ", necessary.related_pairs(), " of ", io::counted(n * (n - 1) / 2, "pair"),
                   " settled.");
    if (const Labels winners = those([&](Index a) { return necessary.count_in_row(a) == n; });
        !winners.empty()) {
      io::write_line(out_, "  Always first: ", io::listed(winners), ".");
    } else if (const auto& ranks = analysis_.extreme_ranks; ranks && ranks->proved()) {
      io::write_line(out_, "  No certain winner. Can be first: ",
                     io::listed(those([&](Index a) { return ranks->best[a] == 1; })), ".");
    } else {
      io::write_line(out_,
                     robust.stopped == Stopped::no
                         ? "  No certain winner. Not surely beaten by any one other: "
                         : "  No winner proved so far. Not yet shown to be beaten: ",
                     io::listed(those([&](Index a) { return robust.possible.count_in_row(a) == n; })), ".");
    }
    const auto& ranks = analysis_.extreme_ranks;
    if (ranks && !ranks->proved())
      io::write_line(out_, "  A rank with a ? is a bound, not proved attainable",
                     io::stop_note(ranks->stopped), ".");
    io::TextTable table{{"Alternative", ranks ? "Ranks" : "", "Surely at least as good as"}, "lll"};
    for (const Index a : options_.first_of(order_)) {
      const Labels below = those([&](Index b) { return b != a && necessary(a, b); });
      const auto end = [](int bound, int attained) { return concat(bound, bound == attained ? "" : "?"); };
      table.add({names_[a],
                 ranks ? concat(end(ranks->best[a], ranks->best_attained[a]), " to ",
                                end(ranks->worst[a], ranks->worst_attained[a]))
                       : "",
                 below.empty()                     ? "-"
                 : below.count() == n - 1 && n > 2 ? "all others"
                                                   : io::listed(below, 6)});
    }
    out_ << table << options_.rest_note(n) << '\n';
  }

  void write_ranges(const ValueRanges& ranges) const {
    io::write_line(out_, "Values and regret. The safest choice, of least maximum regret, is ",
                   names_[ranges.minimax_regret()], io::stop_note(ranges.stopped));
    io::TextTable table{{"Alternative", "Least value", "Greatest", "Max regret", "Can be first"}, "l"};
    for (const Index a : options_.first_of(order_)) {
      const std::optional<bool> can_win = ranges.potentially_optimal[a];
      table.add({names_[a], io::fixed(ranges.values[a].low), io::fixed(ranges.values[a].high),
                 io::fixed(ranges.max_regret[a]), can_win ? (*can_win ? "yes" : "no") : "?"});
    }
    io::TextTable weights{{"Criterion", "Least weight", "Greatest"}, "l"};
    for (Index j = 0; j < ranges.weights.count(); ++j) {
      weights.add({analysis_.table.criterion_names()[j], io::fixed(ranges.weights[j].low),
                   io::fixed(ranges.weights[j].high)});
    }
    out_ << table << options_.rest_note(names_.count()) << '\n' << weights << '\n';
  }

  void write_volume(const VolumeShare& volume) const {
    if (volume.flat)
      return io::write_line(out_,
                            "The statements hold an equality, so their share of all value functions is 0.\n");
    io::write_line(out_, "The statements leave a share ", io::brief(volume.share, 3),
                   " of all value functions (from ", io::brief(volume.low, 3), " to ",
                   io::brief(volume.high, 3), "; uniform prior)", io::stop_note(volume.stopped), ".\n");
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
