#pragma once

#include <algorithm>
#include <functional>

#include "rankwise/core/random.hpp"
#include "rankwise/elicit/learner.hpp"

// Pieces from which a learner builds its choice of question.
namespace rankwise::elicit {

/// The question with the highest score(question) that accept(question) takes. Lots break ties. `accept` may
/// be costly: it is called from the best score down, until it says yes.
template <class Score, class Accept>
std::optional<Question> best_question(const List<Question>& questions, const Score& score,
                                      const Accept& accept, RandomStream& random) {
  struct Entry {
    std::pair<double, std::uint64_t> score_and_lot;
    Question question;
  };
  if (questions.empty()) return std::nullopt;
  List<Entry> entries(questions.count());
  for (Index i = 0; i < entries.count(); ++i)
    entries[i] = {{score(questions[i]), random.bits()}, questions[i]};
  // The best is usually taken, which saves the sort.
  const Question best = std::ranges::max_element(entries, {}, &Entry::score_and_lot)->question;
  if (accept(best)) return best;
  std::ranges::sort(entries, std::greater{}, &Entry::score_and_lot);
  for (const Entry& entry : entries) {
    if (entry.question != best && accept(entry.question)) return entry.question;
  }
  return std::nullopt;
}

/// How unlike two alternatives are: the sum over the criteria of their difference, as a share of its range.
class Distance {
 public:
  /// Keeps a scaled copy of the table's values.
  explicit Distance(const Table& table);

  /// From 0 to the count of criteria.
  double operator()(Question pair) const;

 private:
  RowMatrix scaled_;
};

}  // namespace rankwise::elicit

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/elicit/rules.ipp"
#endif
