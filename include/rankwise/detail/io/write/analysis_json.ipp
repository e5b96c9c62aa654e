#pragma once

#include <ostream>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/core/hasse.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/io/analysis_json.hpp"
#include "rankwise/io/ranking_json.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/io/valuation_output.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_members(JsonWriter& json, const RobustRelations& robust) {
  json.member("necessary", robust.necessary).member("possible", robust.possible);
  const HasseDiagram diagram = hasse_diagram(robust.necessary);
  List<List<Index>> edges;
  for (const auto& [upper, lower] : diagram.edges) edges.push_back({upper, lower});
  json.member("hasse", [&] { json.member("nodes", diagram.nodes).member("edges", edges); });
  json.member("stopped", name_of(robust.stopped));
}

RANKWISE_INLINE void write_members(JsonWriter& json, const ExtremeRanks& ranks) {
  json.member("best", ranks.best).member("worst", ranks.worst).member("proved", ranks.proved());
  json.member("best_attained", ranks.best_attained)
      .member("worst_attained", ranks.worst_attained)
      .member("stopped", name_of(ranks.stopped));
}

RANKWISE_INLINE void write_members(JsonWriter& json, const ValueRanges& ranges) {
  json.member("values", ranges.values)
      .member("weights", ranges.weights)
      .member("max_regret", ranges.max_regret);
  json.member("minimax_regret", ranges.alternatives[ranges.minimax_regret()]);
  json.member("potentially_optimal", ranges.potentially_optimal).member("stopped", name_of(ranges.stopped));
}

RANKWISE_INLINE void write_members(JsonWriter& json, const VolumeShare& volume) {
  json.member("share", volume.share)
      .member("low", volume.low)
      .member("high", volume.high)
      .member("relative_error", volume.relative_error);
  json.member("flat", volume.flat).member("prior", "uniform").member("stopped", name_of(volume.stopped));
}

RANKWISE_INLINE void write_json(std::ostream& out, const Analysis& analysis) {
  JsonWriter json{out};
  const auto part = [&](std::string_view key, const auto& result) {
    if (result) json.member(key, [&] { write_members(json, *result); });
  };
  json.object([&] {
    write_labels(json, analysis.table);
    json.member("uninformative", analysis.table.uninformative_criteria())
        .member("consistent", analysis.consistent());
    json.member("conflict", numbered(analysis.conflict ? analysis.conflict->statements : List<Index>{}));
    const List<Repair>& repairs = analysis.repairs.repairs;
    json.member("repair", numbered(repairs.empty() ? List<Index>{} : repairs[0].statements));
    json.objects("repairs", repairs, [&](const Repair& repair) {
      json.member("statements", numbered(repair.statements)).member("smallest", repair.smallest);
    });
    if (const auto& chosen = analysis.representative) {
      json.member("representative", [&] { write_members(json.member("slack", chosen->slack), *chosen); });
    }
    if (analysis.parts.robust) part("robust", analysis.robust);
    part("extreme_ranks", analysis.extreme_ranks);
    part("ranges", analysis.ranges);
    if (const auto& chosen = analysis.discriminating) {
      json.member("discriminating", [&] {
        write_members(json.member("least_necessary_gap", chosen->least_necessary_gap)
                          .member("greatest_open_gap", chosen->greatest_open_gap),
                      *chosen);
      });
    }
    if (analysis.smaa && analysis.parts.smaa)
      json.member("smaa", [&] { write_members(json, *analysis.smaa, analysis.top_k); });
    if (const auto& best = analysis.ranking) {
      json.member("ranking",
                  [&] { write_members(json.member("prior", name_of(analysis.smaa->prior)), *best); });
    }
    part("volume", analysis.volume);
  });
}

}  // namespace rankwise::io
