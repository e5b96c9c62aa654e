#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/class_syntax.hpp"
#include "rankwise/detail/core/intensity_syntax.hpp"
#include "rankwise/detail/core/rank_syntax.hpp"
#include "rankwise/detail/core/statement_syntax.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/core/weight_expression.hpp"

namespace rankwise::detail::syntax {

inline List<Claim> read_comparisons(Chain chain, const Table& table) {
  const Labels criteria = take_criteria(chain.sides.back(), table, [&](std::string_view text) {
    return find_spelled(table.alternatives(), text).has_value();
  });
  limits::require(chain.signs.count() * criteria.count(), limits::statement_links,
                  "signs times criteria in one statement");
  Labels names;
  for (const std::string_view side : chain.sides) {
    const std::string name = name_in(side);
    if (!find_name(table.alternatives(), name) && find_name(table.tree().names(), name)) {
      refuse(quote(name), find_name(table.criterion_names(), name) ? " is a criterion" : " is a group",
             ", not an alternative; for its weight, write ", weight_text(name));
    }
    for (const Exclusion& row : table.excluded()) {
      if (row.alternative == name)
        refuse(quote(name), " is excluded (", row.reason, "), so no statement may name it");
    }
    names.push_back(table.alternatives()[index_of_name(table.alternatives(), name)]);
  }
  return chain.claims(names, [&](const std::string& better, Sense sense, const std::string& worse) -> Claim {
    if (criteria.empty()) return Comparison{better, sense, worse};
    return Intensity{better, worse, sense, worse, worse, criteria};
  });
}

inline List<Claim> read_weight_relations(const Chain& chain, const Table& table) {
  List<Fraction> values;
  for (const std::string_view side : chain.sides) {
    values.push_back(ExpressionReader{side, table.tree().names()}.read());
  }
  List<Claim> claims =
      chain.claims(values, [&](const Fraction& greater, Sense sense, const Fraction& lesser) {
        return weight_relation(greater, sense, lesser, table.tree().names());
      });
  for (Index i = 0; i < claims.count(); ++i) {
    auto* relation = std::get_if<WeightRelation>(&claims[i]);
    if (relation == nullptr || relation->sense != Sense::equal || relation->terms.count() != 1) continue;
    for (const auto& [weight, number] : {std::pair{i, i + 1}, std::pair{i + 1, i}}) {
      if (values[weight].is_one_weight() && values[number].is_number())
        relation->rounding = rounding_of(chain.sides[number]);
    }
  }
  return claims;
}

/// Picks the kind of claim. Each kind has a test on a side and a reader. A side that names an alternative
/// passes no test, and comparisons come last, since they explain an unknown name best.
inline List<Claim> read_claims(const Chain& chain, const Table& table) {
  const auto any_side = [&](const auto& test) {
    return std::ranges::any_of(chain.sides, [&](std::string_view side) {
      std::string_view rest = side;
      return !take_quoted(rest) && test(side) && !find_name(table.alternatives(), side);
    });
  };
  if (any_side(is_rank)) return read_rank_requirements(chain, table);
  if (auto intensities = read_intensities(chain, table)) return std::move(*intensities);
  if (any_side(mentions_weight)) return read_weight_relations(chain, table);
  return read_comparisons(chain, table);
}

}  // namespace rankwise::detail::syntax

namespace rankwise {

RANKWISE_INLINE Statement parse_statement(std::string_view text, const Table& table) {
  using namespace detail::syntax;
  Statement statement{std::string{text}, {}};
  text = detail::trim_typed(text);
  constexpr std::string_view mark = "certain:";
  statement.certain = detail::lowercase(text.substr(0, mark.size())) == mark;
  if (statement.certain) text.remove_prefix(mark.size());
  if (const auto top = read_in_top(text, table)) {
    statement.claims = {*top};
  } else if (const auto example = read_class_assignment(text, table)) {
    statement.claims = {*example};
  } else {
    statement.claims = read_claims(split_chain(text), table);
  }
  return statement;
}

RANKWISE_INLINE Statements parse_statements(const Labels& texts, const Table& table) {
  Statements said;
  for (const std::string& text : texts) {
    try {
      said.add(parse_statement(text, table));
    } catch (const InputError& error) {
      detail::refuse(detail::quote(text), ": ", error.what());
    }
  }
  return said;
}

}  // namespace rankwise
