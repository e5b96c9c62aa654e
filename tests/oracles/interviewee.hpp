#pragma once

#include <cmath>

#include "oracles/random_problems.hpp"
#include "rankwise/additive/problem.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/elicit/interviewer.hpp"

namespace rankwise::oracle {

/// Answers from a hidden random function, with logit noise and outright slips. The problem must outlive it.
class Interviewee {
 public:
  Interviewee(const AdditiveProblem& problem, RandomStream& random, double slip_rate = 0,
              double sharpness = infinity)
      : problem_{problem},
        theta_{random_simplex_point(random, problem.parameters())},
        random_{random.bits()},
        slip_rate_{slip_rate},
        sharpness_{sharpness} {}

  /// The rows from the best down.
  List<Index> ranking() const { return detail::descending_order(problem_.features() * theta_); }

  elicit::Step answer(elicit::Step step) {
    const FeatureMap<>& map = problem_.feature_map();
    const Vector lead = step.made_up ? Vector{map(step.made_up->first) - map(step.made_up->second)}
                                     : problem_.difference(step.question.first, step.question.second);
    const double u = random_.uniform();
    const bool means_first = lead.dot(theta_) + std::log(u / (1 - u)) / sharpness_ > 0;
    const bool slips = random_.uniform() < slip_rate_;
    step.answer = means_first != slips ? elicit::Answer::first : elicit::Answer::second;
    return step;
  }

  /// Answers until the interview is over.
  elicit::Standing sit_through(elicit::Interviewer& interviewer, List<elicit::Step>& steps) {
    for (;;) {
      elicit::Standing standing = interviewer.after(steps);
      if (!standing.question) return standing;
      steps.push_back(answer(*standing.question));
    }
  }

 private:
  const AdditiveProblem& problem_;
  Vector theta_;
  RandomStream random_;
  double slip_rate_;
  double sharpness_;
};

}  // namespace rankwise::oracle
