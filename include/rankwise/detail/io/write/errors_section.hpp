#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/core/ahp.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

inline std::string consistency_sentence(const RatioMatrix& matrix) {
  const double ratio = matrix.consistency_ratio();
  return concat("The ratios among ", io::in_words(matrix.names()), " have a consistency ratio of ",
                io::fixed(ratio),
                ratio > RatioMatrix::usual_limit ? ", above the usual limit of 0.1: go over them again."
                                                 : ", within the usual limit of 0.1.");
}

/// The few statements that are most in doubt, for people.
inline io::LabelledTable suspects_table(const EstimatedErrors& errors, const Statements& said) {
  constexpr Index most_listed = 8;
  constexpr double worth_a_look = 0.2;
  io::LabelledTable table{"", {"statement", "mistaken", "said"}};
  table.align("rrl");
  for (const Index i : descending_order(errors.suspects)) {
    if (table.rows() == most_listed || errors.suspects[i] < worth_a_look) break;
    table.add({i + 1, io::percent(errors.suspects[i]), said[i].text});
  }
  return table;
}

inline Section section_of(const EstimatedErrors& errors, const Analysis& analysis) {
  const Statements& said = analysis.statements;
  const List<RatioMatrix> matrices = RatioMatrix::among(said);
  Section section{"Errors in the statements"};
  section.sentences.push_back(concat("The odds allow for mistakes: about ", io::percent(errors.rate),
                                     " of statements like these are estimated to be wrong."));
  for (const RatioMatrix& matrix : matrices) section.sentences.push_back(consistency_sentence(matrix));
  io::LabelledTable suspects = suspects_table(errors, said);
  section.sentences.emplace_back(suspects.rows() > 0 ? "These are the most likely to be mistaken:"
                                                     : "No statement stands out as mistaken.");
  if (suspects.rows() > 0) section.for_people.push_back(std::move(suspects));

  section.for_files.emplace_back("suspects", Labels{"statement", "text", "mistaken"}, said.count(),
                                 [&errors, &said](Index i, Index column) -> io::TableCell {
                                   if (column == 0) return i + 1;
                                   return column == 1 ? io::TableCell{said[i].text} : errors.suspects[i];
                                 });
  section.write_json = [&errors, matrices](JsonWriter& json) {
    json.member("errors", [&] {
      json.member("rate", errors.rate)
          .member("slip_rate", errors.slip_rate)
          .member("sharpness", errors.sharpness)
          .member("suspects", errors.suspects)
          .objects("matrices", matrices, [&](const RatioMatrix& matrix) {
            json.member("criteria", matrix.names())
                .member("consistency_ratio", matrix.consistency_ratio())
                .member("eigenvector", matrix.weights());
          });
    });
  };
  return section;
}

}  // namespace rankwise::detail
