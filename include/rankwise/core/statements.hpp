#pragma once

#include <string>

#include "rankwise/core/claims.hpp"
#include "rankwise/detail/core/statements.hpp"

namespace rankwise {

/// One thing that the decision maker said. A chain is one statement with a claim for each link.
struct Statement {
  std::string text;  ///< The user's own words, which conflicts and errors quote.
  List<Claim> claims;
  std::string origin = {};  ///< Where it was written, such as "cars.toml:7", if anywhere.
  bool certain = false;     ///< No repair may drop it.
  /// Sampling takes it as evidence, which can be mistaken. Exact results take it as true.
  bool may_err = false;

  bool is_evidence() const { return may_err && !certain; }
};

/// What the decision maker has said, in order. Names are checked when the statements meet a table.
///
///     Statements said;
///     said.prefer("Alba", "Brio").more_important("price", "boot");
class Statements {
 public:
  /// Appends a statement, such as one from parse_statement().
  Statements& add(Statement statement) &;

  /// better > worse.
  Statements& prefer(const std::string& better, const std::string& worse) &;
  /// better >= worse.
  Statements& weakly_prefer(const std::string& better, const std::string& worse) &;
  /// one ~ other.
  Statements& indifferent(const std::string& one, const std::string& other) &;

  /// better > worse on a group or a criterion, by the part of their value that it gives.
  Statements& prefer_on(const std::string& group, const std::string& better, const std::string& worse,
                        Sense sense = Sense::strict) &;

  /// Alternatives from best to worst, as one statement.
  Statements& chain(const Labels& alternatives, Sense sense = Sense::strict) &;

  /// w(more) > w(less). Here and below, a group may stand for a criterion.
  Statements& more_important(const std::string& more, const std::string& less) &;

  /// Criteria from the most important to the least, as one statement.
  Statements& weight_order(const Labels& criteria, Sense sense = Sense::strict) &;

  /// low <= w(criterion) <= high.
  Statements& weight_between(const std::string& criterion, double low, double high) &;

  /// w(more) >= ratio × w(less).
  Statements& weight_ratio(const std::string& more, double ratio, const std::string& less,
                           Sense sense = Sense::weak) &;

  /// Any linear relation: weights({{1, "price"}, {1, "boot"}}, Sense::weak, 0.5). An exact weight counts as
  /// typed with the fewest digits that spell it.
  Statements& weights(List<WeightTerm> terms, Sense sense, double number) &;

  /// intensity({"Alba", "Brio", Sense::strict, "Coda", "Duna"}): Alba leads Brio by more than Coda leads
  /// Duna.
  Statements& intensity(const Intensity& claim) &;

  /// Two criteria reinforce each other, or with a `sign` of -1 make each other redundant.
  Statements& interaction(const std::string& one, const std::string& other, double sign = 1) &;

  /// best <= rank(alternative) <= worst, where 1 is the first place.
  Statements& rank_between(const std::string& alternative, Index best, Index worst) &;
  /// rank(alternative) <= places.
  Statements& in_top(const std::string& alternative, Index places) &;

  /// Marks the latest statement as one that no repair may drop.
  Statements& certainly() &;

  /// @name On a temporary
  /// The same calls return a value, so that `const auto& said = Statements{}.prefer("A", "B")` is safe.
  /// @{
  Statements add(Statement statement) &&;
  Statements prefer(const std::string& better, const std::string& worse) &&;
  Statements weakly_prefer(const std::string& better, const std::string& worse) &&;
  Statements indifferent(const std::string& one, const std::string& other) &&;
  Statements prefer_on(const std::string& group, const std::string& better, const std::string& worse,
                       Sense sense = Sense::strict) &&;
  Statements chain(const Labels& alternatives, Sense sense = Sense::strict) &&;
  Statements more_important(const std::string& more, const std::string& less) &&;
  Statements weight_order(const Labels& criteria, Sense sense = Sense::strict) &&;
  Statements weight_between(const std::string& criterion, double low, double high) &&;
  Statements weight_ratio(const std::string& more, double ratio, const std::string& less,
                          Sense sense = Sense::weak) &&;
  Statements weights(List<WeightTerm> terms, Sense sense, double number) &&;
  Statements intensity(const Intensity& claim) &&;
  Statements interaction(const std::string& one, const std::string& other, double sign = 1) &&;
  Statements rank_between(const std::string& alternative, Index best, Index worst) &&;
  Statements in_top(const std::string& alternative, Index places) &&;
  Statements certainly() &&;
  /// @}

  /// For messages: "cars.toml:7: statement 2 'Alba > Brio'". Indices count from 0, printed numbers from 1.
  std::string describe(Index i) const;

  /// The same statements, of which each may err unless it is marked certain.
  Statements with_errors_estimated() const;
  /// Whether any may err, and is not marked certain.
  bool has_evidence() const;

  /// The earliest `count` statements, or all if there are fewer.
  Statements first(Index count) const;

  const Statement& operator[](Index i) const { return statements_[i]; }
  Index count() const { return statements_.count(); }
  auto begin() const { return statements_.begin(); }
  auto end() const { return statements_.end(); }

 private:
  List<Statement> statements_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/statements.ipp"
#endif
