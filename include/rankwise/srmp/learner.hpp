#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>

#include "rankwise/detail/srmp/pool.hpp"
#include "rankwise/detail/srmp/search.hpp"
#include "rankwise/elicit/rules.hpp"
#include "rankwise/srmp/learn.hpp"

namespace rankwise::srmp {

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
  /// Throws if the problem's statements conflict.
  explicit Learner(Problem problem, LearnerOptions options = {});

  /// The alternatives.
  const Table& table() const { return problem_.table(); }
  /// Those given at the start, then the accepted answers.
  const Statements& statements() const { return problem_.statements(); }
  /// The table and the statements, with the shape.
  const Problem& problem() const { return problem_; }

  /// The present model, which meets every statement.
  Model model();

  /// The same in levels, without the check and with the weights as they are.
  const Candidate& candidate();

  /// Takes an answer in; or refuses it, and stays as it was.
  elicit::Verdict tell(elicit::Question question, elicit::Answer answer);

  /// Forgets the latest accepted answer. Throws if there is none.
  void undo();

  /// Exact, unless the Control stops the search.
  bool possible(elicit::Question question, elicit::Answer answer);

  /// The best of these questions by the rule, or nothing if none is worth asking.
  std::optional<elicit::Question> choose(const List<elicit::Question>& open);

 private:
  struct State {
    Candidate model;
    bool is_centred = false;
    detail::Pool pool = {};  // Empty until it is needed.
    detail::Pool witnesses =
        {};  // Rare models that possible() came upon. In the pool they would bias the votes.
  };

  const Constraints& constraints() const { return problem_.constraints(); }

  const detail::Pool& pool();

  /// Moves to the state after the problem's last statement, if a model fits.
  elicit::Verdict advance();

  double tied_steps(const Candidate& model, elicit::Question pair) const;

  double gap_to_profile(const Candidate& model, elicit::Question pair) const;

  Problem problem_;
  LearnerOptions options_;
  detail::Search search_;
  elicit::Distance distance_;
  List<State> states_;  // At the start, and after each answer.
  std::set<std::tuple<Index, Index, Sense>> impossible_;
};

static_assert(elicit::Learner<Learner>);

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/learner.ipp"
#endif
