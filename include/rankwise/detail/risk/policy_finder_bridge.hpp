#pragma once

#include <algorithm>
#include <atomic>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/risk/envelope.hpp"
#include "rankwise/detail/risk/solve.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/risk/solve.hpp"

namespace rankwise::limits {
/// Past this many corners of an action's value over the weights, the search for its policies stops.
inline constexpr Index envelope_corners = 4'000;
}  // namespace rankwise::limits

namespace rankwise::detail::elimination {

/// Finds, for an action, the expected scores of every policy that is best for some compatible weights.
class PolicyFinder {
 public:
  PolicyFinder(const risk::Network& network, const CompatibleSet& set, bool swing_weights,
               Resources& resources)
      : network_{network}, set_{set}, resources_{resources} {
    double widest = 0;
    for (Index v = 0; v < network.count(); ++v) {
      if (network[v].kind != risk::NodeKind::utility) continue;
      const auto [least, most] = std::ranges::minmax(network[v].table);
      criteria_.push_back({v, least, most - least});
      widest = std::max(widest, most - least);
    }
    for (Scaled& criterion : criteria_) {
      if (!swing_weights) criterion.swing = widest;
      all_swings_ += criterion.swing;
      if (criterion.swing == 0) criterion.swing = 1;
    }
  }

  /// The action is in the options' evidence. Several threads may call this at once.
  List<Vector> policies(const risk::SolveOptions& options) {
    Diagram diagram{network_, options};
    List<Vector> found{best_scores(diagram, set_.interior())};
    if (diagram.open().empty()) return found;

    const Index m = criteria_.count();
    Envelope envelope{m};
    bool is_too_large = false;
    const auto cut = [&](const Vector& on_weights, double on_height, double least) {
      if (envelope.corners.count() > limits::envelope_corners) gave_up = is_too_large = true;
      if (!is_too_large) envelope.cut((Vector(m + 1) << on_weights, on_height).finished(), least);
    };
    for (const PreferenceRow& row : set_.problem().rows()) {
      Vector dense = Vector::Zero(m);
      for (const auto& [j, coefficient] : row.terms) dense[j] = coefficient / row.scale();
      cut(dense, 0, row.value / row.scale());
      if (row.sense == Sense::equal) cut(-dense, 0, -row.value / row.scale());
    }
    cut(-found[0], 1, 0);
    while (!is_too_large && resources_.watch.keep_going("policies", 0)) {
      const auto corner = std::ranges::find(envelope.corners, false, &Envelope::Corner::checked);
      if (corner == envelope.corners.end()) break;
      corner->checked = true;
      const Vector scores = best_scores(diagram, corner->point.head(m));
      if (scores.dot(corner->point.head(m)) <= corner->point[m] + 10 * tolerance::drift) continue;
      found.push_back(scores);
      cut(-scores, 1, 0);
    }
    return found;
  }

  /// Factors for the utility nodes that weigh them as `weights` do, in units of about the network's own size.
  List<double> multipliers(const Vector& weights) const {
    List<double> factors;
    for (Index j = 0; j < criteria_.count(); ++j)
      factors.push_back(std::max(weights[j], 0.0) * (all_swings_ > 0 ? all_swings_ : 1) / criteria_[j].swing);
    return factors;
  }

  std::atomic<bool> gave_up = false;
  std::atomic<bool> all_optimal = true;

 private:
  struct Scaled {
    Index node;
    double least;
    double swing;
  };

  Vector best_scores(Diagram& diagram, const Vector& weights) {
    for (Index j = 0; j < criteria_.count(); ++j)
      diagram.set_weight(criteria_[j].node, weights[j] / criteria_[j].swing);
    const risk::Solution best = solve_diagram(diagram, true, resources_);
    if (best.utilities.empty()) throw Interrupted{};
    if (!best.optimal) all_optimal = false;
    Vector scores(criteria_.count());
    for (Index j = 0; j < scores.size(); ++j)
      scores[j] = (best.utilities[j].expected - criteria_[j].least) / criteria_[j].swing;
    return scores;
  }

  const risk::Network& network_;
  const CompatibleSet& set_;
  Resources& resources_;
  List<Scaled> criteria_;
  double all_swings_ = 0;
};

}  // namespace rankwise::detail::elimination
