#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"
#include "rankwise/detail/io/write/srmp_members.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const SrmpParameters& model) {
  detail::JsonWriter json{out};
  json.object([&] { detail::write_srmp_members(json, model); });
}

RANKWISE_INLINE void save_srmp(const std::filesystem::path& path, const SrmpParameters& model) {
  write_file(path, [&](std::ostream& out) { write_json(out, model); });
}

RANKWISE_INLINE SrmpParameters parse_srmp(std::string_view text, const std::string& source) {
  const JsonValue saved = JsonValue::parse(text, source, "rankwise-srmp", 1);
  SrmpParameters model;
  for (const JsonValue& criterion : saved["criteria"].items()) {
    const bool is_cost = criterion["direction"].choice({"max", "min"}) == 1;
    model.criteria.push_back(
        {criterion["name"].text(),
         is_cost ? Direction::minimize : Direction::maximize,
         {.levels = criterion.contains("levels") ? criterion["levels"].texts() : Labels{}}});
  }
  for (const JsonValue& weight : saved["weights"].items())
    model.weights.push_back(weight.integer(1, limits::srmp_total_weight));
  for (const JsonValue& profile : saved["profiles"].items()) model.profiles.push_back(profile.numbers());
  for (const JsonValue& profile : saved["order"].items())
    model.order.push_back(
        static_cast<int>(profile.integer(0, std::max<Index>(model.profiles.count() - 1, 0))));
  return detail::at_place(source, [&] { return SrmpModel<>{std::move(model)}.parameters(); });
}

RANKWISE_INLINE SrmpParameters read_srmp(const std::filesystem::path& path) {
  return parse_srmp(read_file(path, limits::json_bytes), path.string());
}

RANKWISE_INLINE List<double> parse_profile(const List<Criterion>& criteria, std::string_view text) {
  return detail::at_place("profile " + detail::quote(text), [&] {
    const List<std::string_view> cells = detail::uncertain_cell::split(text, ',');
    if (cells.count() != criteria.count())
      detail::refuse("give ", criteria.count(), " values between commas, one for each criterion, not ",
                     cells.count());
    List<double> values;
    for (const Criterion& criterion : criteria) {
      const std::string_view cell = cells[values.count()];
      const Labels& levels = criterion.scale.levels;
      const auto value = levels.empty() ? detail::number_format::plain_number(cell)
                                        : static_cast<double>(Names{"level", levels}.index_of(cell));
      if (!value)
        detail::refuse(detail::quote(cell), " is not a number, for ", detail::quote(criterion.name));
      values.push_back(*value);
    }
    return values;
  });
}

}  // namespace rankwise::io
