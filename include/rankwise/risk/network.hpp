#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/risk/node.hpp"

namespace rankwise::risk {

/// An uncertain quantity, with a row of probabilities for each combination of its parents' states.
///
///     chance("Forecast", {"wet", "dry"}, {"Weather"}, {0.8, 0.2, 0.1, 0.9})
Node chance(std::string name, Labels states, Labels parents, List<double> probabilities);

/// A choice among actions, made after the nodes in `seen` are known.
///
///     decision("Place", {"park", "home"}, {"Forecast"})
Node decision(std::string name, Labels actions, Labels seen = {});

/// A payoff for each combination of its parents' states.
///
///     utility("Fun", {"Place", "Weather"}, {0, 10, 6, 5})
Node utility(std::string name, Labels parents, List<double> utilities);

/// A decision network (influence diagram), with its nodes in any order. Its utility nodes add.
///
///     const Network picnic{{chance("Weather", {"rain", "sun"}, {}, {0.3, 0.7}),
///                           decision("Place", {"park", "home"}),
///                           utility("Fun", {"Place", "Weather"}, {0, 10, 6, 5})}};
///
/// A Network is always valid: it has no cycle, and each row of probabilities adds up to 1. A row of zeros is
/// accepted for parents' states that cannot occur together.
class Network {
 public:
  /// Throws an InputError that names the node at fault.
  explicit Network(List<Node> nodes);

  /// The number of nodes.
  Index count() const { return nodes_.count(); }
  /// A node, by its place in the list.
  const Node& operator[](Index v) const { return nodes_[v]; }
  /// A node, by its name. Throws if there is none.
  const Node& operator[](std::string_view name) const { return nodes_[names_.index_of(name)]; }
  /// In the order given, with their probabilities scaled.
  const List<Node>& nodes() const { return nodes_; }
  /// Finds a node's place from its name.
  const Names& names() const { return names_; }

  /// A node's parents and then, unless it is a utility node, itself: the variables of its table.
  std::span<const Index> family(Index v) const { return families_[v]; }
  /// The places of a node's parents, as listed.
  std::span<const Index> parents(Index v) const { return family(v).first(nodes_[v].parents.size()); }
  /// The places of the nodes that have it as a parent.
  const List<Index>& children(Index v) const { return children_[v]; }
  /// All nodes, each after its parents.
  const List<Index>& sorted() const { return sorted_; }
  /// In the order that the arcs impose, and otherwise as listed.
  const List<Index>& decisions() const { return decisions_; }
  /// Whether the arcs alone settle that order.
  bool orders_its_decisions() const { return orders_its_decisions_; }

  /// The place of a state among a node's. Throws if it has no such state.
  Index state_of(Index v, const std::string& state) const;

 private:
  void link(Index v);

  /// A decision waits until nothing else is ready, so two that are ready together have no path between them.
  void sort();

  [[noreturn]] void refuse_cycle(const List<Index>& waiting) const;

  /// " given Weather = rain, Place = park"
  std::string describe_row(Index v, Index row) const;

  /// Makes rows of zeros uniform. If there are any, returns a 1 for each of them and a 0 for other rows.
  List<double> check_table(Index v);

  /// Finds the probability of meeting a row of zeros, if every action may be taken.
  void require_impossible(const List<List<double>>& is_zero_row) const;

  List<Node> nodes_;
  Names names_;
  List<List<Index>> families_;
  List<List<Index>> children_;
  List<Index> sorted_;
  List<Index> decisions_;
  bool orders_its_decisions_ = true;
};

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/network.ipp"
#endif
