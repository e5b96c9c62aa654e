#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/prior.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/elicit/learner.hpp"

namespace rankwise {

struct QuestionOptions {
  /// The places to be settled: 1 for the winner, or the number of alternatives for the whole ranking.
  Index top = 1;
  /// How many sampled functions stand for the compatible set.
  Index samples = 2048;
  /// Without it, default_prior() applies.
  std::optional<Prior> prior = {};
  std::uint64_t seed = 1;
  Control control = {};
};

/// Two alternatives to compare, as rows of the table.
struct [[nodiscard]] InformativeQuestion {
  Index first = 0;
  Index second = 0;
  double probability = 0;  ///< That the first is better.
  /// In bits. It is 0 where no sample doubts the answer, which is still not certain.
  double information = 0;
};

/// The comparison whose answer is expected to tell most about the first place that is still open, or about
/// the whole ranking. Nothing if every pair is settled. If the control stops the search, the pair may be a
/// settled one.
std::optional<InformativeQuestion> next_question(const CompatibleSet& set,
                                                 const QuestionOptions& options = {});

/// The same, among some allowed pairs. Where the samples all agree, what is probable still has to become
/// certain: the question is then a leader against the nearest rival that could still beat it.
std::optional<InformativeQuestion> next_question_among(const CompatibleSet& set,
                                                       const List<elicit::Question>& allowed,
                                                       const QuestionOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/next_question.ipp"
#endif
