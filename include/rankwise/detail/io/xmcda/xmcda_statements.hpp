#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_classes.hpp"
#include "rankwise/detail/io/xmcda/xmcda_hierarchy.hpp"

namespace rankwise::detail::xmcda {

/// Whether a block's pairs have the worse one first.
inline bool is_reversed(const Element& block) {
  const std::string type = lowercase(block.child({"comparisontype"}).text());
  return type == "leq" || type == "less";
}

/// What a block's <comparisonType> or, without one, its mcdaConcept says that its pairs mean.
inline std::optional<Sense> sense_of(const Element& block) {
  const Element type = block.child({"comparisontype"});
  if (type && is_reversed(block)) return lowercase(type.text()) == "leq" ? Sense::weak : Sense::strict;
  const auto says = [&](Tags words) {
    return type ? std::ranges::count(words, lowercase(type.text())) > 0 : block.means(words);
  };
  if (says({"strong", "strict", "strictpreference", "strongpreference"})) return Sense::strict;
  if (type && says({"preference", "gtr"})) return Sense::strict;
  if (says({"weak", "weakpreference"}) || (type && says({"outranking", "geq"}))) return Sense::weak;
  if (says({"indif", "indifferent", "indifference"}) || (type && says({"eq"}))) return Sense::equal;
  return std::nullopt;
}

/// Reads comparisons, intensities, reference rankings, rank requirements and assignment examples.
class StatementReader {
 public:
  StatementReader(const Roster& alternatives, const Table& table, const Hierarchy& tree,
                  const Categories& classes)
      : alternatives_{alternatives},
        names_{alternatives.labels()},
        table_{table},
        tree_{tree},
        classes_{classes} {}

