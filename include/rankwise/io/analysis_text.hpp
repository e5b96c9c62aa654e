#pragma once

#include <algorithm>
#include <ostream>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise {
namespace io {

struct TextOptions {
  /// The most alternatives that any one section lists.
  Index top = 20;
};

}  // namespace io

namespace detail {

/// " (stopped by the time limit)", or nothing for a finished run.
inline std::string stop_note(Stopped stopped) {
  if (stopped == Stopped::no) return {};
  return stopped == Stopped::time_limit ? " (stopped by the time limit)"
         : stopped == Stopped::callback ? " (interrupted)"
                                        : " (stopped by the work limit)";
}

class AnalysisText {
 public:
  AnalysisText(std::ostream& out, const Analysis& analysis, io::TextOptions options)
      : out_{out},
        analysis_{analysis},
        names_{analysis.table.alternatives()},
        order_{best_first(analysis)},
        shown_(order_.begin(), order_.begin() + std::clamp<Index>(options.top, 1, order_.count())) {}

  void write() const {
    if (analysis_.conflict) write_conflict(*analysis_.conflict);
    if (analysis_.ranking) write_ranking(*analysis_.ranking);
    if (analysis_.robust) write_certainties(*analysis_.robust);
    if (analysis_.smaa) write_odds(*analysis_.smaa);
    if (analysis_.representative) write_representative(*analysis_.representative);
    if (const Labels constant = analysis_.table.uninformative_criteria(); !constant.empty()) {
      line("Uninformative, since all alternatives are equal on them: ", io::listed(constant), ".\n");
    }
  }

 private:
  static List<Index> best_first(const Analysis& analysis) {
    if (analysis.ranking) return analysis.ranking->ranking.order();
    if (analysis.smaa) return descending_order(analysis.smaa->pairwise_winning.probabilities.rowwise().sum());
    if (analysis.representative) return analysis.representative->ranking.order();
    Vector beaten = Vector::Zero(analysis.table.rows());
    for (Index a = 0; analysis.robust && a < beaten.size(); ++a)
      beaten[a] = static_cast<double>(analysis.robust->necessary.count_in_row(a));
    return descending_order(beaten);
  }

  template <class... Parts>
  void line(const Parts&... parts) const {
    out_ << io::printable(concat(parts...)) << '\n';
  }

  void close(const io::TextTable& table) const {
    out_ << table;
    if (shown_.count() < order_.count()) line("  ... and ", order_.count() - shown_.count(), " more");
    line();
  }

  template <class Test>
  Labels those(const Test& test) const {
    Labels found;
    for (const Index a : order_) {
      if (test(a)) found.push_back(names_[a]);
    }
    return found;
  }

  void write_conflict(const Conflict& conflict) const {
    line("The statements are inconsistent, so there is no ranking. ",
         conflict.quoted.count() == 1 ? "This one cannot hold" : "These cannot all hold",
         stop_note(conflict.stopped), ":");
    for (const std::string& statement : conflict.quoted) line("  ", statement);
    line();
  }

  void write_ranking(const DerivedRanking& best) const {
    const Smaa& odds = *analysis_.smaa;
    line("Ranking that agrees most with the pairwise odds (",
         best.optimal ? "proved optimal"
                      : concat("not proved optimal: it scores ", io::fixed(best.objective, 2), " of at most ",
                               io::fixed(best.bound, 2)),
         ")");
    io::TextTable table{{"Rank", "Alternative", "First", "Beats the next"}, "rl"};
    for (Index k = 0; k < shown_.count(); ++k) {
      const Index a = order_[k];
      Labels row{concat(best.ranking.ranks[a]), names_[a], io::percent(odds.rank_acceptability(a, 0))};
      if (k + 1 < order_.count()) {
        const Index next = order_[k + 1];
        const bool certain = analysis_.robust && !analysis_.robust->possible(next, a);
        row.push_back(best.ranking.ranks[a] == best.ranking.ranks[next] ? "tied"
                      : certain                                         ? "certain"
                                : io::percent(odds.pairwise_winning(a, next)));
      }
      table.add(std::move(row));
    }
    close(table);
  }

