#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "rankwise/detail/io/read/linear_expression.hpp"
#include "rankwise/detail/io/read/network_numbers.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::detail::xdsl {

/// Reads GeNIe's cpt, deterministic, decision and utility nodes, and folds weighted sums (mau) into the last.
class Reader {
 public:
  explicit Reader(const io::XmlDocument& document) : document_{document} {}

  List<risk::Node> read() && {
    if (const pugi::xml_node dynamic = document_.child(document_.root(), {"dynamic"})) {
      document_.refuse(dynamic, "dynamic networks are not supported; unroll it in GeNIe first");
    }
    for (const pugi::xml_node element : document_.required_child(document_.root(), {"nodes"}).children()) {
      if (element.type() == pugi::node_element) add(element);
    }
    apply_sums();
    return std::move(nodes_);
  }

 private:
  using Xml = io::XmlDocument;

  struct Sum {
    risk::Node node;  ///< Its table holds the weights.
    pugi::xml_node element;
    double constant = 0;
  };

  Labels words(pugi::xml_node element, std::string_view name) const {
    Labels all;
    for_each_word(Xml::text(document_.child(element, {name})),
                  [&](std::string_view word) { all.emplace_back(word); });
    return all;
  }

  void add(pugi::xml_node element) {
    at_place(document_.source(),
             [&] { limits::require(nodes_.count() + sums_.count() + 1, limits::network_nodes, "nodes"); });
    risk::Node node{.name = Xml::attribute(element, "id"),
                    .parents = words(element, "parents"),
                    .origin = document_.place(element)};
    for (const pugi::xml_node state : Xml::children(element, {"state"}))
      node.states.push_back(Xml::attribute(state, "id"));
    const auto numbers = [&](std::string_view name) {
      return numbers_in(document_, document_.child(element, {name}), node.name);
    };
    const std::string kind = Xml::name(element);
    if (kind == "cpt") {
      node.table = numbers("probabilities");
    } else if (kind == "deterministic") {
      node.table = certainties(element, node);
    } else if (kind == "decision") {
      node.kind = risk::NodeKind::decision;
    } else if (kind == "utility") {
      node.kind = risk::NodeKind::utility;
      node.table = numbers("utilities");
    } else if (kind == "mau" && !document_.child(element, {"expression"})) {
      node.table = numbers("weights");
      return sums_.push_back({std::move(node), element});
    } else if (kind == "mau" || kind == "maux") {
      return sums_.push_back(sum_of_expression(std::move(node), element));
    } else {
      document_.refuse(
          element, "node ", quote(node.name), ": the kind ", quote(kind),
          " is not supported; only cpt, deterministic, decision, utility and weighted mau nodes are");
    }
    nodes_.push_back(std::move(node));
  }

  Sum sum_of_expression(risk::Node node, pugi::xml_node element) const {
    const std::string text = Xml::text(document_.required_child(element, {"expression"}));
    const std::string where = concat(node.origin, ": node ", quote(node.name));
    LinearExpression::Terms terms = at_place(where, [&] { return LinearExpression::parse(text); });
    for (const auto& term : terms) {
      if (!term.first.empty() && std::ranges::count(node.parents, term.first) == 0)
        refuse(where, ": its expression names ", quote(term.first), ", which is not a parent",
               suggestion(term.first, node.parents));
    }
    for (const std::string& parent : node.parents) node.table.push_back(std::exchange(terms[parent], 0));
    return {std::move(node), element, terms[""]};
  }

  List<double> certainties(pugi::xml_node element, const risk::Node& node) {
    const Labels results = words(element, "resultingstates");
    return at_place(concat(node.origin, ": node ", quote(node.name)), [&] {
      const Names states{"state", node.states};
      limits::require(expanded_ += results.count() * states.count(), limits::matrix_cells,
                      "entries in deterministic tables");
      List<double> table(results.count() * states.count());
      for (Index row = 0; row < results.count(); ++row)
        table[row * states.count() + states.index_of(results[row])] = 1;
      return table;
    });
  }

  /// A node that no sum takes in counts once. GeNIe lists parents first, so weights can flow from the end.
  void apply_sums() {
    std::map<std::string, double> weights;
    std::map<std::string, Index> listed_at;
    for (const risk::Node& node : nodes_) {
      if (node.kind == risk::NodeKind::utility) listed_at.emplace(node.name, -1);
    }
    for (Index s = 0; s < sums_.count(); ++s) {
      const auto& [node, element, constant] = sums_[s];
      if (!listed_at.emplace(node.name, s).second)
        document_.refuse(element, "duplicate node ", quote(node.name));
    }
    double offset = 0;
    for (Index s = sums_.count() - 1; s >= 0; --s) {
      const auto& [node, element, constant] = sums_[s];
      const double own = weights.emplace(node.name, 1).first->second;
      offset += own * constant;
      for (Index k = 0; k < node.parents.count(); ++k) {
        const auto parent = listed_at.find(node.parents[k]);
        if (parent == listed_at.end() || parent->second >= s) {
          document_.refuse(element, "node ", quote(node.name), ": its parent ", quote(node.parents[k]),
                           " is not a utility node or an earlier mau node");
        }
        if (k < node.table.count()) weights[node.parents[k]] += own * node.table[k];
      }
      if (node.table.count() != node.parents.count()) {
        document_.refuse(element, "node ", quote(node.name), ": it has ", node.table.count(), " weights for ",
                         node.parents.count(), " parents");
      }
    }
    for (risk::Node& node : nodes_) {
      const auto weight = weights.find(node.name);
      if (node.kind != risk::NodeKind::utility || weight == weights.end()) continue;
      for (double& value : node.table) value = value * weight->second + offset;
      offset = 0;  // Utilities add up, so one node carries the constants.
    }
  }

  const io::XmlDocument& document_;
  List<risk::Node> nodes_;
  List<Sum> sums_;
  Index expanded_ = 0;
};

}  // namespace rankwise::detail::xdsl
