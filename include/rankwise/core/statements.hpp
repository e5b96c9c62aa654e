#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"

namespace rankwise {

/// How a claim's left side stands to its right side: >, >= or =.
enum class Sense { strict, weak, equal };

/// U(left) against U(right).
struct Comparison {
  std::string left;
  Sense sense = Sense::strict;
  std::string right;
};

/// factor × w(criterion).
struct WeightTerm {
  double factor = 1;
  std::string criterion;
};

/// The sum of factor × w(criterion) against a number.
struct WeightRelation {
  List<WeightTerm> terms;
  Sense sense = Sense::weak;
  double number = 0;
};

/// factor × i(one, other).
struct InteractionTerm {
  double factor = 1;
  std::string one;
  std::string other;
};

/// A WeightRelation whose sum also holds factor × i(one, other): interactions, which only the Choquet model
/// has.
struct InteractionRelation {
  List<InteractionTerm> interactions;
  WeightRelation rest;
};

/// U(a) − U(b) against U(c) − U(d), on all criteria or only on those listed.
struct Intensity {
  std::string a;
  std::string b;
  Sense sense = Sense::strict;
  std::string c;
  std::string d;
  Labels criteria = {};
};

/// best <= the alternative's rank <= worst.
struct RankRequirement {
  std::string alternative;
  Index best = 1;
  Index worst = limits::alternatives;
};

using Claim = std::variant<Comparison, WeightRelation, InteractionRelation, Intensity, RankRequirement>;

/// One thing that the decision maker said. A chain is one statement with a claim for each link.
struct Statement {
  std::string text;  ///< The user's own words, which conflicts and errors quote.
  List<Claim> claims;
  std::string origin = {};  ///< Where it was written, such as "cars.toml:7", if anywhere.
  bool certain = false;     ///< No repair may drop it.
};

}  // namespace rankwise

namespace rankwise::detail {

constexpr std::string_view symbol_of(Sense sense, std::string_view equal) {
  return sense == Sense::strict ? " > " : sense == Sense::weak ? " >= " : equal;
}

std::string text_of(const WeightRelation& relation);

}  // namespace rankwise::detail

namespace rankwise {

/// What the decision maker has said, in order. Names are checked when the statements meet a table.
///
///     Statements said;
///     said.prefer("Alba", "Brio").more_important("price", "boot");
class Statements {
 public:
  Statements& add(Statement statement);

  Statements& prefer(const std::string& better, const std::string& worse) { return chain({better, worse}); }
  Statements& weakly_prefer(const std::string& better, const std::string& worse);
  Statements& indifferent(const std::string& one, const std::string& other);

  /// Alternatives from best to worst, as one statement.
  Statements& chain(const Labels& alternatives, Sense sense = Sense::strict);

  /// w(more) > w(less).
  Statements& more_important(const std::string& more, const std::string& less);

  /// Criteria from the most important to the least, as one statement.
  Statements& weight_order(const Labels& criteria, Sense sense = Sense::strict);

  /// low <= w(criterion) <= high.
  Statements& weight_between(const std::string& criterion, double low, double high);

  /// w(more) >= ratio × w(less).
  Statements& weight_ratio(const std::string& more, double ratio, const std::string& less,
                           Sense sense = Sense::weak);

  /// Any linear relation: weights({{1, "price"}, {1, "boot"}}, Sense::weak, 0.5).
  Statements& weights(List<WeightTerm> terms, Sense sense, double number);

  /// intensity({"Alba", "Brio", Sense::strict, "Coda", "Duna"}): Alba leads Brio by more than Coda leads
  /// Duna.
  Statements& intensity(const Intensity& claim);

  /// Two criteria reinforce each other, or with a `sign` of -1 make each other redundant.
  Statements& interaction(const std::string& one, const std::string& other, double sign = 1);

  /// best <= rank(alternative) <= worst, where 1 is the first place.
  Statements& rank_between(const std::string& alternative, Index best, Index worst);
  Statements& in_top(const std::string& alternative, Index places);

  /// Marks the latest statement as one that no repair may drop.
  Statements& certainly();

  /// For messages: "cars.toml:7: statement 2 'Alba > Brio'". Indices count from 0, printed numbers from 1.
  std::string describe(Index i) const;

  /// The earliest `count` statements, or all if there are fewer.
  Statements first(Index count) const;

  const Statement& operator[](Index i) const { return statements_[i]; }
  Index count() const { return statements_.count(); }
  auto begin() const { return statements_.begin(); }
  auto end() const { return statements_.end(); }

 private:
  template <class Spell, class Link>
  Statements& add_links(const Labels& names, std::string_view symbol, const Spell& spell, const Link& link) {
    if (names.count() < 2) detail::refuse("a chain needs at least two names");
    Statement statement{spell(names[0]), {}};
    for (Index i = 1; i < names.count(); ++i) {
      statement.text += detail::concat(symbol, spell(names[i]));
      statement.claims.emplace_back(link(names[i - 1], names[i]));
    }
    return add(std::move(statement));
  }

  List<Statement> statements_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/statements.ipp"
#endif
