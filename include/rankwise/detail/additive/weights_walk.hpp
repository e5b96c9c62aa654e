#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <variant>

#include "rankwise/detail/additive/parameter_walk.hpp"

namespace rankwise::detail {

/// The `weights` prior: θ is each criterion's weight times its shape, both uniform on their simplices. The
/// statements are linear in either one given the other, so hit-and-run steps in the two alternate.
class WeightsWalk final : public ParameterWalk {
 public:
  WeightsWalk(const CompatibleSet& set, RowMatrix outputs, const SmaaOptions& options, Watch& watch)
      : map_{set.problem().feature_map()}, outputs_{std::move(outputs)}, width_{options.simd} {
    Vector weights = set.problem().weight_map() * set.hull().interior;
    Vector shapes = set.hull().interior;
    for (Index j = 0; j < weights.size(); ++j) {
      if (weights[j] <= rounding_tolerance) weights[j] = 0;
      for (Index k = first(j); k < first(j + 1); ++k)
        shapes[k] = weights[j] > 0 ? shapes[k] / weights[j] : share(1, first(j + 1) - first(j));
    }
    const Polytope at_these_shapes = take_rows(set, weights, shapes);
    axes_ = rounded(at_these_shapes, nonempty_affine_hull(at_these_shapes)).axes;
    for (Index g = 0; g < chain_groups; ++g) {
      groups_.push_back({RandomStream{options.seed, static_cast<std::uint64_t>(g)}, spread(weights),
                         spread(shapes), List<Chains>(limits_.count())});
    }
    const Group& pilot = groups_[0];
    const auto observe = [&](List<PowerSums>& sums) {
      auto sum = sums.begin();
      for (const List<Chains>* part : {&pilot.weights, &pilot.shapes, &pilot.slacks}) {
        for (const Chains& quantity : *part) (sum++)->add(quantity.data());
      }
    };
    const auto copy_pilot_to = [&](Index g) {
      groups_[g].weights = pilot.weights;
      groups_[g].shapes = pilot.shapes;
    };
    mixing_ = warm_up(*this, weights.size() + shapes.size() + limits_.count(), observe, copy_pilot_to, watch);
  }

  double sweep_nanoseconds() const {
    return static_cast<double>(map_.parameters()) * (3 + 0.8 * static_cast<double>(limits_.count()));
  }

  double plan(double other_nanoseconds) override {
    const double others = other_nanoseconds + product_nanoseconds(outputs_);
    thinning_ = mixing_.thinning(sweep_nanoseconds(), others);
    return others + static_cast<double>(thinning_) * sweep_nanoseconds();
  }

  void draw(Index group, Index, Block& out) override {
    advance(group, thinning_);
    Block theta(map_.parameters());
    for (Index j = 0; j < map_.criteria(); ++j) {
      for (Index k = first(j); k < first(j + 1); ++k)
        Eigen::Map<Chains>{theta[k].lane} = groups_[group].weights[j] * groups_[group].shapes[k];
    }
    apply(outputs_, theta, out, width_);
  }

  void advance(Index group, Index sweeps) {
    for (; sweeps > 0; --sweeps) {
      move_weights(groups_[group]);
      move_shapes(groups_[group]);
    }
  }

 private:
  using Chains = Eigen::Array<double, lanes, 1>;

  struct Group {
    RandomStream random;
    List<Chains> weights;
    List<Chains> shapes;
    List<Chains> slacks;
  };

  Index first(Index criterion) const { return map_.first_parameter(criterion); }

  static List<Chains> spread(const Vector& values) {
    List<Chains> all;
    for (const double value : values) all.emplace_back(Chains::Constant(value));
    return all;
  }

  /// Keeps the rows that can bind, and returns the weights that the statements allow at the given shapes.
  Polytope take_rows(const CompatibleSet& set, const Vector& weights, const Vector& shapes) {
    const AdditiveProblem& problem = set.problem();
    Polytope allowed = Polytope::simplex(weights.size());
    for (const PreferenceRow& row : problem.rows()) {
      const double limit = row.value + (row.sense == Sense::strict ? problem.options().min_margin : 0);
      if (row.terms.empty() || (row.statement == PreferenceRow::structural && limit == 0)) continue;
      Vector dense = Vector::Zero(shapes.size());
      for (const auto& [k, coefficient] : row.terms) dense[k] = coefficient;
      Vector by_weight(weights.size());
      bool involves_shapes = false;
      for (Index j = 0; j < weights.size(); ++j) {
        const auto own = dense.segment(first(j), first(j + 1) - first(j));
        by_weight[j] = own.dot(shapes.segment(first(j), own.size()));
        involves_shapes = involves_shapes || (weights[j] > 0 && own.maxCoeff() > own.minCoeff());
      }
      const bool is_equality = dense.dot(set.hull().interior) - limit <= rounding_tolerance * row.scale();
      if (is_equality && (involves_shapes || equates_alternatives(problem, row))) {
        refuse(row.statement == PreferenceRow::structural ? "min_margin"
                                                          : problem.statements().describe(row.statement),
               " states or implies an equality between alternatives, under which the prior 'weights' has no "
               "natural meaning; use the prior 'uniform'");
      }
      if (is_equality) {
        allowed.add_equal(lp::terms_of(by_weight), limit);
        continue;
      }
      allowed.add_at_least(lp::terms_of(by_weight), limit);
      rows_.push_back(std::move(dense));
      limits_.push_back(limit);
    }
    return allowed;
  }

