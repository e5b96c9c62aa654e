#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "rankwise/detail/srmp/weights.hpp"
#include "rankwise/srmp/mip.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp::detail {

/// The mixed-integer program for one order of the profiles. A binary says whether a value
/// reaches a profile, and another whether a comparison still rests on a step.
class MipFormulation {
 public:
  MipFormulation(const Constraints& constraints, List<int> order, const MipOptions& options,
                 const std::optional<Candidate>& previous)
      : given_{constraints},
        criteria_{constraints.criteria},
        profiles_{constraints.profiles},
        order_{std::move(order)} {
    const bool is_centred = options.configuration == Configuration::centred;
    lp::Terms total;
    for (int j = 0; j < criteria_; ++j) total.push_back({program_.add_variable({0, 1}), 1});
    program_.add_row(total, lp::exactly(1));
    margin_ = program_.add_variable({options.margin, is_centred ? 1 : options.margin});
    for (int j = 0; j < criteria_; ++j) program_.add_row({{j, 1}, {margin_, -1}}, lp::at_least(0));
    add_cuts(is_centred);
    for (const WeightRow& row : given_.rows) {
      lp::Terms terms = weight_terms(row);
      if (row.sense == Sense::strict) terms.push_back({margin_, -1});
      program_.add_row(terms, row.sense == Sense::equal ? lp::exactly(0) : lp::at_least(0));
    }
    for (const Pair& pair : given_.pairs) add_pair(pair);
    if (is_centred) cost_.push_back({margin_, -1});
    if (previous) add_distance(*previous);
    program_.set_objective(lp::Goal::minimize, cost_);
  }

  const lp::Model& program() const { return program_; }

  /// The solution in whole numbers.
  Candidate read(const Vector& values) const {
    Candidate model;
    std::ranges::copy(order_, model.height);
    for (int j = 0; j < criteria_; ++j) {
      int below = 0;
      for (int h = 0; h < profiles_; ++h) {
        const auto cut = static_cast<int>(std::lround(values[cuts_[h][j].place] * given_.level_count.on[j]));
        model.cut[model.step_of(h)].on[j] = below = std::max(below, cut);
      }
    }
    constexpr int least_total = 1000;
    for (int total = least_total; total < 2 * least_total; ++total) {
      for (int j = 0; j < criteria_; ++j)
        model.weight[j] = std::max(1, static_cast<int>(std::lround(values[j] * total)));
      if (given_.fit(model)) return model;
    }
    // Rounding broke a tie, so the weights are worked out again from the comparisons that the program made.
    List<WeightRow> rows = given_.rows;
    for (Index i = 0; i < given_.pairs.count(); ++i) {
      const Pair& pair = given_.pairs[i];
      for (int step = 0; step < profiles_ && values[needed_[i] + step] > 0.5; ++step) {
        const bool goes_on = values[needed_[i] + step + 1] > 0.5;
        rows.push_back(WeightRow::of(pair.split_by(model.cut[step]), pair.sense == Sense::equal ? Sense::equal
                                                                     : goes_on                  ? Sense::weak
                                                                               : Sense::strict));
      }
    }
    if (fit_weights(rows, criteria_, model) || !given_.fit(model))
      throw SolverError{"the solution of the SRMP program failed its check against the statements"};
    return model;
  }

 private:
  struct Cut {
    Index place = 0;                   // As a share of the criterion's levels.
    Index room = 0;                    // What it keeps clear of the compared values on either side.
    std::map<int, Index> earned = {};  // By level: the weight if the level reaches the profile, or else 0.
  };

  void add_cuts(bool is_centred) {
    for (int h = 0; h < profiles_; ++h) {
      List<Cut>& profile = cuts_.emplace_back();
      for (int j = 0; j < criteria_; ++j) {
        const bool is_free = given_.known_cuts.empty();
        const Index place = program_.add_variable(
            is_free ? lp::Bounds{0, 1}
                    : lp::exactly(share(given_.known_cuts[h].on[j], given_.level_count.on[j])));
        const Index room = program_.add_variable({0, is_centred && is_free ? 0.5 : 0});
        profile.push_back({place, room});
        program_.add_row({{place, 1}, {room, -1}}, lp::at_least(0));
        program_.add_row({{place, 1}, {room, 1}}, lp::at_most(1));
        if (h > 0) program_.add_row({{place, 1}, {cuts_[h - 1][j].place, -1}}, lp::at_least(0));
        if (is_centred) cost_.push_back({room, -1.0 / (criteria_ * profiles_)});
      }
    }
  }

