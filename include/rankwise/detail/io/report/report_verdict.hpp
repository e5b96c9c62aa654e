#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/detail/io/write/analysis_wording.hpp"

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
          ? "count all ways of valuing that fit what is known as equally likely (the uniform prior)"
      : odds.prior == Prior::weights
          ? "count all weights that fit what is known as equally likely (the weights prior)"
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
         !has_odds()                      ? "there are no probabilities"
         : analysis_.smaa->max_error == 0 ? "the mean weights and values are rough"
                                          : "the probabilities are rougher than was asked for");
    note(analysis_.robust, "The search for certainties", "more may be certain than is shown");
    if (analysis_.robust && analysis_.robust->stopped == Stopped::no)
      note(analysis_.verdict, "The check of the leader", "it may be certain, or have fewer rivals");
    note(analysis_.ranges, "The search for ranges", "they may be too wide");
    if (analysis_.ranking && !analysis_.ranking->optimal)
      found.sentences.emplace_back(
          "The full ranking is the best found, and is not proved to agree most with the odds.");
    return found;
  }

 private:
  bool has_odds() const { return analysis_.smaa && analysis_.smaa->samples > 0; }

  Recommendation choose() const {
    if (analysis_.conflict && !has_odds()) {
      return {"No recommendation yet: the statements conflict.",
              {"No way of valuing the criteria in this model agrees with all that was said. Revise or drop "
               "one of the statements below, and run the analysis again."}};
    }
    const auto& verdict = analysis_.verdict;
    if (analysis_.is_score_sheet && analysis_.scores && !analysis_.conflict) return score_sheet();
    if (analysis_.allows_for_errors && has_odds()) return allowing_for_errors();
    if (verdict && verdict->unbeaten) return verdict->certain ? certain(*verdict) : provisional(*verdict);
    Recommendation found = has_odds() ? probable(*analysis_.smaa) : without_odds();
    if (verdict && verdict->stopped == Stopped::no) found.sentences.push_back(open_field(*verdict));
    if (const auto sentence = on_average_sentence(analysis_)) found.sentences.push_back(*sentence);
    if (has_odds()) found.sentences.push_back(odds_basis(*analysis_.smaa));
    return found;
  }

  Recommendation score_sheet() const {
    Recommendation found{first_place(analysis_.scores->ranking) + " under the stated weights."};
    if (hangs_on_rows(analysis_)) found.sentences.push_back(hangs_on_sentence(*analysis_.verdict));
    return found;
  }

  Recommendation allowing_for_errors() const {
    Recommendation found = probable(*analysis_.smaa);
    found.sentences.emplace_back(analysis_.conflict
                                     ? "The statements conflict, so the odds allow for errors in them."
                                     : "The odds allow for errors in the statements.");
    return found;
  }

  Recommendation certain(const Conclusion& verdict) const {
    const RobustRelations& robust = *analysis_.robust;
    Recommendation found{
        verdict.contenders.count() == 1
            ? concat("Choose ", verdict.leader, ": nothing can beat it.")
            : concat(in_words(verdict.contenders), " tie for first: choose any of them."),
        {"This is certain. No alternative is better under any way of valuing the criteria, in "
         "this model, that fits what is known. It rests on no prior."}};
    if (std::string note = uncertain_cells_note(analysis_.table); !note.empty())
      found.sentences.push_back(std::move(note));
    const Index winner = analysis_.table.alternatives().index_of(verdict.leader);
    const auto may_tie = [&](Index a) { return robust.possible(a, winner) && !robust.necessary(a, winner); };
    if (std::ranges::any_of(indices(n_), may_tie))
      found.sentences.emplace_back("At best, another may draw level.");
    return found;
  }

  /// For a leader that is unbeaten with the table as it stands, but not proved so without each other row.
  static Recommendation provisional(const Conclusion& verdict) {
    return {
        concat(in_words(verdict.contenders), verdict.contenders.count() == 1 ? " leads" : " lead",
               ", but that is not certain."),
        {"With these rows, no alternative is better under any way of valuing the criteria, in this model, "
         "that fits what is known.",
         verdict.hangs_on.empty() ? "Some ranges come from the rows, and not every withdrawal was tried."
                                  : hangs_on_sentence(verdict)}};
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
    if (odds.competitors() < n_)
      found.sentences.push_back(concat("The odds compare only ", odds.competitors(), " of the ", n_,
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
    if (!analysis_.scores && !analysis_.representative)
      return {"No recommendation: this analysis has neither odds nor a certain winner."};
    return {analysis_.scores ? first_place(analysis_.scores->ranking) + " under the mean way of valuing."
                             : first_place(analysis_.representative->ranking) +
                                   " under one representative way of valuing.",
            {"Others that fit what is known may rank differently. There are no odds to say how often."}};
  }

  static std::string open_field(const Conclusion& verdict) {
    return concat("The winner is still open. Can be first: ", in_words(verdict.contenders), '.');
  }

  const Analysis& analysis_;
  Index n_;
};

}  // namespace rankwise::detail::report
