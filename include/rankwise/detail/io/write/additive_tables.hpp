#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/additive/criterion_range.hpp"
#include "rankwise/additive/smaa_result.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/ranking/acceptability.hpp"

// Tables and sentences on additive models that several results, or both the text and the report, show.
namespace rankwise::detail {

/// Expected ranks and the holistic index need every rank's acceptability.
inline bool has_all_ranks(const Smaa& odds) {
  return odds.rank_acceptability.probabilities.cols() == odds.competitors();
}

inline std::string leaders_sentence(const Smaa& odds) {
  return concat("All ", odds.competitors(),
                " alternatives were ranked, and the odds were kept for the leading ",
                odds.rank_acceptability.alternatives.count(), '.');
}

inline io::LabelledTable weight_ranges_table(const Labels& criteria, const List<Interval>& ranges) {
  return {"weight_ranges", "criterion", criteria, Labels{"least", "greatest"},
          [&ranges](Index j, Index c) { return c == 0 ? ranges[j].low : ranges[j].high; }};
}

/// "Model: linear, a weighted sum". A model of the user's own goes by its name alone.
inline std::string model_in_words(const std::string& name) {
  return concat("Model: ", name.empty() ? "additive" : name,
                name == "linear"      ? ", a weighted sum"
                : name == "piecewise" ? ", a sum of marginal values that can bend between segments"
                : name == "general"   ? ", a sum of marginal values of any monotone shape"
                : name == "choquet"   ? ", an integral with interactions in pairs"
                                      : "");
}

inline constexpr std::string_view meaning_of_a_weight =
    "A weight is the worth of going from a criterion's worst end to its best.";

/// Each criterion's ends, in the user's units, and where they come from.
inline io::LabelledTable scales_for_people(const Table& table, const List<CriterionRange>& scales) {
  io::LabelledTable rows{"", {"Criterion", "Worst", "Best", "Range"}};
  for (const CriterionRange& scale : scales) {
    const Criterion& criterion = table.criteria()[table.criterion_names().index_of(scale.criterion)];
    const std::string low = io::value_text(criterion, scale.range.low);
    const std::string high = io::value_text(criterion, scale.range.high);
    const bool more_is_better = criterion.direction == Direction::maximize;
    rows.add({criterion.name, more_is_better ? low : high, more_is_better ? high : low,
              scale.declared ? "declared" : "observed in the table"});
  }
  return rows.align("lrrl");
}

inline void write_model(std::ostream& out, const std::string& model, const Table& table,
                        const List<CriterionRange>& scales) {
  io::write_line(out, model_in_words(model), ".\n  ", meaning_of_a_weight);
  out << scales_for_people(table, scales);
}

/// Nothing unless exact weights missed 1 by the rounding of their typed digits.
inline std::optional<std::string> rescaling_sentence(std::optional<double> stated_sum) {
  if (!stated_sum) return std::nullopt;
  return concat("The weights add up to ", io::brief(*stated_sum, 10), " as typed, and were rescaled to 1.");
}

/// What "certain" takes an uncertain cell to be, or nothing for a plain table.
inline std::string uncertain_cells_note(const Table& table) {
  bool has_lottery = false;
  for (const auto& [place, cell] : table.uncertain_cells()) has_lottery = has_lottery || !cell.is_redrawn();
  Labels sentences;
  if (table.has_distributions())
    sentences.emplace_back("\"Surely\" covers every value that the uncertain cells can take.");
  if (has_lottery) sentences.emplace_back("A lottery counts with its expected value.");
  return join(sentences, " ");
}

}  // namespace rankwise::detail
