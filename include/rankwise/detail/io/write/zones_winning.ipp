#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/ranges_in_use.hpp"
#include "rankwise/detail/io/write/zones_json.hpp"
#include "rankwise/detail/io/write/zones_tables.hpp"
#include "rankwise/detail/io/write/zones_text.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/io/zones_winning.hpp"

namespace rankwise::detail {

/// What is known of one box, with every condition that it has.
inline std::string box_sentence(const WinningWeights& found, const WinningBox& box) {
  using zones_text::share_text;
  const std::string of_wins = concat(" (", share_text(box.coverage), " of its wins).");
  if (!box.certified && !box.is_conditional()) {
    if (box.limits.empty()) return "No box of weights was found that makes it likelier.";
    return concat("Not proved: it is first in ", share_text(box.density), " of the draws where ",
                  io::weights_text(box.limits), of_wins);
  }
  const std::string where = !box.limits.empty() ? concat("whenever ", io::weights_text(box.limits), of_wins)
                            : found.has_statements ? "under all the weights that the statements allow."
                                                   : "whatever the weights.";
  std::string sentence = concat(box.certified    ? "Proved"
                                : box.on_average ? "On average only"
                                                 : "On these scales only",
                                ": it is first ", where);
  if (box.on_average)
    sentence +=
        concat(" With the cells' uncertainty, it is first in ", share_text(box.density), " of such draws.");
  if (!box.hangs_on.empty()) sentence += concat(" That hangs on ", io::listed(box.hangs_on), '.');
  return sentence;
}

}  // namespace rankwise::detail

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
  using detail::zones_text::share_text;
  bool any_hangs = false;
  for (const auto& [name, first, boxes, first_on_average] : found.alternatives) {
    write_line(
        out, name, " is first in ", share_text(first), " of the draws",
        found.has_distributions ? concat(", and on average in ", share_text(first_on_average), '.') : ".");
    for (const WinningBox& box : boxes) {
      write_line(out, "  ", detail::box_sentence(found, box));
      any_hangs = any_hangs || !box.hangs_on.empty();
    }
  }
  write_line(out, "\nA proof covers every compatible function with such weights",
             found.has_distributions ? ", and every value of the uncertain cells.\n\"On average\" takes each "
                                       "of those cells at its expected value."
                                     : ".");
  write_line(out, "A weight is the worth of a whole range: ",
             detail::ranges_text(found.criteria, found.ranges, found.observed), '.');
  if (any_hangs)
    write_line(out,
               "A box hangs on a row whose withdrawal would move an observed range and overturn it. Declared "
               "ranges do not move.");
  write_line(out, "Shares are from ", counted(found.samples, "draw"), " (prior ", name_of(found.prior),
             ", seed ", found.seed, ").");
  write_stop(out, found.stopped);
}

RANKWISE_INLINE void write_json(std::ostream& out, const WinningWeights& found) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("criteria", found.criteria);
    detail::write_scales(json, found.criteria, found.ranges, found.observed);
    json.objects("alternatives", found.alternatives, [&](const WinningAlternative& alternative) {
      json.member("name", alternative.name)
          .member("first", alternative.first)
          .member("first_on_average", alternative.first_on_average);
      json.objects("boxes", alternative.boxes, [&](const WinningBox& box) {
        detail::zones_json::write_box(json, box.limits);
        json.member("certified", box.certified).member("support", box.support);
        json.member("coverage", box.coverage).member("density", box.density);
        json.member("on_average", box.on_average).member("hangs_on", box.hangs_on);
      });
    });
    json.member("samples", found.samples).member("ignores_rank_statements", found.ignores_rank_statements);
    json.member("prior", name_of(found.prior))
        .member("seed", found.seed)
        .member("stopped", name_of(found.stopped));
  });
}

RANKWISE_INLINE Tables tables_of(const WinningWeights& found) {
  Labels names;
  List<WinningBox> boxes;
  LabelledTable figures{"figures",
                        {"name", "certified", "support", "coverage", "density", "on_average", "hangs_on"}};
  for (const WinningAlternative& alternative : found.alternatives) {
    for (Index k = 0; k < alternative.boxes.count(); ++k) {
      const WinningBox& box = boxes.emplace_back(alternative.boxes[k]);
      names.push_back(concat(alternative.name, ", box ", k + 1));
      figures.add({names.back(), box.certified, box.support, box.coverage, box.density, box.on_average,
                   join(box.hangs_on, ", ")});
    }
  }
  Tables tables = detail::box_tables(names, boxes);
  tables.push_back(figures);
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const WinningWeights& found) {
  write_csv(folder, tables_of(found));
}

}  // namespace rankwise::io
