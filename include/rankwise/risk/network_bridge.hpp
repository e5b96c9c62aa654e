#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/row_probe.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/polytope/sample.hpp"
#include "rankwise/risk/envelope.hpp"
#include "rankwise/risk/solve.hpp"

namespace rankwise {
namespace limits {

inline constexpr Index weighted_utility_nodes = 100;
/// Combinations of what the first decision sees.
inline constexpr Index first_situations = 1'000;
/// Past this many corners of an action's value over the weights, the search for its policies stops.
inline constexpr Index envelope_corners = 4'000;

}  // namespace limits

namespace risk {

struct FirstDecisionOptions {
  /// Each utility node is scaled from its least value (0) to its greatest (1), so a weight is that of the
  /// whole swing, as in a table. Without this, the weights multiply the utilities as they stand.
  bool swing_weights = true;
  Index samples = 40'000;  ///< Of the weights, uniform on what the statements allow.
  SolveOptions solve = {};
};

struct ActionOdds {
  std::string action;
  bool necessary = false;  ///< It is best, perhaps in a tie, under all compatible weights.
  bool possible = false;   ///< Under some.
  double probability = 0;  ///< Under this share of them.
  std::optional<Vector> central_weights = {};  ///< Their mean.
};

/// The first decision, once it has seen some states.
struct FirstSituation {
  List<Finding> seen;
  double probability = 1;
  List<ActionOdds> actions = {};
};

struct FirstDecision {
  std::string decision;
  Labels criteria;
  List<FirstSituation> situations = {};
  Index samples = 0;
  double max_error = 0;  ///< The largest 95% half-width of an action's probability.
  /// False if the run was stopped or a policy is only a local optimum. All then rests on the policies found.
  bool exact = true;
  Stopped stopped = Stopped::no;
};

/// A table whose criteria are the network's utility nodes, for parse_statement().
inline Table utility_criteria(const Network& network) {
  List<Criterion> criteria;
  for (const Node& node : network.nodes()) {
    if (node.kind == NodeKind::utility) criteria.push_back(maximize(node.name, {.range = Interval{0, 1}}));
  }
  if (criteria.empty()) detail::refuse("the network has no utility nodes to weigh");
  limits::require(criteria.count(), limits::weighted_utility_nodes, "utility nodes to weigh");
  const Alternative placeholder{"the network", List<double>(criteria.count())};
  return {std::move(criteria), {placeholder}};
}

}  // namespace risk

namespace detail::elimination {

/// Finds, for an action, the expected scores of every policy that is best for some compatible weights.
class PolicyFinder {
 public:
  PolicyFinder(const risk::Network& network, const CompatibleSet& set, bool swing_weights, Watch& watch)
      : network_{network}, set_{set}, watch_{watch} {
    double widest = 0;
    for (Index v = 0; v < network.count(); ++v) {
      if (network[v].kind != risk::NodeKind::utility) continue;
      const auto [least, most] = std::ranges::minmax(network[v].table);
      criteria_.push_back({v, least, most - least});
      widest = std::max(widest, most - least);
    }
    for (Scaled& criterion : criteria_) {
      if (!swing_weights) criterion.swing = widest;
      if (criterion.swing == 0) criterion.swing = 1;
    }
  }

  /// The action is in the options' evidence.
  List<Vector> policies(const risk::SolveOptions& options) {
    Diagram diagram{network_, options};
    List<Vector> found{best_scores(diagram, set_.hull().interior)};
    if (diagram.open().empty()) return found;

    const Index m = criteria_.count();
    Envelope envelope{m};
    const auto cut = [&](const Vector& on_weights, double on_height, double least) {
      if (envelope.corners.count() > limits::envelope_corners) gave_up = true;
      if (!gave_up) envelope.cut((Vector(m + 1) << on_weights, on_height).finished(), least);
    };
    for (const PreferenceRow& row : set_.problem().rows()) {
      Vector dense = Vector::Zero(m);
      for (const auto& [j, coefficient] : row.terms) dense[j] = coefficient / row.scale();
      cut(dense, 0, row.value / row.scale());
      if (row.sense == Sense::equal) cut(-dense, 0, -row.value / row.scale());
    }
    cut(-found[0], 1, 0);
    while (!gave_up && watch_.keep_going("policies", 0)) {
      const auto corner = std::ranges::find(envelope.corners, false, &Envelope::Corner::checked);
      if (corner == envelope.corners.end()) break;
      corner->checked = true;
      const Vector scores = best_scores(diagram, corner->point.head(m));
      if (scores.dot(corner->point.head(m)) <= corner->point[m] + 10 * Envelope::tolerance) continue;
      found.push_back(scores);
      cut(-scores, 1, 0);
    }
    return found;
  }

