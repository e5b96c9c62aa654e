#pragma once

#include <optional>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/io/ranking_text.hpp"
#include "rankwise/io/report_ranking.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const DerivedRanking& best,
                                        const std::optional<RankAcceptability>& rai,
                                        const std::optional<PairwiseWinning>& pwi) {
  using namespace detail::report;
  if ((rai && rai->alternatives != best.ranking.alternatives) ||
      (pwi && pwi->alternatives != best.ranking.alternatives)) {
    detail::refuse("the indices do not list the ranking's alternatives in its order");
  }
  HtmlPage page{"A ranking from probabilities"};
  Labels sentences{concat(
      "The model is ", describe(best.model), ", and the objective is ", brief(best.objective, 7), ". ",
      best.optimal ? "No ranking has a greater one, though another may equal it."
                   : concat("That is not proved the greatest: the bound is ", brief(best.bound, 7), '.'))};
  const Index leader = best.ranking.order()[0];
  if (rai)
    sentences.push_back(
        concat(rai->alternatives[leader], " is first with probability ", percent((*rai)(leader, 0)), '.'));
  note_stop(sentences, best.stopped, "The search", "this is the best ranking found so far");
  page.verdict(first_place(best.ranking) + '.', sentences);
  add_ranking(page, best.ranking);
  if (rai) {
    page.heading("Probability of each rank", "In percent.");
    add_rank_map(page, *rai, best.ranking.order());
  }
  if (pwi) {
    page.heading("Pairwise probabilities",
                 "The probability, in percent, that the row is better than the column.");
    add_pair_map(page, *pwi, best.ranking.order());
  }
  return page.str();
}

}  // namespace rankwise::io
