#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/statements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_blocks.hpp"

namespace rankwise::detail::xmcda {

/// What a block's <comparisonType> or, without one, its mcdaConcept says that its pairs mean.
inline std::optional<Sense> sense_of(const Element& block) {
  const Element type = block.child({"comparisontype"});
  const auto says = [&](Tags words) {
    return type ? std::ranges::count(words, lowercase(type.text())) > 0 : block.means(words);
  };
  if (says({"strong", "strict", "strictpreference", "strongpreference"})) return Sense::strict;
  if (says({"weak", "weakpreference"})) return Sense::weak;
  if (says({"indif", "indifferent", "indifference"})) return Sense::equal;
  if (type)
    type.refuse("the comparison type must be strong, strict, weak or indif, not ", quote(type.text()));
  return std::nullopt;
}

/// Reads comparisons, intensities, reference rankings and rank requirements.
class StatementReader {
 public:
  explicit StatementReader(const Roster& alternatives)
      : alternatives_{alternatives}, names_{alternatives.labels()} {}

  Statements read(Blocks& blocks) && {
    for (const Element& block : blocks.take({"alternativessets"})) {
      for (const Element& set : block.all({"alternativesset"})) {
        if (!sets_.emplace(set.attribute("id"), set).second)
          set.refuse("duplicate set ", quote(set.attribute("id")));
      }
    }
    for (const Element& block :
         blocks.take({"alternativescomparisons", "alternativesmatrix", "alternativessetsmatrix"}, sense_of)) {
      if (const auto sense = sense_of(block)) read_pairs(block, *sense);
    }
    if (!sets_.empty() && !sets_are_used_) blocks.note_skipped("<alternativesSets>");
    for (const Element& block : blocks.take({"alternativesvalues"}, holds_rank_intervals))
      read_rank_intervals(block);
    for (const Element& block : blocks.take({"alternativesvalues"}, holds_ranks)) read_ranking(block);
    return std::move(said_);
  }

 private:
  static List<Element> entries_of(const Element& block) {
    return block.all({"alternativevalue", "alternativevalues"});
  }

  static bool holds_ranks(const Element& block) {
    return block.means({"ranking", "ranks", "alternativesranks", "referenceranking"});
  }

  /// The RORUTA services give theirs no mcdaConcept.
  static bool holds_rank_intervals(const Element& block) {
    if (!block.attribute("mcdaconcept").empty())
      return block.means({"rankrequirements", "rankrelatedrequirements"});
    return std::ranges::all_of(entries_of(block), [](const Element& entry) {
      const List<Element> values = values_of(entry);
      return !values.empty() && values[0].child({"lowerbound"}).child({"integer"});
    });
  }

  static List<Element> values_of(const Element& entry) {
    List<Element> contents;
    for (const Element& part : entry.within({"values"}).parts()) {
      if (part.is({"value"})) contents.push_back(part.content());
    }
    return contents;
  }

  /// Whether a value says that its statement is made. The RORUTA services label it with a node of a hierarchy
  /// of criteria, where 0 is the root.
  static bool affirms(const Element& value) {
    if (value.is({"na"}) || (value.is({"label"}) && value.text() == "0")) return true;
    if (value.is({"boolean"})) return value.flag();
    if (value.is({"real", "integer"}) && (value.number() == 0 || value.number() == 1))
      return value.number() == 1;
    value.refuse("this statement has the value ", quote(value.text()),
                 "; degrees of preference and hierarchies of criteria are not read");
  }

  const std::string& name(const Element& reference) const {
    const auto a = alternatives_.find(reference);
    if (!a)
      reference.refuse("alternative ", quote(reference.text()), " is not active, but a statement names it");
    return names_[*a];
  }

