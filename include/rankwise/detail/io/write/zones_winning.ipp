#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/zones_csv.hpp"
#include "rankwise/detail/io/write/zones_json.hpp"
#include "rankwise/detail/io/write/zones_text.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/io/zones_csv.hpp"
#include "rankwise/io/zones_json.hpp"
#include "rankwise/io/zones_text.hpp"
#include "rankwise/io/zones_winning.hpp"
#include "rankwise/zones/winning_bridge.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string weights_text(const ZoneBox& box) {
  Labels parts;
  for (const ZoneLimit& limit : box) {
    using detail::concat;
    parts.push_back(limit.input + " weighs " +
                    (limit.low == -infinity   ? concat("at most ", limit.high)
                     : limit.high == infinity ? concat("at least ", limit.low)
                                              : concat(limit.low, " to ", limit.high)));
  }
  return detail::join(parts, " and ");
}

RANKWISE_INLINE void write_text(std::ostream& out, const WinningWeights& found) {
  using namespace detail::zones_text;
  for (const auto& [name, first, boxes] : found.alternatives) {
    write_line(out, name, " is first in ", share_text(first), " of the draws.");
    for (const WinningBox& box : boxes) {
      if (box.limits.empty()) {
        write_line(out, box.certified ? "  Proved: it is first whatever the weights."
                                      : "  No box of weights was found that makes it likelier.");
      } else if (box.certified) {
        write_line(out, "  Proved: it is first whenever ", weights_text(box.limits), " (",
                   share_text(box.coverage), " of its wins).");
      } else {
        write_line(out, "  Not proved: it is first in ", share_text(box.density), " of the draws where ",
                   weights_text(box.limits), " (", share_text(box.coverage), " of its wins).");
      }
    }
  }
  write_line(out, "\nA proof covers every compatible function with such weights. Shares are from ",
             counted(found.samples, "uniform draw"), " (seed ", found.seed, ")",
             found.ignores_rank_statements ? ", and leave out the statements on ranks." : ".");
  write_stop(out, found.stopped);
}

RANKWISE_INLINE void write_json(std::ostream& out, const WinningWeights& found) {
  JsonWriter json{out};
  json.object([&] {
    json.member("criteria", found.criteria);
    json.objects("alternatives", found.alternatives, [&](const WinningAlternative& alternative) {
      json.member("name", alternative.name).member("first", alternative.first);
      json.objects("boxes", alternative.boxes, [&](const WinningBox& box) {
        detail::zones_json::write_box(json, box.limits);
        json.member("certified", box.certified).member("support", box.support);
        json.member("coverage", box.coverage).member("density", box.density);
      });
    });
    json.member("samples", found.samples).member("ignores_rank_statements", found.ignores_rank_statements);
    json.member("seed", found.seed).member("stopped", name_of(found.stopped));
  });
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const WinningWeights& found) {
  Labels names;
  List<WinningBox> boxes;
  for (const WinningAlternative& alternative : found.alternatives) {
    for (Index k = 0; k < alternative.boxes.count(); ++k) {
      names.push_back(detail::concat(alternative.name, ", box ", k + 1));
      boxes.push_back(alternative.boxes[k]);
    }
  }
  const CsvFolder csv{folder};
  detail::zones_csv::write_boxes(csv, names, boxes);
  csv.write("figures", "name", names, {"certified", "support", "coverage", "density"}, [&](Index k, Index c) {
    const WinningBox& box = boxes[k];
    return c == 0 ? (box.certified ? 1.0 : 0.0) : c == 1 ? box.support : c == 2 ? box.coverage : box.density;
  });
}

}  // namespace rankwise::io
