#pragma once

#include <optional>
#include <string>

#include "rankwise/additive/choice_model_result.hpp"
#include "rankwise/additive/criterion_range.hpp"
#include "rankwise/additive/discriminating_result.hpp"
#include "rankwise/additive/extreme_ranks_result.hpp"
#include "rankwise/additive/gaps_result.hpp"
#include "rankwise/additive/groups_result.hpp"
#include "rankwise/additive/judges_result.hpp"
#include "rankwise/additive/methods_result.hpp"
#include "rankwise/additive/panel_result.hpp"
#include "rankwise/additive/repair_result.hpp"
#include "rankwise/additive/representative_result.hpp"
#include "rankwise/additive/robust_relations_result.hpp"
#include "rankwise/additive/sensitivity_result.hpp"
#include "rankwise/additive/smaa_result.hpp"
#include "rankwise/additive/value_ranges_result.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/polytope/volume_result.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise {

/// Which parts of an analysis to work out. Each brings those that it builds on.
struct Parts {
  /// The function of widest slack. See representative().
  bool representative = true;
  /// The relations, and with them the verdict.
  bool robust = true;
  /// Without a value, they join where they are quick: for up to 60 alternatives (15 under Choquet), if little
  /// search proves them.
  std::optional<bool> extreme_ranks = {};
  bool smaa = true;
  bool ranking = true;
  bool ranges = false;          ///< See value_ranges().
  bool discriminating = false;  ///< See discriminating_function().
  bool volume = false;          ///< See volume_share().
  /// The mean function. Without `smaa` it takes a short sampling run of its own, which ranks nothing.
  bool scores = true;
  /// Whether text and reports show the representative function too, which JSON always holds. Asking for that
  /// part by name sets this.
  bool show_representative = false;
  /// See sensitivity(). This and the next two start from the scores.
  bool sensitivity = true;
  bool groups = true;    ///< If the table has groups: see group_results().
  bool gaps = true;      ///< If the table has gaps that are unknown: see gap_priorities().
  bool methods = false;  ///< See compare_methods().

  /// The names that only() and with() take.
  static Labels names();

  /// Parts::only({"robust", "smaa"}). Throws on a name that is not among names().
  static Parts only(const Labels& wanted);

  /// These parts and the named ones. Throws on a name that is not among names().
  [[nodiscard]] Parts with(const Labels& more) const;
};

/// Who leads, and how sure that is.
struct Conclusion {
  /// An alternative that nothing can beat, if there is one, and otherwise the first of Analysis::order(). Of
  /// several that always tie, it is the one whose name sorts first.
  std::string leader;
  /// Nothing known can overturn the leader: it is `unbeaten`, and is proved to hang on no row.
  bool certain = false;
  /// Those that can be first, best first. One that can be first only by tying with another that is
  /// necessarily at least as good, and sometimes better, is not among them. If the leader is unbeaten, these
  /// are the leader and any that always tie with it.
  Labels contenders = {};
  /// The rows that set an end of an observed range, and without any one of which an unbeaten leader could be
  /// beaten. Rows that a statement names are not tried. It is empty unless the leader is unbeaten.
  Labels hangs_on = {};
  /// With the table as it stands, no alternative is better than the leader under any compatible function,
  /// whatever values the uncertain cells take.
  bool unbeaten = false;
  /// If a search was stopped, the leader may be certain without that being proved, and `contenders` may hold
  /// some that were not yet ruled out.
  Stopped stopped = Stopped::no;
};

/// What analyze() found. If the statements conflict, there are no exact parts, and the sampled ones estimate
/// the errors.
struct [[nodiscard]] Analysis {
  Table table;
  Statements statements;
  std::optional<Conflict> conflict = {};
  Repairs repairs = {};
  std::optional<Representative> representative = {};
  std::optional<RobustRelations> robust = {};
  std::optional<ExtremeRanks> extreme_ranks = {};
  std::optional<ValueRanges> ranges = {};
  std::optional<DiscriminatingFunction> discriminating = {};
  std::optional<Smaa> smaa = {};
  /// The ranking that agrees most with the pairwise odds, among those that go against no comparison or rank
  /// requirement. It is absent if sampling was stopped before its first draw.
  std::optional<DerivedRanking> ranking = {};
  std::optional<VolumeShare> volume = {};
  /// Those asked for. Output leaves out the parts that are here only because another builds on them.
  Parts parts = {};
  Index top_k = 3;
  /// It is there whenever `robust` is.
  std::optional<Conclusion> verdict = {};
  /// The mean of the compatible functions under the prior, which agrees with the odds. It is there whenever a
  /// function was drawn.
  std::optional<Valuation> scores = {};
  /// One for each criterion.
  List<CriterionRange> scales = {};
  /// The model's name, as a problem file spells it.
  std::string model = {};
  /// What the exact weights added up to as typed, if they were rescaled to 1.
  std::optional<double> stated_weight_sum = {};

  /// Whether the odds, scores and ranking take some statements as evidence that may be mistaken. The exact
  /// parts then hold only if every statement is true.
  bool allows_for_errors = false;
  /// Whether the statements conflict only through those that were given as evidence, which is no fault.
  bool conflict_is_expected = false;
  /// Whether the weights and marginal functions are all fixed, so that nothing is left to probability.
  bool is_score_sheet = false;
  std::optional<Sensitivity> sensitivity = {};
  std::optional<GroupResults> groups = {};
  std::optional<GapPriorities> gaps = {};
  std::optional<JudgeResults> judges = {};
  std::optional<Panel> people = {};
  std::optional<MethodComparison> methods = {};
  std::optional<ChoiceModel> choices = {};

  bool consistent() const { return !conflict; }

  /// The alternatives that SMAA ranked, best first, counted within its result.
  List<Index> sampled_order() const;

  /// All the table's alternatives, best first by the most telling part that is there: the ranking, the odds,
  /// the scores, the representative function or the relations.
  List<Index> order() const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/analysis_result.ipp"
#endif