  /// One alternative, or the two whose difference is meant.
  Labels side(const Element& holder) {
    Element given = holder.required({"alternativeid", "alternativesset", "alternativessetid"});
    if (given.is({"alternativeid"})) return {name(given)};
    if (given.is({"alternativessetid"})) {
      const auto found = sets_.find(given.text());
      if (found == sets_.end()) given.refuse("unknown set ", quote(given.text()));
      given = found->second;
      sets_are_used_ = true;
    }
    const List<Element> members = given.all({"element"});
    if (members.count() != 2)
      given.refuse("an intensity compares sets of two alternatives, not of ", members.count());
    return {name(members[0].required({"alternativeid"})), name(members[1].required({"alternativeid"}))};
  }

  void add(const Element& where, const Statements& one) {
    Statement statement = one[0];
    statement.origin = where.place();
    at_place(statement.origin, [&] { said_.add(statement); });
  }

  void add_pair(const Element& pair, const Labels& left, Sense sense, const Labels& right) {
    if (!std::ranges::all_of(values_of(pair), affirms)) return;
    if (left.count() != right.count()) pair.refuse("an alternative is compared with a set");
    add(pair, left.count() == 1 ? Statements{}.chain({left[0], right[0]}, sense)
                                : Statements{}.intensity({left[0], left[1], sense, right[0], right[1]}));
  }

  void read_pairs(const Element& block, Sense sense) {
    for (const Element& part : block.all({"pairs", "row"}, {"comparisontype", "valuation"})) {
      if (part.is({"row"})) {
        const Labels left = side(part);
        for (const Element& column : part.all({"column"}, {"alternativeid", "alternativessetid"}))
          add_pair(column, left, sense, side(column));
        continue;
      }
      for (const Element& pair : part.all({"pair"})) {
        pair.all({"initial", "terminal", "value", "values"});
        add_pair(pair, side(pair.required({"initial"})), sense, side(pair.required({"terminal"})));
      }
    }
  }

  /// Either bound may be the better rank.
  void read_rank_intervals(const Element& block) {
    for (const Element& entry : entries_of(block)) {
      const List<Element> values = values_of(entry);
      if (values.empty()) entry.refuse(entry.shown(), " has no <value>");
      if (!std::all_of(values.begin() + 1, values.end(), affirms)) continue;
      const auto bound = [&](Tags tag) {
        return values[0].required(tag).content().whole_number(1, limits::alternatives);
      };
      const auto [best, worst] = std::minmax({bound({"lowerbound"}), bound({"upperbound"})});
      add(entry, Statements{}.rank_between(name(entry.required({"alternativeid"})), best, worst));
    }
  }

  /// Each alternative against the next. The ranks order only those listed.
  void read_ranking(const Element& block) {
    std::multimap<Index, Element> by_rank;
    for (const Element& entry : entries_of(block))
      by_rank.emplace(entry.value().whole_number(1, limits::alternatives), entry.required({"alternativeid"}));
    const std::pair<const Index, Element>* before = nullptr;
    for (const auto& entry : by_rank) {
      if (before != nullptr) {
        add(entry.second, Statements{}.chain({name(before->second), name(entry.second)},
                                             before->first == entry.first ? Sense::equal : Sense::strict));
      }
      before = &entry;
    }
  }

  const Roster& alternatives_;
  const Labels& names_;
  std::map<std::string, Element> sets_;
  bool sets_are_used_ = false;
  Statements said_;
};

/// Takes the parameters of other programs. Only RORUTA's "strict" says something about the value functions.
inline bool asks_strict_monotonicity(Blocks& blocks) {
  bool is_strict = false;
  for (const Element& block : blocks.take({"methodparameters", "programparameters"})) {
    for (const Element& parameter : block.parts()) {
      if (parameter.means({"strict"})) {
        is_strict = parameter.value().flag();
      } else {
        const std::string name = parameter.attribute("name");
        blocks.note_skipped("parameter " + quote(name.empty() ? parameter.attribute("id") : name));
      }
    }
  }
  return is_strict;
}

}  // namespace rankwise::detail::xmcda