  Statements read(Blocks& blocks) && {
    for (const Element& block : blocks.take({"alternativessets"})) {
      for (const Element& set : block.all({"alternativesset"})) {
        if (!sets_.emplace(set.attribute("id"), set).second)
          set.refuse("duplicate set ", quote(set.attribute("id")));
      }
    }
    // A block that is skipped for a fault leaves none of its statements behind.
    const auto each = [&](const List<Element>& taken, void (StatementReader::*read_block)(const Element&)) {
      for (const Element& block : taken) {
        const Index before = said_.count();
        if (!blocks.try_reading(block, [&] { (this->*read_block)(block); })) said_ = said_.first(before);
      }
    };
    const auto is_typed = [](const Element& block) {
      return sense_of(block) || block.child({"comparisontype"});
    };
    each(blocks.take({"alternativescomparisons", "alternativesmatrix", "alternativessetsmatrix"}, is_typed),
         &StatementReader::read_pairs);
    if (!sets_.empty() && !sets_are_used_) blocks.note_skipped("<alternativesSets>");
    each(blocks.take({"alternativesvalues"}, holds_rank_intervals), &StatementReader::read_rank_intervals);
    each(blocks.take({"alternativesvalues"}, holds_ranks), &StatementReader::read_ranking);
    each(blocks.take({"alternativesaffectations", "alternativesassignments"}),
         &StatementReader::read_assignments);
    const auto is_own = [](const Element& block) {
      return block.means({own_parameters}) && block.means({"statements"});
    };
    each(blocks.take({"programparameters"}, is_own), &StatementReader::read_texts);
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

  /// The RORUTA services label a statement with the node of the hierarchy that it is made on.
  bool names_a_group(const Element& value) const {
    return value.is({"label"}) && tree_.is_group(value.text());
  }

  /// Whether a value says that its statement is made.
  bool affirms(const Element& value) const {
    if (value.is({"na"}) || (value.is({"label"}) && tree_.is_root(value.text())) || names_a_group(value))
      return true;
    if (value.is({"boolean"})) return value.flag();
    if (value.is({"real", "integer"}) && (value.number() == 0 || value.number() == 1))
      return value.number() == 1;
    value.refuse("this statement has the value ", quote(value.text()),
                 ", which is no node of a hierarchy; degrees of preference are not read");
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
    List<Element> members = given.all({"element"});
    if (members.count() != 2)
      given.refuse("an intensity compares sets of two alternatives, not of ", members.count());
    const Element first = members[0].child({"rank"});
    const Element second = members[1].child({"rank"});
    if (first && second && first.content().number() > second.content().number())
      std::swap(members[0], members[1]);
    return {name(members[0].required({"alternativeid"})), name(members[1].required({"alternativeid"}))};
  }

  void add(const Element& where, const Statements& one) {
    Statement statement = one[0];
    statement.origin = where.place();
    at_place(statement.origin, [&] { said_.add(statement); });
  }

  void add_pair(const Element& pair, Labels left, Sense sense, Labels right, bool is_worse_first) {
    Labels groups;
    for (const Element& value : values_of(pair)) {
      if (!affirms(value)) return;
      if (names_a_group(value)) groups.push_back(value.text());
    }
    if (left.count() != right.count()) pair.refuse("an alternative is compared with a set");
    if (groups.count() > 1) pair.refuse("this statement names more than one node of the hierarchy");
    if (is_worse_first) std::swap(left, right);
    add(pair, left.count() > 1 ? Statements{}.intensity({left[0], left[1], sense, right[0], right[1], groups})
              : groups.empty() ? Statements{}.chain({left[0], right[0]}, sense)
                               : Statements{}.prefer_on(groups[0], left[0], right[0], sense));
  }

  void read_pairs(const Element& block) {
    const std::optional<Sense> typed = sense_of(block);
    if (!typed) {
      const Element type = block.child({"comparisontype"});
      type.refuse(
          "the comparison type must be one of preference (strong, strict, gtr, less), outranking (weak, geq, "
          "leq) "
          "and indifference (indif, eq), not ",
          quote(type.text()));
    }
    const Sense sense = *typed;
    const bool is_worse_first = is_reversed(block);
    for (const Element& part : block.all({"pairs", "row"}, {"comparisontype", "valuation"})) {
      if (part.is({"row"})) {
        const Labels left = side(part);
        for (const Element& column : part.all({"column"}, {"alternativeid", "alternativessetid"}))
          add_pair(column, left, sense, side(column), is_worse_first);
        continue;
      }
      for (const Element& pair : part.all({"pair"})) {
        pair.all({"initial", "terminal", "value", "values"});
        add_pair(pair, side(pair.required({"initial"})), sense, side(pair.required({"terminal"})),
                 is_worse_first);
      }
    }
  }

  /// Either bound may be the better rank.
  void read_rank_intervals(const Element& block) {
    for (const Element& entry : entries_of(block)) {
      const List<Element> values = values_of(entry);
      if (values.empty()) entry.refuse(entry.shown(), " has no <value>");
      if (!std::all_of(values.begin() + 1, values.end(),
                       [&](const Element& value) { return affirms(value); }))
        continue;
      if (std::ranges::any_of(values, [&](const Element& value) { return names_a_group(value); }))
        entry.refuse(
            "a rank within a group of criteria cannot be required; remove it, or convert with --skip ",
            block.node.name());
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

  /// A bound that is left out is the worst or the best class.
  void read_assignments(const Element& block) {
    for (const Element& entry : block.all({"alternativeaffectation", "alternativeassignment"})) {
      const Element given = entry.required({"categoryid", "categoriesinterval"});
      if (!std::ranges::all_of(values_of(entry), [&](const Element& value) { return affirms(value); }))
        continue;
      const auto bound = [&](Tags tag, Index otherwise) {
        const Element end = given.is({"categoryid"}) ? given : given.child(tag);
        return end ? classes_.position(end.within({"categoryid"})) : otherwise;
      };
      const Index worst = bound({"lowerbound"}, 0);
      const Index best = bound({"upperbound"}, classes_.ordered().count() - 1);
      if (worst > best)
        given.refuse("the lower bound is a better category than the upper; check the categories' order");
      const std::string text =
          concat(spelled(name(entry.required({"alternativeid"}))), " in ", spelled(classes_.ordered()[worst]),
                 worst == best ? "" : ".." + spelled(classes_.ordered()[best]));
      add(entry, Statements{}.add({text,
                                   {ClassAssignment{name(entry.required({"alternativeid"})),
                                                    classes_.ordered()[worst], classes_.ordered()[best]}}}));
    }
  }

  /// Those that rankwise wrote, since no block of XMCDA holds them.
  void read_texts(const Element& block) {
    for (const Element& parameter : block.parts()) {
      const std::string text = parameter.value().text();
      add(parameter,
          Statements{}.add(at_place(parameter.place(), [&] { return parse_statement(text, table_); })));
    }
  }

  const Roster& alternatives_;
  const Labels& names_;
  const Table& table_;
  const Hierarchy& tree_;
  const Categories& classes_;
  std::map<std::string, Element> sets_;
  bool sets_are_used_ = false;
  Statements said_;
};

/// What the parameters say of the value functions.
struct Parameters {
  bool is_strict = false;                 ///< RORUTA's.
  std::optional<std::string> model = {};  ///< Only rankwise writes this.
};

inline Parameters read_parameters(Blocks& blocks) {
  Parameters read;
  for (const Element& block : blocks.take({"methodparameters", "programparameters"})) {
    for (const Element& parameter : block.parts()) {
      if (parameter.means({"strict"})) {
        read.is_strict = parameter.value().flag();
      } else if (block.means({own_parameters}) && parameter.means({"model"})) {
        read.model = parameter.value().text();
      } else {
        const std::string name = parameter.attribute("name");
        blocks.note_skipped("parameter " + quote(name.empty() ? parameter.attribute("id") : name));
      }
    }
  }
  return read;
}

}  // namespace rankwise::detail::xmcda
