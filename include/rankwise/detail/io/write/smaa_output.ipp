#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "rankwise/additive/smaa.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/ranking/acceptability.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string sampling_note(const Smaa& odds) {
  return detail::concat("to within ", brief(100 * odds.max_error, 2), " points; ", name_of(odds.prior),
                        " prior, ", counted(odds.samples, "sample"), ", seed ", odds.seed);
}

RANKWISE_INLINE bool has_all_ranks(const Smaa& odds) {
  return odds.rank_acceptability.probabilities.cols() == odds.rank_acceptability.probabilities.rows();
}

RANKWISE_INLINE void write_members(JsonWriter& json, const Smaa& odds, Index top) {
  const RankAcceptability& rai = odds.rank_acceptability;
  json.member("alternatives", rai.alternatives).member("rai", rai.probabilities);
  if (odds.pairwise_winning.probabilities.size() > 0) json.member("pwi", odds.pairwise_winning.probabilities);
  json.member("mean_weights", odds.mean_weights)
      .member("central_weights", odds.central_weights)
      .member("confidence", odds.confidence);
  if (has_all_ranks(odds))
    json.member("expected_ranks", expected_ranks(rai)).member("holistic", holistic_acceptability(rai));
  top = std::min(top, rai.probabilities.cols());
  json.member("top_k", top).member("top", top_acceptability(rai, top));
  json.member("prior", name_of(odds.prior)).member("seed", odds.seed).member("samples", odds.samples);
  json.member("effective_samples", odds.effective_samples).member("max_error", odds.max_error);
  json.member("dimension", odds.dimension).member("stopped", name_of(odds.stopped));
}

RANKWISE_INLINE void write_csv(const CsvFolder& csv, const Smaa& odds, Index top) {
  const RankAcceptability& rai = odds.rank_acceptability;
  const Labels& names = rai.alternatives;
  const Labels ranks = numerals(rai.probabilities.cols());
  csv.write("rai", "alternative", names, ranks, rai);
  if (odds.pairwise_winning.probabilities.size() > 0)
    csv.write("pwi", "alternative", names, names, odds.pairwise_winning);
  csv.write("central_weights", "alternative", names, odds.criteria, [&](Index a, Index j) {
    return odds.central_weights[a] ? (*odds.central_weights[a])[j] : std::nan("");
  });
  csv.write("mean_weights", "criterion", odds.criteria, {"weight"},
            [&](Index j, Index) { return odds.mean_weights[j]; });
  const Vector none = Vector::Constant(names.count(), std::nan(""));
  top = std::min(top, rai.probabilities.cols());
  const List<Vector> columns{top_acceptability(rai, top), has_all_ranks(odds) ? expected_ranks(rai) : none,
                             has_all_ranks(odds) ? holistic_acceptability(rai) : none};
  csv.write("acceptability", "alternative", names,
            {detail::concat("top ", std::min(top, ranks.count())), "expected rank", "holistic", "confidence"},
            [&](Index a, Index c) {
              return c < columns.count() ? columns[c][a] : odds.confidence[a].value_or(std::nan(""));
            });
  const Labels settings{std::string{name_of(odds.prior)}, detail::concat(odds.seed),
                        detail::concat(odds.samples), detail::concat(odds.max_error)};
  csv.write("sampling", "setting", {"prior", "seed", "samples", "max_error"}, {"value"},
            [&](Index r, Index) { return settings[r]; });
}

RANKWISE_INLINE void write_text(std::ostream& out, const Smaa& odds, const List<Index>& order,
                                TextOptions options) {
  if (odds.samples == 0) {
    out << (odds.stopped == Stopped::work_limit
                ? "No sample met the rank requirements: they leave too thin a set"
                : "No samples were drawn")
        << stop_note(odds.stopped) << ".\n\n";
    return;
  }
  const RankAcceptability& rai = odds.rank_acceptability;
  out << "Probability of each rank (" << sampling_note(odds) << ")" << stop_note(odds.stopped) << '\n';
  const Index ranks = std::min<Index>(rai.probabilities.cols(), 8);
  const bool has_more = ranks < rai.alternatives.count();
  const Vector expected = has_all_ranks(odds) ? expected_ranks(rai) : Vector{};
  Labels header{"Alternative"};
  for (Index rank = 1; rank <= ranks; ++rank) header.push_back(detail::concat(rank));
  if (has_more) header.emplace_back("Lower");
  if (has_all_ranks(odds)) header.emplace_back("Mean rank");
  TextTable table{header, "l"};
  for (const Index a : options.first_of(order)) {
    Labels row{rai.alternatives[a]};
    for (Index k = 0; k < ranks; ++k) row.push_back(percent(rai(a, k)));
    const double lower = 1 - rai.probabilities.row(a).head(ranks).sum();
    if (has_more) row.push_back(percent(lower < 1e-12 ? 0 : lower));
    if (has_all_ranks(odds)) row.push_back(fixed(expected[a], 1));
    table.add(std::move(row));
  }
  out << table << options.rest_note(order.count())
      << "\nWeights: their mean, and their mean where an alternative is first\n";

  const bool any_doubt =
      std::ranges::any_of(odds.confidence, [](const auto& factor) { return factor.value_or(1) < 1; });
  Labels criteria{""};
  criteria.insert(criteria.end(), odds.criteria.begin(), odds.criteria.end());
  if (any_doubt) criteria.emplace_back("Confidence");
  TextTable weights{criteria, "l"};
  const auto add = [&](const std::string& label, const Vector& values, std::optional<double> confidence) {
    Labels row{label};
    for (const double weight : values) row.push_back(fixed(weight));
    if (any_doubt && confidence) row.push_back(percent(*confidence));
    weights.add(std::move(row));
  };
  add("(mean)", odds.mean_weights, {});
  for (const Index a : options.first_of(order)) {
    if (odds.central_weights[a]) add(rai.alternatives[a], *odds.central_weights[a], odds.confidence[a]);
  }
  out << weights << '\n';
}

}  // namespace rankwise::io
