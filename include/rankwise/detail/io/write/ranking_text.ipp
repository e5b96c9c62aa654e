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
          : detail::concat(brief(model.rai_weight), " RAI + ", brief(1 - model.rai_weight), " PWI");
  return detail::concat(source, ", ", name_of(model.objective), model.ties ? ", with ties" : ", strict");
}

RANKWISE_INLINE void write_text(std::ostream& out, const DerivedRanking& best) {
  out << "Ranking (" << describe(best.model) << ")\n";
  TextTable table{{"Rank", "Alternative"}, "rl"};
  for (const Index a : best.ranking.order())
    table.add({detail::concat(best.ranking.ranks[a]), best.ranking.alternatives[a]});
  out << table << '\n';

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
