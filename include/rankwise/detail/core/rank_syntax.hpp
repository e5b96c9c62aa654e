#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/core/statement_syntax.hpp"

/// "2 <= rank(Alba) <= 5" and "Alba in the top 3".
namespace rankwise::detail::syntax {

inline bool is_rank(std::string_view side) { return take_opening(side, {"rank"}) && side.ends_with(')'); }

inline Index read_rank_number(std::string_view text) {
  text = trim_typed(text);
  Index rank = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), rank);
  if (fault != std::errc{} || end != text.data() + text.size() || rank < 1 || rank > limits::alternatives) {
    refuse("a rank is compared with a whole number from 1, not with ", quote(text));
  }
  return rank;
}

inline List<Claim> read_rank_requirements(const Chain& chain, const Table& table) {
  return chain.claims(chain.sides, [&](std::string_view greater, Sense sense, std::string_view lesser) {
    const bool is_floor = is_rank(greater);
    std::string_view name = is_floor ? greater : lesser;
    if (!is_rank(name))
      refuse("neither ", quote(greater), " nor ", quote(lesser), " is a rank, such as rank(name)");
    take_opening(name, {"rank"});
    name.remove_suffix(1);
    RankRequirement claim{table.alternatives()[index_of_name(table.alternatives(), name_in(name))]};
    const Index number = read_rank_number(is_floor ? lesser : greater);
    const Index step = sense == Sense::strict ? 1 : 0;
    if (is_floor || sense == Sense::equal) claim.best = number + step;
    if (!is_floor || sense == Sense::equal) claim.worst = number - step;
    return claim;
  });
}

/// Nothing unless the text has that form. It is a chain instead if what stands before "in top" holds a sign.
inline std::optional<RankRequirement> read_in_top(std::string_view text, const Table& table) {
  const std::string lower = lowercase(text);
  for (const std::string_view words : {" is in the top ", " in the top ", " in top "}) {
    const std::size_t at = lower.rfind(words);
    if (at == std::string::npos ||
        lower.find_first_not_of("0123456789 ", at + words.size()) != std::string::npos)
      continue;
    const std::string_view subject = trim_typed(text.substr(0, at));
    if (!subject.ends_with('\'') && subject.find_first_of("<>=~") != std::string_view::npos) continue;
    const Index alternative = index_of_name(table.alternatives(), name_in(subject));
    return RankRequirement{table.alternatives()[alternative], 1,
                           read_rank_number(text.substr(at + words.size()))};
  }
  return std::nullopt;
}

}  // namespace rankwise::detail::syntax
