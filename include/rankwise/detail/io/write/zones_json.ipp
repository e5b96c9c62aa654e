#pragma once

#include <optional>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/zones_json.hpp"
#include "rankwise/io/zones_json.hpp"

namespace rankwise::detail::zones_json {

inline void write_figures(JsonWriter& json, const ZoneFigures& figures) {
  json.member("records", figures.records)
      .member("support", figures.support)
      .member("coverage", figures.coverage);
  json.member("density", figures.coverage ? std::optional{figures.mean} : std::nullopt)
      .member("mean", figures.mean);
}

inline void write_zone(JsonWriter& json, const Zone& zone) {
  write_box(json, zone.limits);
  write_figures(json, zone.in_sample);
  const auto held_out = [&] { write_figures(json, zone.held_out.value_or(ZoneFigures{})); };
  json.member("held_out", zone.held_out ? std::optional{held_out} : std::nullopt);
  json.member("holds_up", zone.holds_up)
      .member("region", zone.region > 0 ? std::optional{zone.region} : std::nullopt);
}

inline void write_changes(JsonWriter& json, std::string_view key, const AspiredZones& found,
                          const List<AspirationRelaxation>& changes) {
  json.objects(key, changes, [&](const AspirationRelaxation& change) {
    const Aspiration& aspiration = found.aspirations[change.aspiration];
    json.member("column", aspiration.column).member("from", aspiration.level).member("to", change.level);
    json.member("by", change.by).member("in_deviations", change.in_deviations);
  });
}

inline void write_left_out(JsonWriter& json, const List<DecidingColumn>& columns) {
  json.objects("left_out", columns, [&](const DecidingColumn& column) {
    json.member("column", column.name)
        .member("rule", column.good_where.empty() ? std::nullopt : std::optional{rule_of(column.good_where)});
  });
}

inline void write_counts(JsonWriter& json, const ClassCounts& counts) {
  json.member("records", counts.records())
      .member("counts", counts.counts)
      .member("probabilities", counts.probabilities());
}

}  // namespace rankwise::detail::zones_json

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Zones& found) {
  using namespace detail::zones_json;
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("score", found.score).member("inputs", found.inputs);
    json.member("overall", [&] { write_figures(json, found.overall); });
    json.objects("zones", found.zones, [&](const Zone& zone) { write_zone(json, zone); });
    json.member("best", found.best())
        .member("min_records", found.min_records)
        .member("held_out_records", found.held_out_records);
    write_left_out(json, found.left_out);
    json.member("seed", found.seed).member("stopped", name_of(found.stopped));
  });
}

RANKWISE_INLINE void write_json(std::ostream& out, const AspiredZones& found) {
  using namespace detail::zones_json;
  detail::JsonWriter json{out};
  const auto write = [&](const AspiredZone& zone) {
    write_zone(json, zone);
    json.member("means", zone.means);
    write_changes(json, "relax", found, zone.shortfalls);
  };
  const AspirationCheck& check = found.check;
  json.object([&] {
    json.objects("aspirations", detail::indices(found.aspirations.count()), [&](Index k) {
      const auto& [column, direction, level] = found.aspirations[k];
      json.member("column", column).member(direction == Direction::maximize ? "at_least" : "at_most", level);
      json.member("records", check.meeting[k]).member("best", check.best[k]);
    });
    json.member("can_be_met", check.can_be_met).member("meeting_all", check.meeting_all);
    write_changes(json, "relax_one", found, check.relax_one);
    write_changes(json, "relax_together", found, check.relax_together);
    json.objects("zones", found.zones, write);
    const auto nearest = [&] { write(found.nearest.value_or(AspiredZone{})); };
    json.member("nearest", found.nearest ? std::optional{nearest} : std::nullopt);
    write_left_out(json, found.left_out);
    json.member("seed", found.seed).member("stopped", name_of(found.stopped));
  });
}

RANKWISE_INLINE void write_json(std::ostream& out, const ZoneTree& tree) {
  using namespace detail::zones_json;
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("target", tree.target).member("classes", tree.classes).member("inputs", tree.inputs);
    json.objects("zones", tree.leaves, [&](const ZoneLeaf& leaf) {
      write_box(json, leaf.limits);
      json.member("class", tree.classes[leaf.in_sample.likeliest()]);
      write_counts(json, leaf.in_sample);
      const auto held_out = [&] { write_counts(json, leaf.held_out); };
      json.member("held_out", tree.held_out_accuracy ? std::optional{held_out} : std::nullopt);
    });
    json.member("accuracy", tree.accuracy).member("held_out_accuracy", tree.held_out_accuracy);
    write_left_out(json, tree.left_out);
    json.member("seed", tree.seed).member("stopped", name_of(tree.stopped));
  });
}

}  // namespace rankwise::io
