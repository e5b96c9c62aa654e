#pragma once

#include <memory>

#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/interviewer.hpp"
#include "rankwise/srmp/learner.hpp"

namespace rankwise::srmp {

namespace detail {
class CheckedInterview;
}

/// Interviews a person who may err, for an SRMP model.
///
///     srmp::Interviewer interviewer{{table, {}, {.profiles = 2}}};
///     const elicit::Standing standing = interviewer.after(steps);
///
/// The model has no odds, so answers are checked by vote. A pair counts with the answer that was given most
/// often. Once the places follow from the answers, each one that they hang on is asked again, until it leads
/// by two votes. So is an answer that contradicts others, and those with the wider lead prevail.
class Interviewer final : public elicit::Interviewer {
 public:
  /// `top` is the number of places to be found. The options' Control applies to each call of after(). Throws
  /// as a Learner does.
  explicit Interviewer(Problem problem, Index top = 1, LearnerOptions options = {});
  Interviewer(Interviewer&& other) noexcept;
  Interviewer& operator=(Interviewer&& other) noexcept;
  RANKWISE_INLINE ~Interviewer() override;

  RANKWISE_INLINE const Table& table() const override;
  /// Throws if a step does not compare two rows of the table.
  RANKWISE_INLINE elicit::Standing after(const List<elicit::Step>& steps) override;

 private:
  std::unique_ptr<detail::CheckedInterview> interview_;
};

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/interviewer.ipp"
#endif
