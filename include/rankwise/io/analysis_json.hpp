#pragma once

#include <ostream>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/io/json_writer.hpp"

namespace rankwise {
namespace detail {

/// Statements are numbered from 1 in all output.
inline List<Index> numbers_of(List<Index> statements) {
  for (Index& i : statements) ++i;
  return statements;
}

inline void write_members(io::JsonWriter& json, const Valuation& valuation) {
  json.member("weights", valuation.weights).member("values", valuation.values);
  json.member("ranks", valuation.ranking.ranks).member("contributions", valuation.contributions);
}

inline void write_members(io::JsonWriter& json, const Smaa& odds) {
  json.member("rai", odds.rank_acceptability.probabilities)
      .member("pwi", odds.pairwise_winning.probabilities);
  json.member("mean_weights", odds.mean_weights).member("central_weights", odds.central_weights);
  json.member("confidence", odds.confidence)
      .member("expected_ranks", expected_ranks(odds.rank_acceptability));
  json.member("holistic", holistic_acceptability(odds.rank_acceptability));
  json.member("prior", name_of(odds.prior)).member("seed", odds.seed).member("samples", odds.samples);
  json.member("effective_samples", odds.effective_samples).member("max_error", odds.max_error);
  json.member("dimension", odds.dimension).member("stopped", name_of(odds.stopped));
}

inline void write_members(io::JsonWriter& json, const DerivedRanking& best) {
  json.member("ranks", best.ranking.ranks)
      .member("objective", best.objective)
      .member("optimal", best.optimal);
  json.member("bound", best.bound).member("stopped", name_of(best.stopped));
}

}  // namespace detail

namespace io {

inline void write_json(std::ostream& out, const Analysis& analysis) {
  JsonWriter json{out};
  json.object([&] {
    json.member("alternatives", analysis.table.alternatives().labels());
    json.member("criteria", analysis.table.criterion_names().labels());
    json.member("uninformative", analysis.table.uninformative_criteria());
    json.member("consistent", analysis.consistent());
    json.member("conflict",
                detail::numbers_of(analysis.conflict ? analysis.conflict->statements : List<Index>{}));
    if (const auto& chosen = analysis.representative) {
      json.member("representative",
                  [&] { detail::write_members(json.member("slack", chosen->slack), *chosen); });
    }
    if (const auto& robust = analysis.robust) {
      json.member("robust", [&] {
        json.member("necessary", robust->necessary).member("possible", robust->possible);
        json.member("stopped", name_of(robust->stopped));
      });
    }
    if (analysis.smaa) json.member("smaa", [&] { detail::write_members(json, *analysis.smaa); });
    if (analysis.ranking) json.member("ranking", [&] { detail::write_members(json, *analysis.ranking); });
  });
}

}  // namespace io
}  // namespace rankwise
