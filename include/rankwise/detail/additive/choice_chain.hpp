#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/choice_likelihood.hpp"
#include "rankwise/detail/additive/choice_spread.hpp"

namespace rankwise::detail {

/// A Markov chain on a choice model. Where each person's picks say much, the population moves best with the
/// people held still; where they say little, it moves best with the people carried along. A sweep does both
/// (Yu and Meng, 2011). The space and the data must outlive it.
class ChoiceChain {
 public:
  ChoiceChain(const ChoiceSpace& space, const ChoiceData& data, RandomStream random)
      : space_{space},
        data_{data},
        random_{random},
        likelihood_{space, data},
        spread_{criteria()},
        person_steps_{Matrix::Constant(criteria() + 2, people(), first_step)} {
    state_ = {.typical = ChoiceSpace::usual_sharpness * std::exp(random_.uniform(-1, 1)) * space.interior(),
              .random_picks = 1 / (1 + picks_for_each_random_one),
              .deviations = Matrix::Zero(criteria(), people()),
              .factors = Matrix::Ones(criteria(), people()),
              .coefficients = Matrix::Zero(space.size(), people()),
              .gaps = Vector::Zero(data.rivals.rows()),
              .log_likelihoods = Vector::Zero(people())};
    likelihood_.update(state_);
    log_prior_ = space.log_density(state_.typical);
    history_.push_back(state_.typical);
    plan_moves();
  }

  const ChoiceState& state() const { return state_; }
  Index sweeps() const { return sweeps_; }
  double work() const { return likelihood_.work() + other_work_; }

  /// From here on the moves stay as they are, so the chain keeps the posterior.
  void end_warm_up() { is_warming_up_ = false; }

  /// Returns false, part of the way, as soon as keep_going() does.
  template <class KeepGoing>
  bool sweep(const KeepGoing& keep_going) {
    ++sweeps_;
    if (people() > 1) {
      move_people(criteria() + 1);
      move_people(sweeps_ % (criteria() + 1));
      if (!space_.is_flat()) recentre();
      spread_.update(random_, state_.deviations);
      other_work_ += static_cast<double>(criteria() * (people() * (80 + 2 * criteria()) + 500));
    }
    // Among many people these moves are short, and only help the ones above.
    constexpr Index sweeps_for_all_moves = 3;
    for (Index left = ceil_div(moves_.count(), people() > 1 ? sweeps_for_all_moves : 1); left > 0; --left) {
      if (!keep_going()) return false;
      Move& move = moves_[next_move_++ % moves_.count()];
      const bool is_accepted = attempt(move, move.step * random_.uniform(-1, 1));
      move.step = std::min(adapted(move.step, is_accepted), longest_step);
    }
    if (is_warming_up_) history_.push_back(state_.typical);
    return true;
  }

 private:
  /// The share of random picks has the prior Beta(1, this).
  static constexpr double picks_for_each_random_one = 9;
  static constexpr double first_step = 0.5;
  static constexpr double longest_step = 50;

  struct Move {
    enum class Kind : std::uint8_t { sharpen, scale, shift, follow_history, random_picks, stretch };

    Kind kind = Kind::sharpen;
    List<Index> on = {};  ///< Coordinates or, for a stretch, a criterion.
    bool holds_people = false;
    double step = first_step;
  };

  Index criteria() const { return space_.criteria(); }
  Index people() const { return data_.people(); }

  void plan_moves() {
    using enum Move::Kind;
    constexpr Index coordinates_for_each_history_move = 3;
    moves_ = {{sharpen}};
    List<List<Index>> own(criteria());
    for (Index k = 0; k < space_.size(); ++k) {
      const auto [first, second] = space_.owners(k);
      if (first == second) own[first].push_back(k);
      if (space_.dimension() > 1)
        moves_.push_back({first == second && !space_.is_flat() ? scale : shift, {k}});
    }
    for (List<Index>& coordinates : own) {
      if (coordinates.count() > 1 && !space_.is_flat()) moves_.push_back({scale, std::move(coordinates)});
    }
    for (Index k = 0; k < space_.dimension(); k += coordinates_for_each_history_move)
      moves_.push_back({follow_history});
    const Index carrying = moves_.count();
    for (Index m = 0; people() > 1 && space_.confines_people() && m < carrying; ++m)
      moves_.push_back({moves_[m].kind, moves_[m].on, true});
    moves_.push_back({random_picks});
    for (Index j = 0; people() > 1 && j < criteria(); ++j) moves_.push_back({stretch, {j}});
  }