  void write_certainties(const RobustRelations& robust) const {
    const Relation& necessary = robust.necessary;
    const Index n = names_.count();
    line("What is certain, under every value function that agrees with the statements",
         stop_note(robust.stopped));
    Index settled = 0;
    for (Index a = 0; a < n; ++a) {
      for (Index b = 0; b < a; ++b) settled += necessary(a, b) || necessary(b, a) ? 1 : 0;
    }
    line("  ", settled, " of ", io::counted(n * (n - 1) / 2, "pair"), " settled.");
    if (const Labels winners = those([&](Index a) { return necessary.count_in_row(a) == n; });
        !winners.empty()) {
      line("  Always first: ", io::listed(winners), ".");
    } else {
      const auto unbeaten = [&](Index a) { return robust.possible.count_in_row(a) == n; };
      line("  No certain winner. Not surely beaten by any one other: ", io::listed(those(unbeaten)), ".");
    }
    io::TextTable table{{"Alternative", "Surely at least as good as"}, "ll"};
    for (const Index a : shown_) {
      const Labels below = those([&](Index b) { return b != a && necessary(a, b); });
      table.add({names_[a], below.empty()                     ? "-"
                            : below.count() == n - 1 && n > 2 ? "all others"
                                                              : io::listed(below, 6)});
    }
    close(table);
  }

  void write_odds(const Smaa& odds) const {
    if (odds.samples == 0) return line("No samples were drawn", stop_note(odds.stopped), ".\n");
    line("Probability of each rank, to within ", io::brief(100 * odds.max_error, 2),
         " points (uniform prior, ", io::counted(odds.samples, "sample"), ", seed ", odds.seed, ")",
         stop_note(odds.stopped));
    const Index ranks = std::min<Index>(names_.count(), 8);
    Labels header{"Alternative"};
    for (Index rank = 1; rank <= ranks; ++rank) header.push_back(concat(rank));
    if (ranks < names_.count()) header.emplace_back("Lower");
    io::TextTable table{header, "l"};
    for (const Index a : shown_) {
      Labels row{names_[a]};
      const auto shares = odds.rank_acceptability.probabilities.row(a);
      for (Index k = 0; k < ranks; ++k) row.push_back(io::percent(shares[k]));
      if (ranks < names_.count())
        row.push_back(
            io::percent(shares.head(ranks).sum() == 0 ? 1 : shares.tail(names_.count() - ranks).sum()));
      table.add(std::move(row));
    }
    close(table);

    line("Weights: their mean, and their mean where an alternative is first");
    Labels criteria{""};
    criteria.insert(criteria.end(), odds.criteria.begin(), odds.criteria.end());
    io::TextTable weights{criteria, "l"};
    const auto add = [&](const std::string& label, const Vector& values) {
      Labels row{label};
      for (const double weight : values) row.push_back(io::fixed(weight));
      weights.add(std::move(row));
    };
    add("(mean)", odds.mean_weights);
    for (const Index a : shown_) {
      if (odds.central_weights[a]) add(names_[a], *odds.central_weights[a]);
    }
    out_ << weights << '\n';
  }

  void write_representative(const Representative& chosen) const {
    line(analysis_.conflict ? "The least-violating function" : "Representative function",
         chosen.slack
             ? concat(" (the analytic centre of those with the widest slack, ", io::brief(*chosen.slack), ")")
             : " (the analytic centre of all)");
    line("  Under each criterion: the value in the table, then what it adds.");
    Labels header{"Rank", "Alternative", "Value"};
    Labels weights{"", "(weight)", ""};
    for (Index j = 0; j < chosen.weights.size(); ++j) {
      header.push_back(analysis_.table.criterion_names()[j]);
      weights.push_back(io::fixed(chosen.weights[j]));
    }
    io::TextTable table{header, "rl"};
    table.add(weights);
    const List<Index> order = chosen.ranking.order();
    for (Index k = 0; k < shown_.count(); ++k) {
      const Index a = order[k];
      Labels row{concat(chosen.ranking.ranks[a]), names_[a], io::fixed(chosen.values[a])};
      for (Index j = 0; j < chosen.weights.size(); ++j) {
        row.push_back(
            concat(io::cell_text(analysis_.table, a, j), ": ", io::fixed(chosen.contributions(a, j))));
      }
      table.add(std::move(row));
    }
    close(table);
  }

  std::ostream& out_;
  const Analysis& analysis_;
  const Names& names_;
  List<Index> order_;
  List<Index> shown_;
};

}  // namespace detail

namespace io {

/// The ranking and what is certain, then the odds, the weights and the representative function's working.
inline void write_text(std::ostream& out, const Analysis& analysis, TextOptions options = {}) {
  detail::AnalysisText{out, analysis, options}.write();
}

}  // namespace io
}  // namespace rankwise