  Index earned(int h, int j, int level) {
    Cut& cut = cuts_[h][j];
    const auto [entry, is_new] = cut.earned.try_emplace(level);
    if (!is_new) return entry->second;
    const Index reaches = program_.add_binary();
    const Index weight = entry->second = program_.add_variable({0, 1});
    const int levels = given_.level_count.on[j];
    program_.add_row({{cut.place, 1}, {cut.room, 1}, {reaches, 1}}, lp::at_most(share(level, levels) + 1));
    program_.add_row({{cut.place, 1}, {cut.room, -1}, {reaches, 1}}, lp::at_least(share(level + 1, levels)));
    program_.add_row({{weight, 1}, {j, -1}}, lp::at_most(0));
    program_.add_row({{weight, 1}, {reaches, -1}}, lp::at_most(0));
    program_.add_row({{weight, 1}, {j, -1}, {reaches, -1}}, lp::at_least(-1));
    return weight;
  }

  void add_pair(const Pair& pair) {
    const Index first = needed_.emplace_back(program_.add_variable(lp::exactly(1)));
    for (int step = 1; step <= profiles_; ++step) {
      if (step < profiles_ && pair.sense != Sense::equal) {
        program_.add_binary();
      } else {
        program_.add_variable(lp::exactly(pair.sense == Sense::strict ? 0 : 1));
      }
    }
    for (int step = 0; step < profiles_; ++step) {
      lp::Terms lead;
      for (int j = 0; j < criteria_; ++j) {
        if (pair.left.on[j] == pair.right.on[j]) continue;
        lead.push_back({earned(order_[step], j, pair.left.on[j]), 1});
        lead.push_back({earned(order_[step], j, pair.right.on[j]), -1});
      }
      const auto with = [&](const lp::Terms& more) {
        lp::Terms terms = lead;
        terms.insert(terms.end(), more.begin(), more.end());
        return terms;
      };
      if (pair.sense == Sense::equal) {
        program_.add_row(lead, lp::exactly(0));
        continue;
      }
      program_.add_row(with({{first + step, -1}}), lp::at_least(-1));
      program_.add_row(with({{margin_, -1}, {first + step, -2}, {first + step + 1, 2}}), lp::at_least(-2));
    }
  }

  void add_distance(const Candidate& previous) {
    const auto add_gap = [&](Index variable, double target) {
      const Index gap = program_.add_variable({0, 1});
      program_.add_row({{gap, 1}, {variable, -1}}, lp::at_least(-target));
      program_.add_row({{gap, 1}, {variable, 1}}, lp::at_least(target));
      cost_.push_back({gap, 1});
    };
    for (int j = 0; j < criteria_; ++j) {
      add_gap(j, share(previous.weight[j], previous.total_weight()));
      for (int h = 0; h < profiles_; ++h)
        add_gap(cuts_[h][j].place, share(previous.cut[previous.step_of(h)].on[j], given_.level_count.on[j]));
    }
    const bool same_order = std::equal(order_.begin(), order_.end(), previous.height);
    cost_.push_back({program_.add_variable(lp::exactly(same_order ? 0 : 1)), 1});
  }

  const Constraints& given_;
  int criteria_;
  int profiles_;
  List<int> order_;
  lp::Model program_;
  lp::Terms cost_;
  Index margin_ = 0;
  List<List<Cut>> cuts_;  // By profile, then by criterion.
  List<Index> needed_;    // For each pair, the first of k + 1 variables.
};

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE MipFit learn_by_mip(const Problem& problem, const MipOptions& options) {
  constexpr double least_margin = 1e-4;  // The solver does not see a finer one.
  const detail::EncodedProblem& encoded = problem.encoded();
  encoded.require_statements();
  if (!(options.margin >= least_margin && options.margin <= 1))
    detail::refuse("the margin must be from 0.0001 to 1, not ", options.margin);
  Watch watch{options.control};
  const detail::Constraints& constraints = encoded.constraints();
  const auto previous = encoded.target_of(options.configuration, options.previous);
  List<int> order = constraints.known_order;
  for (auto h = static_cast<int>(order.count()); h < constraints.profiles; ++h) order.push_back(h);

  MipFit fit;
  double least_cost = infinity;
  const auto keep_going = [&] { return watch.keep_going("solving the mixed-integer program", 0); };
  const auto next_order = [&] {
    return constraints.known_order.empty() && std::ranges::next_permutation(order).found;
  };
  do {
    const detail::MipFormulation formulation{constraints, order, options, previous};
    const lp::Result result =
        lp::solve(formulation.program(), {.time_limit = watch.seconds_left(), .keep_going = keep_going});
    if (result.has_solution() && result.objective() < least_cost) {
      least_cost = result.objective();
      fit.model = encoded.checked_model_of(formulation.read(result.values()));
      if (options.configuration == Configuration::first) return {fit.model};
    }
    fit.complete = fit.complete && (result.optimal() || result.status() == lp::Status::infeasible);
    if (result.limit() == lp::Limit::time) fit.stopped = Stopped::time_limit;
    if (result.limit() == lp::Limit::callback) fit.stopped = watch.stopped();
  } while (fit.stopped == Stopped::no && next_order());
  return fit;
}

}  // namespace rankwise::srmp
