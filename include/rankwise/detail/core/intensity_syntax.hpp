#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/core/statement_syntax.hpp"

/// "Alba - Brio > Coda - Duna on price, boot". Names may hold hyphens and the word "on", so the table decides
/// where a side is cut.
namespace rankwise::detail::syntax {

using Difference = std::pair<std::string, std::string>;

/// A side with more bytes or minus signs than this is no difference of two names, which keeps the search for
/// the cut short.
inline constexpr std::size_t longest_difference = 2'000;
inline constexpr Index most_cuts = 40;

inline std::optional<Index> find_spelled(const Names& names, std::string_view text) {
  text = trim_typed(text);
  if (const auto found = find_name(names, text)) return found;
  if (!(text.size() > 1 && text.starts_with('\'') && text.ends_with('\'')) &&
      !(text.starts_with("‘") && text.ends_with("’")))
    return std::nullopt;
  const auto quoted = take_quoted(text);
  return text.empty() ? find_name(names, *quoted) : std::nullopt;
}

/// Nothing if no minus sign stands between two known names. With `insist`, a spaced one is taken to be meant.
inline std::optional<Difference> read_difference(std::string_view side, const Names& names, bool insist) {
  std::optional<Difference> found;
  std::optional<std::pair<std::string_view, std::string_view>> spaced;
  List<std::pair<std::size_t, std::string_view>> cuts;
  const std::size_t searched = side.size() <= longest_difference ? side.size() : 0;
  for (std::size_t at = 1; at < searched; ++at) {
    if (std::string_view right = side.substr(at); !take_any(right, minus_signs).empty())
      cuts.emplace_back(at, right);
  }
  if (cuts.count() > most_cuts) cuts.clear();
  for (const auto& [at, right] : cuts) {
    if (side[at - 1] == ' ' && right.starts_with(' ')) spaced.emplace(side.substr(0, at), right);
    const auto a = find_spelled(names, side.substr(0, at));
    const auto b = a ? find_spelled(names, right) : std::nullopt;
    if (!b) continue;
    if (found) refuse(quote(side), " can be cut into two names in several ways; put them in single quotes");
    found.emplace(names[*a], names[*b]);
  }
  if (found || !insist) return found;
  if (!spaced) refuse(quote(side), " is not the difference of two alternatives, such as A - B");
  return Difference{names[index_of_name(names, name_in(spaced->first))],
                    names[index_of_name(names, name_in(spaced->second))]};
}

inline Labels read_criteria_list(std::string_view text, const Names& criteria) {
  if (const auto whole = find_name(criteria, trim_typed(text))) return {criteria[*whole]};
  Labels listed;
  do {
    take_blanks(text);
    auto name = take_quoted(text);
    if (!name) {
      name = trim_typed(text.substr(0, text.find(',')));
      text.remove_prefix(std::min(text.find(','), text.size()));
    }
    listed.push_back(criteria[index_of_name(criteria, *name)]);
    limits::require(listed.count(), limits::criteria, "criteria");
    take_blanks(text);
  } while (take(text, ","));
  if (!text.empty()) refuse("unexpected ", quote(text), " in the list of criteria");
  return listed;
}

/// Cuts "on price, boot" off the last side. is_whole(text) says whether a text is a side as it stands.
template <class IsWhole>
Labels take_criteria(std::string_view& side, const Table& table, const IsWhole& is_whole) {
  if (is_whole(side)) return {};
  const std::string lower = lowercase(side.substr(0, longest_difference));
  std::size_t at = lower.find(" on ");
  while (at != std::string::npos && !is_whole(side.substr(0, at)) &&
         lower.find(" on ", at + 1) != std::string::npos) {
    at = lower.find(" on ", at + 1);
  }
  if (at == std::string::npos) return {};
  // Otherwise it is more likely a mistyped name, such as Stoke on Trend.
  if (!is_whole(side.substr(0, at)) && !find_spelled(table.tree().names(), side.substr(at + 4)) &&
      side.find(',', at) == std::string_view::npos)
    return {};
  Labels criteria = read_criteria_list(side.substr(at + 4), table.tree().names());
  side = side.substr(0, at);
  return criteria;
}

/// Nothing unless some side is a difference of two alternatives, and is not itself the name of one.
inline std::optional<List<Claim>> read_intensities(Chain chain, const Table& table) {
  const Names& names = table.alternatives();
  const auto is_difference = [&](std::string_view side) {
    return !find_name(names, side) && read_difference(side, names, false);
  };
  const auto has_known_half = [&](std::string_view side) {
    const std::size_t at = side.find(" - ");
    return at != std::string_view::npos && !find_spelled(names, side) && !side.ends_with('\'') &&
           (find_name(names, side.substr(0, at)) || find_name(names, side.substr(at + 3)));
  };
  if (std::ranges::none_of(chain.sides, is_difference) && std::ranges::none_of(chain.sides, has_known_half))
    return std::nullopt;
  const Labels criteria = take_criteria(chain.sides.back(), table, [&](std::string_view side) {
    return read_difference(side, names, false).has_value();
  });
  limits::require(chain.signs.count() * criteria.count(), limits::statement_links,
                  "signs times criteria in one statement");
  List<Difference> sides;
  for (const std::string_view side : chain.sides) sides.push_back(*read_difference(side, names, true));
  return chain.claims(sides, [&](const Difference& greater, Sense sense, const Difference& lesser) {
    return Intensity{greater.first, greater.second, sense, lesser.first, lesser.second, criteria};
  });
}

}  // namespace rankwise::detail::syntax
