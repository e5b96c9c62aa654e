#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "rankwise/core/conflict.hpp"
#include "rankwise/elicit/learner.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp {

namespace detail {
class LearnerState;
}

/// How the next question is chosen.
enum class Rule {
  random,
  most_similar,  ///< By elicit::Distance.
  most_dissimilar,
  near_profile,  ///< Both alternatives lie close to one profile of the present model.
  max_profiles,  ///< The present model is indifferent, or else consults the most profiles.
  volume,        ///< It splits a pool of compatible models evenly, and where they differ most.
};

/// The enumerator's name, as the command line takes it.
constexpr std::string_view name_of(Rule rule) {
  constexpr std::string_view names[] = {"random",       "most_similar", "most_dissimilar",
                                        "near_profile", "max_profiles", "volume"};
  return names[static_cast<int>(rule)];
}

/// For a Learner.
struct LearnerOptions {
  Rule rule = Rule::volume;  ///< How the next question is chosen.
  /// Which model is held after each answer. `closest` stays close to the one before.
  Configuration configuration = Configuration::centred;
  /// The compatible models that `volume` and `centred` consult.
  Index pool = 256;
  /// Never ask a question whose answer is certain. The proofs take time once few others are left.
  bool skip_certain = true;
  std::uint64_t seed = 1;  ///< For the searches, the pool and the lots.
  /// It applies to each call on its own.
  Control control = {};
};

/// Learns an SRMP model answer by answer, for an elicit::Session. It may start from no statements at all.
///
///     elicit::Session session{srmp::Learner{{table, {}, {.profiles = 2}}}};
class Learner {
 public:
  /// Throws InconsistentStatements if no model meets the problem's statements, and an Error if the Control
  /// stops the search for one.
  explicit Learner(Problem problem, LearnerOptions options = {});
  Learner(Learner&& other) noexcept;
  Learner& operator=(Learner&& other) noexcept;
  ~Learner();

  /// The table and the statements, with the shape. A temporary learner returns copies of this and its parts.
  const Problem& problem() const&;
  Problem problem() const&& { return problem(); }
  /// The alternatives.
  const Table& table() const& { return problem().table(); }
  Table table() const&& { return table(); }
  /// Those given at the start, then the accepted answers.
  const Statements& statements() const& { return problem().statements(); }
  Statements statements() const&& { return statements(); }

  /// The present model, which meets every statement.
  Model model();

  /// The same before its weights are rounded to small numbers and it is checked again, which is quicker.
  Model unrounded_model();

  /// Takes an answer in; or refuses it, and stays as it was.
  elicit::Verdict tell(elicit::Question question, elicit::Answer answer);

  /// Forgets the latest accepted answer. Throws if there is none.
  void undo();

  /// Whether some compatible model gives that answer, for some values of the uncertain cells. It is exact,
  /// but true in doubt: if the Control stops the search, and for indifference between alternatives that
  /// overlap.
  bool possible(elicit::Question question, elicit::Answer answer);

  /// The best of these questions by the rule, or nothing if none is worth asking.
  std::optional<elicit::Question> choose(const List<elicit::Question>& open);

 private:
  std::unique_ptr<detail::LearnerState> state_;
};

static_assert(elicit::Learner<Learner>);

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/learner.ipp"
#endif