  static bool equates_alternatives(const AdditiveProblem& problem, const PreferenceRow& row) {
    return row.sense == Sense::equal &&
           std::ranges::any_of(problem.statements()[row.statement].claims, [](const Claim& claim) {
             return std::holds_alternative<Comparison>(claim) || std::holds_alternative<Intensity>(claim);
           });
  }

  /// The steps that keep some quantities from going below 0.
  struct Chord {
    Chains low = Chains::Constant(-infinity);
    Chains high = Chains::Constant(infinity);

    void keep(const Chains& quantity, const Chains& rate) {
      const Chains at_zero = -quantity.max(0.0) / rate;
      for (int c = 0; c < lanes; ++c) {
        low[c] = rate[c] > 0 && at_zero[c] > low[c] ? at_zero[c] : low[c];
        high[c] = rate[c] < 0 && at_zero[c] < high[c] ? at_zero[c] : high[c];
      }
    }
  };

  /// A uniform step on what the rows, changing at `rates`, leave of a chord.
  static Chains step(Group& group, Chord chord, const List<Chains>& rates) {
    for (Index r = 0; r < rates.count(); ++r) chord.keep(group.slacks[r], rates[r]);
    Chains move;
    for (int c = 0; c < lanes; ++c) move[c] = group.random.uniform(chord.low[c], chord.high[c]);
    for (Index r = 0; r < rates.count(); ++r) group.slacks[r] += rates[r] * move;
    return move;
  }

  void move_weights(Group& group) const {
    const Index criteria = map_.criteria();
    List<Chains> per_weight(rows_.count() * criteria, Chains::Zero());
    for (Index r = 0; r < rows_.count(); ++r) {
      group.slacks[r] = -limits_[r];
      for (Index j = 0; j < criteria; ++j) {
        for (Index k = first(j); k < first(j + 1); ++k) {
          if (rows_[r][k] != 0) per_weight[r * criteria + j] += rows_[r][k] * group.shapes[k];
        }
        group.slacks[r] += per_weight[r * criteria + j] * group.weights[j];
      }
    }
    List<Chains> rates(rows_.count());
    for (Index axis = 0; axis < axes_.cols(); ++axis) {
      Chord chord;
      std::ranges::fill(rates, Chains::Zero());
      for (Index j = 0; j < criteria; ++j) {
        if (std::abs(axes_(j, axis)) < 1e-14) continue;
        chord.keep(group.weights[j], Chains::Constant(axes_(j, axis)));
        for (Index r = 0; r < rates.count(); ++r) rates[r] += axes_(j, axis) * per_weight[r * criteria + j];
      }
      const Chains move = step(group, chord, rates);
      for (Index j = 0; j < criteria; ++j) group.weights[j] += axes_(j, axis) * move;
    }
  }

  /// Each of a criterion's ramps trades with a random other one.
  void move_shapes(Group& group) const {
    List<Chains> rates(rows_.count());
    for (Index j = 0; j < map_.criteria(); ++j) {
      const Index ramps = first(j + 1) - first(j);
      for (Index k = 1; k < ramps; ++k) {
        const Index up = first(j) + k;
        const Index down = first(j) + (k + 1 + group.random.below(ramps - 1)) % ramps;
        for (Index r = 0; r < rates.count(); ++r)
          rates[r] = (rows_[r][up] - rows_[r][down]) * group.weights[j];
        const Chains move = step(group, {-group.shapes[up], group.shapes[down]}, rates);
        group.shapes[up] += move;
        group.shapes[down] -= move;
      }
    }
  }

  const FeatureMap<>& map_;
  RowMatrix outputs_;
  SimdWidth width_;
  List<Vector> rows_;
  List<double> limits_;
  Matrix axes_;
  List<Group> groups_;
  Mixing mixing_;
  Index thinning_ = 1;
};

}  // namespace rankwise::detail
