#pragma once

#include <algorithm>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"

// What an analysis recommends, in plain words.
namespace rankwise::detail::report {

struct Recommendation {
  std::string headline;
  Labels sentences = {};
};

/// What a probability rests on.
inline std::string odds_basis(const Smaa& odds) {
  const std::string_view prior =
      odds.prior == Prior::uniform
          ? "count all ways of valuing that fit the statements as equally likely (the uniform prior)"
      : odds.prior == Prior::weights
          ? "count all weights that fit the statements as equally likely (the weights prior)"
          : "rest on the draws that were given";
  return concat("The probabilities ", prior, "; another prior would give others.",
                odds.max_error > 0
                    ? concat(" Sampling leaves each within ", io::brief(100 * odds.max_error, 2),
                             " percentage points, with 95% confidence.")
                    : "");
}

class Recommender {
 public:
  explicit Recommender(const Analysis& analysis) : analysis_{analysis}, n_{analysis.table.rows()} {}

  Recommendation recommend() const {
    Recommendation found = choose();
    const auto note = [&](const auto& part, std::string_view work, std::string_view consequence) {
      if (part) note_stop(found.sentences, part->stopped, work, consequence);
    };
    note(analysis_.conflict, "The search for the conflict", "fewer statements may conflict too");
    note(analysis_.smaa, "Sampling",
         has_odds() ? "the probabilities are rougher than was asked for" : "there are no probabilities");
    note(analysis_.robust, "The search for certainties", "more may be certain than is shown");
    note(analysis_.ranges, "The search for ranges", "they may be too wide");
    if (analysis_.ranking && !analysis_.ranking->optimal)
      found.sentences.emplace_back(
          "The full ranking is the best found, and is not proved to agree most with the odds.");
    return found;
  }

 private:
  bool has_odds() const { return analysis_.smaa && analysis_.smaa->samples > 0; }

  template <class Test>
  Labels those(const Test& test) const {
    List<Index> found = analysis_.order();
    std::erase_if(found, [&](Index a) { return !test(a); });
    return io::names_of(analysis_.table.alternatives().labels(), found);
  }

  Recommendation choose() const {
    if (analysis_.conflict) {
      return {"No recommendation yet: the statements conflict.",
              {"No way of valuing the criteria in this model agrees with all that was said. Revise or drop "
               "one of the statements below, and run the analysis again."}};
    }
    const auto& robust = analysis_.robust;
    const Labels winners = those([&](Index a) { return robust && robust->necessary.count_in_row(a) == n_; });
    if (!winners.empty() && !analysis_.table.has_distributions()) return certain(winners);
    Recommendation found = has_odds() ? probable(*analysis_.smaa) : without_odds();
    if (!winners.empty()) {
      found.sentences.push_back(
          concat("Some cells of the table are uncertain. In expected value, nothing can beat ",
                 in_words(winners), '.'));
    } else if (robust && robust->stopped == Stopped::no) {
      found.sentences.push_back(open_field());
    }
    if (has_odds()) found.sentences.push_back(odds_basis(*analysis_.smaa));
    return found;
  }

  Recommendation certain(const Labels& winners) const {
    const RobustRelations& robust = *analysis_.robust;
    const std::string_view basis = analysis_.table.uncertain_cells().empty() ? "" : " in expected value";
    Recommendation found{winners.count() == 1
                             ? concat("Choose ", winners[0], ": nothing can beat it.")
                             : concat(in_words(winners), " tie for first: choose any of them."),
                         {concat("This is certain. No alternative is better", basis,
                                 " under any way of valuing the criteria, in this model, that agrees with "
                                 "the statements. It rests on no prior.")}};
    const Index winner = analysis_.table.alternatives().index_of(winners[0]);
    const Labels level =
        those([&](Index a) { return robust.possible(a, winner) && !robust.necessary(a, winner); });
    if (!level.empty()) found.sentences.push_back(concat("At best, ", in_words(level), " may draw level."));
    return found;
  }

  Recommendation probable(const Smaa& odds) const {
    const RankAcceptability& rai = odds.rank_acceptability;
    const Labels& names = rai.alternatives;
    const List<Index> order = analysis_.sampled_order();
    const Index leader = order[0];
    const bool has_pairs = odds.pairwise_winning.probabilities.size() > 0;
    const PairwiseWinning& beats = odds.pairwise_winning;
    Labels level{names[leader]};
    bool always_tie = has_pairs;
    Index likeliest = leader;
    Index rival = order.back();
    const auto lead_over = [&](Index b) {
      return has_pairs ? beats(leader, b) - beats(b, leader) : rai(leader, 0) - rai(b, 0);
    };
    for (const Index b : order) {
      if (b == leader) continue;
      if (rai(b, 0) > rai(likeliest, 0)) likeliest = b;
      if (lead_over(b) < lead_over(rival) || (b == order[1] && lead_over(b) == lead_over(rival))) rival = b;
      if (lead_over(b) > 2 * odds.max_error) continue;
      level.push_back(names[b]);
      always_tie = always_tie && beats(leader, b) + beats(b, leader) == 0;
    }
    Recommendation found{
        level.count() == 1
            ? concat(names[leader], " is the best choice on what is known, but that is not certain.")
        : always_tie ? concat(in_words(level), " tie as the best choice on what is known.")
                     : concat("No clear leader: it is between ", in_words(level), '.')};
    if (names.count() < n_)
      found.sentences.push_back(concat("The odds compare only ", names.count(), " of the ", n_,
                                       " alternatives, against each other."));
    found.sentences.push_back(
        concat(names[leader], " is first with probability ", io::percent(rai(leader, 0)), '.'));
    if (has_pairs && rival != leader && beats(leader, rival) + beats(rival, leader) > 0) {
      found.sentences.back() += concat(" Against its closest rival, ", names[rival],
                                       ", it wins with probability ", io::percent(beats(leader, rival)),
                                       " and loses with ", io::percent(beats(rival, leader)), '.');
    }
    if (likeliest != leader) {
      found.sentences.push_back(concat(names[likeliest], " is first more often (",
                                       io::percent(rai(likeliest, 0)),
                                       "), but the ranking weighs every place, not only the first."));
    }
    return found;
  }

  Recommendation without_odds() const {
    if (!analysis_.representative)
      return {"No recommendation: this analysis has neither odds nor a certain winner."};
    return {
        concat(first_place(analysis_.representative->ranking), " under one representative way of valuing."),
        {"Others that agree with the statements may rank differently. There are no odds to say how often."}};
  }

  std::string open_field() const {
    const auto& ranges = analysis_.ranges;
    const std::string_view lead = analysis_.table.uncertain_cells().empty()
                                      ? "The statements leave the winner open. "
                                      : "The statements leave the winner in expected value open. ";
    if (ranges && ranges->stopped == Stopped::no) {
      return concat(
          lead,
          "Each of these is first, or tied for first, under some way of valuing that agrees with them: ",
          in_words(those([&](Index a) { return ranges->potentially_optimal[a].value_or(true); })),
          ". The safest choice, which can fall least far behind the best, is ",
          ranges->alternatives[ranges->minimax_regret()], '.');
    }
    return concat(lead, "Not surely beaten by any one other: ",
                  in_words(those([&](Index a) { return analysis_.robust->possible.count_in_row(a) == n_; })),
                  '.');
  }

  const Analysis& analysis_;
  Index n_;
};

}  // namespace rankwise::detail::report
