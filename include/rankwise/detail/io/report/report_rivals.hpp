#pragma once

// Why each alternative is behind the leader, and what would have been enough.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/detail/io/write/analysis_wording.hpp"

namespace rankwise::detail::report {

/// Compares each of the rows that a report shows with the leader, by their scores. The analysis must outlive
/// it.
class Rivals {
 public:
  Rivals(const Analysis& analysis, const List<Index>& order)
      : analysis_{analysis},
        table_{analysis.table},
        leader_{analysis.verdict ? table_.alternatives().index_of(analysis.verdict->leader) : order[0]},
        shown_{analysis.scores ? shown_of(order) : List<Index>{}} {
    std::erase(shown_, leader_);
  }

  /// Those that add_to() gives an entry, in order.
  Labels names() const { return io::names_of(table_.alternatives().labels(), shown_); }

  void add_to(io::HtmlPage& page) const {
    if (shown_.empty()) return;
    page.heading(
        concat("Each against ", table_.alternatives()[leader_]),
        concat("Values run from 0 to 1, and are those at the ", analysis_.is_score_sheet ? "stated" : "mean",
               " weights. What would have been enough is a change on one criterion, within its range, "
               "with the scales and all else as they are."));
    for (Index k = 0; k < shown_.count(); ++k) {
      Labels sentences{odds_clause(shown_[k]), losses_sentence(shown_[k]), enough_sentence(shown_[k])};
      std::erase(sentences, "");
      page.entry(k, table_.alternatives()[shown_[k]] + ':', join(sentences, " "));
    }
    page.note_rest(shown_.count(), table_.rows() - 1, "others");
  }

 private:
  static constexpr Index most_named = 3;

  double behind(Index a) const { return analysis_.scores->values[leader_] - analysis_.scores->values[a]; }

  std::string odds_clause(Index a) const {
    const Names& names = table_.alternatives();
    if (analysis_.is_score_sheet) return {};
    if (analysis_.robust && !is_conditional(analysis_) && analysis_.robust->necessary(leader_, a))
      return "It cannot be better.";
    if (!analysis_.smaa || analysis_.smaa->samples == 0) return {};
    const PairwiseWinning& wins = analysis_.smaa->pairwise_winning;
    const auto was_counted = [&](Index row) { return std::ranges::count(wins.alternatives, names[row]) > 0; };
    if (wins.probabilities.size() == 0 || !was_counted(a) || !was_counted(leader_)) return {};
    const double odds = wins(names[a], names[leader_]);
    return odds > 0 ? concat("It is better with probability ", io::percent(odds), '.')
                    : "It was better in no sample.";
  }

  /// Those of some criteria or groups on which it loses most, with what each costs it.
  std::string costliest(Index a, const List<Index>& nodes) const {
    const RowMatrix& parts = analysis_.scores->contributions;
    const Vector by_criterion = parts.row(leader_) - parts.row(a);
    Vector losses(nodes.count());
    for (Index k = 0; k < losses.size(); ++k) losses[k] = table_.tree().sum_under(nodes[k], by_criterion);
    Labels named;
    for (const Index k : first_of(descending_order(losses), most_named)) {
      if (losses[k] > rounding_tolerance)
        named.push_back(concat(table_.tree().names()[nodes[k]], " (", io::fixed(losses[k]), ')'));
    }
    return in_words(named);
  }

  std::string losses_sentence(Index a) const {
    const double gap = behind(a);
    const std::string place =
        std::abs(gap) <= tolerance::equal_values
            ? "It is level"
            : concat("It is ", std::abs(gap) < 0.001 ? io::brief(std::abs(gap), 1) : io::fixed(std::abs(gap)),
                     gap > 0 ? " behind" : " ahead");
    const std::string criteria = costliest(a, indices(table_.columns()));
    if (criteria.empty()) return place + '.';
    const CriteriaTree& tree = table_.tree();
    const std::string groups = tree.has_groups() ? costliest(a, tree.children(CriteriaTree::root)) : "";
    return concat(place, ", and loses most on ",
                  groups.empty() || groups == criteria ? "" : groups + "; in detail, on ", criteria, '.');
  }

  /// The least change of one cell that draws level, and the share of the criterion's range that it takes.
  std::optional<std::pair<double, std::string>> enough_on(Index a, Index j) const {
    constexpr int halvings = 30;
    const ValueFunction<>& function = analysis_.scores->function;
    const Scale<>& scale = function.feature_map().scales()[j];
    const Interval range = table_.range(j);
    Vector cells = table_.values().row(a);
    const double now = cells[j];
    const auto worth = [&](double value) {
      cells[j] = value;
      return function.feature_map().interacts() ? function(cells) : function.marginal(j, value);
    };
    const double needed = worth(now) + behind(a) - tolerance::tie;
    double enough = scale.worst_and_best_in(range).second;
    if (table_.uncertain(a, j) != nullptr || worth(enough) < needed) return std::nullopt;
    double too_little = now;
    for (int halving = 0; halving < halvings; ++halving) {
      const double middle = std::midpoint(too_little, enough);
      (worth(middle) >= needed ? enough : too_little) = middle;
    }
    const Criterion& criterion = table_.criteria()[j];
    // Three digits of the range are all that anyone reads. Rounding goes towards the better side.
    const double unit =
        criterion.scale.levels.empty() ? std::pow(10, std::floor(std::log10(range.high - range.low)) - 2) : 1;
    const double rounded =
        unit * (enough > now ? std::ceil(too_little / unit) : std::floor(too_little / unit));
    if (range.contains(rounded) && worth(rounded) >= needed) enough = rounded;
    return std::pair{std::abs(enough - now) / (range.high - range.low),
                     concat(criterion.name, " at ", io::value_text(criterion, enough), " in place of ",
                            io::value_text(criterion, now))};
  }

  std::string enough_sentence(Index a) const {
    // Under PROMETHEE, a change to one row moves the others' scores too.
    if (behind(a) <= tolerance::equal_values || analysis_.model == "promethee") return {};
    List<std::pair<double, std::string>> changes;
    for (Index j = 0; j < table_.columns(); ++j) {
      if (auto change = enough_on(a, j)) changes.push_back(std::move(*change));
    }
    if (changes.empty()) return "No change on one criterion would have been enough.";
    std::ranges::sort(changes);
    Labels smallest;
    for (const Index k : first_of(indices(changes.count()), most_named))
      smallest.push_back(changes[k].second);
    return concat("Enough to draw level: ", join(smallest, "; or "), '.');
  }

  const Analysis& analysis_;
  const Table& table_;
  Index leader_;
  List<Index> shown_;
};

}  // namespace rankwise::detail::report