  double adapted(double step, bool is_accepted) const {
    constexpr double wanted_acceptance = 0.35;
    if (!is_warming_up_) return step;
    const double gain = 0.1 + 0.9 / (1 + 0.05 * static_cast<double>(sweeps_));
    return step * (1 + gain * ((is_accepted ? 1 : 0) - wanted_acceptance));
  }

  /// Metropolis's test of trial_, given the logarithm of all but the likelihood in its ratio.
  bool accepts(double log_ratio) {
    likelihood_.update(trial_);
    if (!(log_ratio + trial_.log_likelihoods.sum() - state_.log_likelihoods.sum() > -random_.exponential()))
      return false;
    std::swap(state_, trial_);
    return true;
  }

  /// The same where the typical person has moved.
  bool accepts_typical(double log_ratio) {
    const double log_prior = space_.log_density(trial_.typical);
    other_work_ += static_cast<double>(100 + 10 * space_.size() + space_.side_terms());
    if (!std::isfinite(log_prior) || !accepts(log_ratio + log_prior - log_prior_)) return false;
    log_prior_ = log_prior;
    return true;
  }

  bool attempt(const Move& move, double length) {
    trial_ = state_;
    if (move.kind == Move::Kind::random_picks) return attempt_random_picks(length);
    if (move.kind == Move::Kind::stretch) return attempt_stretch(move.on[0], std::exp(length));
    double log_ratio = move_typical(move, length);
    space_.restore_equalities(trial_.typical);
    if (move.holds_people) {
      Vector rise(criteria());
      for (Index j = 0; j < criteria(); ++j) {
        const double before = space_.weight_map().row(j).dot(state_.typical);
        const double after = space_.weight_map().row(j).dot(trial_.typical);
        rise[j] = std::min(before, after) > rounding_tolerance ? std::log(after / before) : 0;
      }
      const Vector pull = spread_.precision().lazyProduct(rise);
      log_ratio += static_cast<double>(people()) * pull.dot(mean_deviation() - rise / 2);
      lower_deviations(rise);
    }
    return accepts_typical(log_ratio);
  }

  /// Returns the logarithm of the Jacobian.
  double move_typical(const Move& move, double length) {
    Vector& typical = trial_.typical;
    if (move.kind == Move::Kind::sharpen) {
      typical *= std::exp(length);
      return length * static_cast<double>(space_.dimension());
    }
    if (move.kind == Move::Kind::scale) {
      for (const Index k : move.on) typical[k] *= std::exp(length);
      return length * static_cast<double>(move.on.count());
    }
    if (move.kind == Move::Kind::shift) {
      Vector direction = Vector::Zero(typical.size());
      direction[move.on[0]] = 1;
      space_.flatten(direction);
      direction *= space_.sharpness_of(typical);
      if (space_.is_flat() || space_.is_extra(move.on[0])) {
        typical += length * direction;
        return 0;
      }
      // Straight towards a corner or away from it, which keeps the sharpness.
      typical += (1 - std::exp(-length)) * (direction - typical);
      return -length * static_cast<double>(space_.dimension() - 1);
    }
    // The difference of two earlier points has the posterior's shape (ter Braak and Vrugt, 2008).
    const auto recent = [&]() -> const Vector& {
      return history_[history_.count() - 1 - random_.below(ceil_div(history_.count(), 2))];
    };
    const Vector& from = recent();
    typical += length * (recent() - from);
    return 0;
  }

  bool attempt_random_picks(double length) {
    const double before = state_.random_picks;
    const double after = trial_.random_picks = before * std::exp(length);
    return after < 1 &&
           accepts(length + (picks_for_each_random_one - 1) * std::log((1 - after) / (1 - before)));
  }

