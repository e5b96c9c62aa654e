#pragma once

#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

inline std::string rank_span(int best, int worst) {
  return best == worst ? concat(best) : concat(best, " to ", worst);
}

inline std::string most_needed_gap_sentence(const GapPriority& gap, bool has_odds) {
  const std::string start = concat("Fill in ", gap.criterion, " for ", gap.alternative, " first: ");
  if (gap.first.low < gap.first.high)
    return concat(start, "it can take its probability of being first from ", io::percent(gap.first.low),
                  " to ", io::percent(gap.first.high), '.');
  const std::string effect =
      gap.best_rank < gap.worst_rank
          ? concat("it can move it between ranks ", gap.best_rank, " and ", gap.worst_rank, '.')
          : concat("it can move its score by ", io::brief(gap.value.high - gap.value.low, 2), '.');
  return concat(has_odds ? "No one gap changed a first place in any draw. " : "", start, effect);
}

inline Section section_of(const GapPriorities& found, const Analysis& /*analysis*/) {
  if (found.gaps.empty()) return {};
  Section section{.title = "Gaps"};
  section.write_json = [&found](JsonWriter& json) {
    json.objects("gaps", found.gaps, [&](const GapPriority& gap) {
      json.member("alternative", gap.alternative).member("criterion", gap.criterion);
      json.member("first", found.samples > 0 ? std::optional{gap.first} : std::nullopt)
          .member("value", gap.value);
      json.member("worst_rank", gap.worst_rank).member("best_rank", gap.best_rank);
    });
  };
  section.sentences = {concat(io::counted(found.gaps.count(), "cell is", "cells are"),
                              " missing. What is called sure holds whatever a gap contains, and the odds "
                              "draw it from its column's other cells."),
                       most_needed_gap_sentence(found.gaps[0], found.samples > 0)};
  if (found.stopped != Stopped::no)
    section.sentences.push_back(
        io::stop_sentence(found.stopped, "The run", "the probabilities are rough or missing"));
  io::LabelledTable shown{"", {"Alternative", "Criterion", "First, if worst", "if best", "Score", "Rank"}};
  io::LabelledTable all{"gap_priorities",
                        {"alternative", "criterion", "first if worst", "first if best", "least value",
                         "greatest value", "worst rank", "best rank"}};
  for (const GapPriority& gap : found.gaps) {
    const auto drawn = [&](io::TableCell cell) {
      return found.samples > 0 ? std::move(cell) : io::TableCell{};
    };
    shown.add({gap.alternative, gap.criterion, drawn(io::percent(gap.first.low)),
               drawn(io::percent(gap.first.high)),
               concat(io::fixed(gap.value.low), " to ", io::fixed(gap.value.high)),
               rank_span(gap.best_rank, gap.worst_rank)});
    all.add({gap.alternative, gap.criterion, drawn(gap.first.low), drawn(gap.first.high), gap.value.low,
             gap.value.high, gap.worst_rank, gap.best_rank});
  }
  section.for_people.push_back(std::move(shown.align("ll")));
  section.for_files.push_back(std::move(all));
  return section;
}

}  // namespace rankwise::detail
