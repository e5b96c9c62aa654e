#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/models/srmp_rules.hpp"
#include "rankwise/ranking/indices.hpp"
#include "rankwise/srmp/shape.hpp"

// What learn(), robust() and analyze() return. Using these needs no solver.
namespace rankwise::srmp {

/// A learned model, and what is known about it. Statements are numbered from 0.
struct [[nodiscard]] Fit {
  Model model;  ///< It restores the most statements of those that were found.
  /// Whether some model meets every statement. Nothing if a limit left that open.
  std::optional<bool> consistent = {};
  Index restored = 0;       ///< The statements that the model meets.
  Index upper_bound = 0;    ///< No model with as many profiles meets more.
  List<Index> broken = {};  ///< The statements that it does not meet.
  /// If they are not consistent: some that no model meets together.
  List<Index> conflict = {};
  /// Whether each member of the conflict was shown to be needed.
  bool conflict_minimal = false;
  /// With `fewest_profiles`: whether the model fits and every smaller count was proved not to.
  bool fewest_proved = false;
  Stopped stopped = Stopped::no;  ///< The limit that ended the search, if any.

  /// Whether the model is proved to restore the most.
  bool optimal() const { return restored == upper_bound; }
};

/// How the alternatives compare over all the SRMP models that meet the statements.
struct Relations {
  Relation necessary;  ///< At least as good in every model.
  Relation possible;   ///< At least as good in some model.
  /// Entries that a limit left open. They count as not necessary, and as possible.
  Index undecided = 0;
};

/// What holds over all the SRMP models that meet the statements, and over every value that each uncertain
/// cell can take. A lottery is risk, and counts with its expected value.
struct [[nodiscard]] Robust : Relations {
  /// Shares of a pool of compatible models, each with a draw of its own for the uncertain cells. They are
  /// votes, not probabilities.
  RankAcceptability rank_votes = {};
  PairwiseWinning pairwise_votes = {};  ///< The same shares, for each pair.
  Index pool = 0;                       ///< The models that voted.
  Stopped stopped = Stopped::no;        ///< The limit that left entries open or the pool short, if any.
  /// If some cells are distributions: the relations between the alternatives' means.
  std::optional<Relations> on_average = {};
};

/// All that `rankwise srmp` reports.
struct [[nodiscard]] Analysis {
  Table table;                                      ///< The problem's alternatives.
  Statements statements;                            ///< What was said about them.
  Fit fit;                                          ///< The model that was learned or given.
  Ranking ranking;                                  ///< Of the table, by that model.
  std::uint64_t seed = 1;                           ///< As in the options.
  std::optional<Robust> robust = {};                ///< If it was asked for, and the model fits.
  std::optional<SrmpExplanation> explanation = {};  ///< If it was asked for.
};

}  // namespace rankwise::srmp
