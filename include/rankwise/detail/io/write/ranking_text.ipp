#pragma once

#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/io/ranking_text.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string describe(const RankingModel& model) {
  const std::string source =
      model.source == RankingSource::rai ? "RAI"
      : model.source == RankingSource::pwi
          ? "PWI"
          : concat(brief(model.rai_weight), " RAI + ", brief(1 - model.rai_weight), " PWI");
  return concat(source, ", ", name_of(model.objective), model.ties ? ", with ties" : ", strict");
}

RANKWISE_INLINE LabelledTable ranking_table(const Ranking& ranking) {
  LabelledTable rows{"", {"Rank", "Alternative"}};
  for (const Index a : ranking.order()) rows.add({ranking.ranks[a], ranking.alternatives[a]});
  return rows.align("rl");
}

RANKWISE_INLINE void write_text(std::ostream& out, const DerivedRanking& best) {
  out << "Ranking (" << describe(best.model) << ")\n";
  out << ranking_table(best.ranking) << '\n';

  const RankingObjective objective = best.model.objective;
  if (best.zeros > 0) {
    out << "The product is 0, with " << counted(best.zeros, "zero") << ". The other logarithms add up to "
        << brief(best.tie_break, 7);
  } else {
    out << (objective == RankingObjective::sum   ? "Sum of the chosen probabilities: "
            : objective == RankingObjective::min ? "Least chosen probability: "
                                                 : "Sum of the chosen probabilities' logarithms: ")
        << brief(best.objective, 7);
  }
  out << (best.optimal ? ". Proved optimal.\n"
                       : ". Not proved optimal: the bound is " + brief(best.bound, 7) + ".\n");
  write_stop(out, best.stopped, "The search",
             best.optimal                          ? "another optimum may have a greater sum"
             : best.stopped == Stopped::work_limit ? "a greater effort may find a better ranking"
                                                   : "this is the best ranking so far");
}

}  // namespace rankwise::io