  bool gave_up = false;
  bool all_optimal = true;

 private:
  struct Scaled {
    Index node;
    double least;
    double swing;
  };

  Vector best_scores(Diagram& diagram, const Vector& weights) {
    for (Index j = 0; j < criteria_.count(); ++j)
      diagram.set_weight(criteria_[j].node, weights[j] / criteria_[j].swing);
    const risk::Solution best = solve_diagram(diagram, true, watch_);
    all_optimal = all_optimal && best.optimal;
    Vector scores(criteria_.count());
    for (Index j = 0; j < scores.size(); ++j)
      scores[j] = (best.utilities[j].expected - criteria_[j].least) / criteria_[j].swing;
    return scores;
  }

  const risk::Network& network_;
  const CompatibleSet& set_;
  Watch& watch_;
  List<Scaled> criteria_;
};

/// What the first open decision may see that matters to it, with the probability of each combination.
inline List<risk::FirstSituation> first_situations(Diagram diagram) {
  const risk::Network& network = diagram.network();
  diagram.drop_irrelevant_sights();
  const Index first = diagram.open()[0];
  const List<Index>& seen = diagram.sights(first);
  const auto ask_for_evidence = [&](std::string_view cause) {
    refuse(quote(network[first].name), " sees ", quote(network[seen[0]].name), cause,
           "; give what it sees as evidence");
  };
  if (!seen.empty() && diagram.options().memory == risk::Memory::limited)
    ask_for_evidence(", which later decisions may forget");
  double rows = 1;
  for (const Index v : seen) rows *= static_cast<double>(network[v].states.count());
  if (rows > limits::first_situations)
    ask_for_evidence(concat(" and others, in over ", limits::first_situations, " combinations"));

  FactorGraph graph = diagram.graph(false, seen);
  graph.needs_rescaling = true;
  graph.factors.push_back({seen});
  const JoinPlan plan{graph};
  network.require_fit(plan, diagram.options().memory_limit);
  JoinTree tree{plan};
  if (tree.total().probability == 0) refuse_evidence(diagram);
  const JoinTree::Masses masses = tree.outside_of_factor(graph.factors.count() - 1);
  risk::Rule rule = blank_rule(network, first, seen);
  rule.choices = List<Index>(masses.count());
  list_situations(rule, [&](Index row, Index) { return masses[row]; });
  List<risk::FirstSituation> all;
  for (const risk::Situation& situation : rule.situations) {
    all.push_back({{}, situation.probability});
    const Labels states = rule.seen(situation.row);
    for (Index k = 0; k < states.count(); ++k) all.back().seen.push_back({rule.given[k], states[k]});
  }
  return all;
}

/// Whether some compatible weights put `scores` ahead of all the rivals, or level with them if `sense` is
/// weak.
inline bool can_lead(const Region& region, const Vector& scores, const List<Vector>& rivals, Sense sense) {
  Rows rows;
  for (const Vector& rival : rivals) {
    const Vector lead = (scores - rival).unaryExpr([](double x) { return std::abs(x) < 1e-12 ? 0 : x; });
    if (sense == Sense::strict ? lead.maxCoeff() <= 0 : lead.maxCoeff() < 0) return false;
    if (!lead.isZero(0)) rows.push_back({lp::terms_of(lead), sense, 0});
  }
  return RowProbe{region, List<Rows>(1, rows)}.check(List<bool>(1, true)).point.has_value();
}

/// `policies` holds those of each action, and `weights` a row for each draw.
inline void judge_actions(const List<List<Vector>>& policies, const Region& region, const Matrix& weights,
                          List<risk::ActionOdds>& actions) {
  Matrix values = Matrix::Constant(weights.rows(), policies.count(), -infinity);
  Vector value(weights.rows());
  for (Index a = 0; a < policies.count(); ++a) {
    List<Vector> rivals;
    for (Index b = 0; b < policies.count(); ++b) {
      if (b != a) rivals.insert(rivals.end(), policies[b].begin(), policies[b].end());
    }
    actions[a].possible = std::ranges::any_of(
        policies[a], [&](const Vector& own) { return can_lead(region, own, rivals, Sense::weak); });
    actions[a].necessary = actions[a].possible && std::ranges::none_of(rivals, [&](const Vector& rival) {
                             return can_lead(region, rival, policies[a], Sense::strict);
                           });
    for (const Vector& scores : policies[a]) {
      value.setZero();
      for (Index j = 0; j < scores.size(); ++j) value += scores[j] * weights.col(j);
      values.col(a) = values.col(a).cwiseMax(value);
    }
  }
  const Vector best = values.rowwise().maxCoeff();
  for (Index a = 0; a < policies.count(); ++a) {
    const Vector wins = (values.col(a).array() >= best.array() - 1e-12).cast<double>();
    if (wins.sum() == 0) continue;
    actions[a].probability = wins.mean();
    Vector centre(weights.cols());
    for (Index j = 0; j < centre.size(); ++j) centre[j] = wins.dot(weights.col(j)) / wins.sum();
    actions[a].central_weights = std::move(centre);
  }
}

}  // namespace detail::elimination

namespace risk {

/// The first open decision when the utility nodes are criteria whose weights are only partly known. Under
/// each weight vector, later decisions are made as is best for it. Throws InconsistentStatements if none
/// fits.
///
///     first_decision(network, Statements{}.more_important("Safety", "Cost"));
template <class = void>
FirstDecision first_decision(const Network& network, const Statements& statements = {},
                             const FirstDecisionOptions& options = {}) {
  namespace el = detail::elimination;
  Watch watch{options.solve.control};
  for (Index i = 0; i < statements.count(); ++i) {
    for (const Claim& claim : statements[i].claims) {
      if (!std::holds_alternative<WeightRelation>(claim))
        detail::refuse(statements.describe(i), ": a network takes statements on weights only");
    }
  }
  const CompatibleSet set{AdditiveProblem{utility_criteria(network), Linear{}, statements}};
  const el::Diagram diagram{network, options.solve};
  if (diagram.open().empty()) detail::refuse("no decision is open");
  const Node& first = network[diagram.open()[0]];
  const Samples weights = sample(
      set.polytope(),
      {.samples = options.samples, .seed = options.solve.seed, .control = {.threads = watch.threads()}});
  const double effective =
      std::min(weights.diagnostics.effective_samples, static_cast<double>(weights.samples));

  FirstDecision found{first.name, set.problem().table().criterion_names().labels(), {}, weights.samples};
  el::PolicyFinder finder{network, set, options.swing_weights, watch};
  const auto region = detail::Region::of_statements(set.problem());
  const List<FirstSituation> situations = el::first_situations(diagram);
  for (FirstSituation situation : situations) {
    if (!watch.keep_going("weights", detail::share(found.situations.count(), situations.count()))) break;
    List<List<Vector>> policies;
    for (const std::string& action : first.states) {
      SolveOptions given = options.solve;
      given.evidence.insert(given.evidence.end(), situation.seen.begin(), situation.seen.end());
      given.evidence.push_back({first.name, action});
      policies.push_back(finder.policies(given));
      situation.actions.push_back({action});
    }
    el::judge_actions(policies, region, weights.points, situation.actions);
    for (const ActionOdds& odds : situation.actions) {
      if (odds.necessary || !odds.possible || weights.dimension == 0) continue;
      // At a share of 0 or 1, three draws in all are what could have been missed.
      const double half_width =
          std::max(1.96 * std::sqrt(odds.probability * (1 - odds.probability) / effective), 3 / effective);
      found.max_error = std::max(found.max_error, std::min(1.0, half_width));
    }
    found.situations.push_back(std::move(situation));
  }
  found.stopped = watch.stopped() == Stopped::no && finder.gave_up ? Stopped::work_limit : watch.stopped();
  found.exact = found.stopped == Stopped::no && finder.all_optimal;
  return found;
}

}  // namespace risk
}  // namespace rankwise