  /// Widens or narrows the population on one criterion, with everybody in it.
  bool attempt_stretch(Index criterion, double stretch) {
    for (Index person = 0; person < people(); ++person)
      trial_.set_deviation(criterion, person, stretch * state_.deviations(criterion, person));
    if (!accepts(spread_.log_ratio_of_stretch(criterion, stretch))) return false;
    spread_.stretch(criterion, stretch);
    return true;
  }

  Vector mean_deviation() const {
    Vector sum = Vector::Zero(criteria());
    for (Index person = 0; person < people(); ++person) sum += state_.deviations.col(person);
    return sum / static_cast<double>(people());
  }

  void lower_deviations(const Vector& by) {
    for (Index person = 0; person < people(); ++person) {
      for (Index j = 0; j < criteria(); ++j)
        trial_.set_deviation(j, person, state_.deviations(j, person) - by[j]);
    }
  }

  /// Proposes the typical person from the normal distribution that the people, held still, imply.
  void recentre() {
    Vector rise(criteria());
    spread_.draw(random_, rise);
    rise = mean_deviation() + rise / std::sqrt(static_cast<double>(people()));
    trial_ = state_;
    lower_deviations(rise);
    double log_jacobian = 0;
    for (Index k = 0; k < space_.size(); ++k) {
      const double own = (rise[space_.owners(k).first] + rise[space_.owners(k).second]) / 2;
      trial_.typical[k] *= std::exp(own);
      log_jacobian += own;
    }
    accepts_typical(log_jacobian);
  }

  /// Given the population, people are independent, so all try a step at once. It goes along one criterion;
  /// or, for `way` criteria(), along all; or, for one more, towards a fresh draw from the population.
  void move_people(Index way) {
    trial_ = state_;
    Vector log_ratios = Vector::Zero(people());
    const bool is_fresh = way > criteria();
    Vector direction = Vector::Constant(criteria(), way == criteria() ? 1 : 0);
    if (way < criteria()) direction[way] = 1;
    const Vector pull = spread_.precision().lazyProduct(direction);
    const double curvature = pull.dot(direction);
    for (Index person = 0; person < people(); ++person) {
      const auto before = state_.deviations.col(person);
      const double step = person_steps_(way, person);
      const double length = is_fresh ? step : step * random_.uniform(-1, 1);
      const double kept = is_fresh ? std::sqrt(1 - step * step) : 1;
      if (is_fresh) {
        spread_.draw(random_, direction);
      } else {
        log_ratios[person] = -length * (pull.dot(before) + length * curvature / 2);
      }
      for (Index j = 0; j < criteria(); ++j) {
        if (direction[j] != 0) trial_.set_deviation(j, person, kept * before[j] + length * direction[j]);
      }
    }
    likelihood_.update(trial_);
    for (Index person = 0; person < people(); ++person) {
      const double gain = trial_.log_likelihoods[person] - state_.log_likelihoods[person];
      const bool is_accepted = log_ratios[person] + gain > -random_.exponential();
      if (is_accepted) take_from_trial(person);
      double& step = person_steps_(way, person);
      step = std::min(adapted(step, is_accepted), is_fresh ? 1 : longest_step);
    }
  }

  void take_from_trial(Index person) {
    state_.deviations.col(person) = trial_.deviations.col(person);
    state_.factors.col(person) = trial_.factors.col(person);
    state_.coefficients.col(person) = trial_.coefficients.col(person);
    const Index first = data_.first_row(person);
    std::copy_n(&trial_.gaps[first], data_.rows_of(person), &state_.gaps[first]);
    state_.log_likelihoods[person] = trial_.log_likelihoods[person];
  }

  const ChoiceSpace& space_;
  const ChoiceData& data_;
  RandomStream random_;
  ChoiceLikelihood likelihood_;
  ChoiceSpread spread_;
  ChoiceState state_;
  ChoiceState trial_;
  double log_prior_ = 0;
  Matrix person_steps_;  // A row for each way of move_people().
  List<Move> moves_;
  Index next_move_ = 0;
  List<Vector> history_;
  Index sweeps_ = 0;
  bool is_warming_up_ = true;
  double other_work_ = 0;
};

}  // namespace rankwise::detail
