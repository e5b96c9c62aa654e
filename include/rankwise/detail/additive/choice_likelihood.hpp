#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/additive/choice_data.hpp"
#include "rankwise/detail/additive/choice_space.hpp"
#include "rankwise/detail/polytope/lane_math.hpp"

namespace rankwise::detail {

/// One point of a choice model, with what its likelihood was worked out from.
struct ChoiceState {
  Vector typical;  ///< The typical person's coefficients.
  double random_picks = 0;
  Matrix deviations;  ///< For each person a column, with the logarithm of each criterion's factor.
  Matrix factors;

  Matrix coefficients;  ///< A column for each person.
  Vector gaps;          ///< The log-odds of each rival against its task's pick.
  Vector log_likelihoods;

  void set_deviation(Index criterion, Index person, double deviation) {
    constexpr double far_beyond_the_prior = 40;
    deviations(criterion, person) = deviation;
    factors(criterion, person) = std::exp(std::clamp(deviation, -far_beyond_the_prior, far_beyond_the_prior));
  }
};

/// Each person's log-likelihood. It keeps scratch memory, so each chain has its own. The space and the data
/// must outlive it.
class ChoiceLikelihood {
 public:
  ChoiceLikelihood(const ChoiceSpace& space, const ChoiceData& data)
      : space_{space}, data_{data}, own_(space.size()), odds_(data.rivals.rows()) {}

  /// The nanoseconds so far, by a model that does not depend on the machine.
  double work() const { return work_; }

  /// Brings the second half of a state up to date with the first.
  void update(ChoiceState& state) {
    const bool confines = data_.people() > 1 && space_.confines_people();
    const ChoiceSpace::Centre centre = confines ? space_.centre_of(state.typical) : ChoiceSpace::Centre{};
    for (Index person = 0; person < data_.people(); ++person) {
      // An interaction takes the lesser factor, which keeps a capacity monotone.
      for (Index k = 0; k < own_.size(); ++k) {
        const auto [first, second] = space_.owners(k);
        own_[k] = state.typical[k] * std::min(state.factors(first, person), state.factors(second, person));
      }
      if (confines) space_.confine(centre, own_);
      update_gaps(state, person);
    }
    constexpr double surest = 60;  // Its exponential, and that of its negative, are normal floats.
    for (Index row = 0; row < odds_.size(); ++row)
      odds_[row] = static_cast<float>(std::min(std::max(state.gaps[row], -surest), surest));
    exp_in_place(odds_.data(), odds_.size());
    for (Index person = 0; person < data_.people(); ++person)
      state.log_likelihoods[person] = log_likelihood_of(person, state.random_picks);
    const Index per_person = 20 + 3 * own_.size() + (confines ? space_.person_terms() : 0);
    work_ += static_cast<double>(200 + space_.side_terms() + 5 * odds_.size() + data_.people() * per_person);
  }

 private:
  /// Most moves change few coefficients. The others start afresh, so rounding errors do not pile up.
  void update_gaps(ChoiceState& state, Index person) {
    const Index first = data_.first_row(person);
    const Index rows = data_.rows_of(person);
    auto before = state.coefficients.col(person);
    auto gaps = state.gaps.segment(first, rows);
    Index changed = 0;
    for (Index k = 0; k < own_.size(); ++k) changed += own_[k] != before[k] ? 1 : 0;
    if (changed == own_.size()) {
      before.setZero();
      gaps.setZero();
    }
    for (Index k = 0; k < own_.size(); ++k) {
      if (own_[k] == before[k]) continue;
      gaps += (own_[k] - before[k]) * data_.rivals.col(k).segment(first, rows);
      before[k] = own_[k];
    }
    work_ += static_cast<double>(changed) * (4 + 0.4 * static_cast<double>(rows));
  }

  double log_likelihood_of(Index person, double random_picks) const {
    constexpr double near_underflow = 1e-200;
    double logarithm = 0;
    double product = 1;
    for (Index task = data_.first_task[person]; task < data_.first_task[person + 1]; ++task) {
      double total = 1;
      for (Index row = data_.first_rival[task]; row < data_.first_rival[task + 1]; ++row)
        total += static_cast<double>(odds_[row]);
      product *= (1 - random_picks) / total + random_picks * data_.chance[task];
      if (product > near_underflow) continue;
      logarithm += std::log(product);
      product = 1;
    }
    return logarithm + std::log(product);
  }

  const ChoiceSpace& space_;
  const ChoiceData& data_;
  Vector own_;
  Eigen::VectorXf odds_;
  double work_ = 0;
};

}  // namespace rankwise::detail
