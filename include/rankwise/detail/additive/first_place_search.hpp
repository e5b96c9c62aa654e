#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/additive/step_programs.hpp"
#include "rankwise/detail/additive/value_bounds.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// For each alternative, whether another is necessarily as good. Reading by rows spares most a look down
/// their column, which on a long table is slow.
inline List<bool> below_another(const Relation& necessary) {
  BitMatrix any{necessary.size()};
  for (Index b = 0; b < necessary.size(); ++b) {
    const bool was_below = any(0, b);
    any.merge_row(0, necessary, b);
    if (!was_below) any.clear(0, b);
  }
  List<bool> is_below(necessary.size());
  for (Index a = 0; a < is_below.count(); ++a) is_below[a] = any(0, a);
  return is_below;
}

/// Those that no other is necessarily as good as, and one of each necessarily tied group. Whoever is as good
/// as these is first.
inline List<Index> front_runners(const CompatibleSet& set, const Relation& necessary) {
  List<Index> front = indices(necessary.size());
  if (set.problem().options().min_margin > 0)
    return front;  // "Necessary" is then too generous to rule any out.
  const List<bool> is_below = below_another(necessary);
  std::erase_if(front, [&](Index a) {
    for (Index b = 0; is_below[a] && b < necessary.size(); ++b) {
      if (necessary(b, a) && (!necessary(a, b) || b < a)) return true;
    }
    return false;
  });
  return front;
}

/// Finds how far an alternative can lead all others within one polytope. It maximises U(a) − z, where z is at
/// least each rival's value. So only the objective differs between alternatives, and one warm program serves
/// all. A rival's row joins it when a solution first puts that rival on top.
class LeadProgram {
 public:
  /// The bounds and the rivals, of which there must be one, must outlive it.
  LeadProgram(const ValueBounds& bounds, const List<Index>& rivals, const Polytope& polytope)
      : bounds_{bounds}, rivals_{rivals}, has_row_(bounds.count(), false), solver_{polytope.program()} {
    const Vector any_rival = bounds.rows().row(ValueBounds::least(rivals[0]));
    top_ = solver_.model().add_variable(lp::at_least(bounds.set().problem().least_in_model(any_rival)));
  }

  /// Whether a is first somewhere in the polytope, or nothing if that is too close to call. `seen_first` is
  /// set for each alternative that is first at a point met on the way.
  std::optional<bool> can_be_first(Index a, List<bool>& seen_first, WorkBudget& budget) {
    lp::Terms lead = lp::terms_of(bounds_.rows().row(bounds_.greatest(a)));
    lead.push_back({top_, -1});
    solver_.model().set_objective(lp::Goal::maximize, std::move(lead));
    while (true) {
      budget.spend(1);
      const lp::Result greatest = solver_.solve();
      if (!greatest.optimal()) return std::nullopt;
      const Vector values = bounds_.values_at(greatest.values().head(bounds_.rows().cols()));
      const Index leader =
          std::ranges::max(rivals_, {}, [&](Index b) { return values[ValueBounds::least(b)]; });
      for (Index b = 0; b < bounds_.count(); ++b) {
        if (values[bounds_.greatest(b)] >= values[ValueBounds::least(leader)] - tolerance::tie)
          seen_first[b] = true;
      }
      if (seen_first[a]) return true;
      if (greatest.objective() < -tolerance::clear_gap) return false;
      if (has_row_[leader]) return std::nullopt;
      add_row_of(leader);
    }
  }

 private:
  void add_row_of(Index rival) {
    lp::Terms terms = lp::terms_of(bounds_.rows().row(ValueBounds::least(rival)));
    terms.push_back({top_, -1});
    solver_.model().add_row(std::move(terms), lp::at_most(0));
    has_row_[rival] = true;
  }

  const ValueBounds& bounds_;
  const List<Index>& rivals_;
  List<bool> has_row_;
  lp::Solver solver_;
  Index top_ = 0;
};

/// Decides who can be first, perhaps tied, by the cheapest argument that works: the relations, a function
/// just inside the set, the set's closure, and then an exact search. One for each thread. The bounds and the
/// relations must outlive it.
class FirstPlaceSearch {
 public:
  FirstPlaceSearch(const ValueBounds& bounds, const RobustRelations& robust, List<Index> front)
      : bounds_{bounds}, robust_{robust}, rivals_{std::move(front)}, seen_first_(bounds.count(), false) {
    std::erase_if(rivals_, [&](Index b) { return !bounds.view().has_floor(b); });
    steps_ = StepTable::of(bounds.set(), bounds.rows());
  }
  FirstPlaceSearch(const FirstPlaceSearch&) = delete;
  FirstPlaceSearch& operator=(const FirstPlaceSearch&) = delete;

  /// Nothing if the budget, which counts linear programs, ended before that was known.
  std::optional<bool> can_be_first(Index a, WorkBudget& budget) {
    if (robust_.possible.count_in_row(a) < bounds_.count()) return false;
    if (seen_first_[a] || !bounds_.view().has_ceiling(a) || rivals_.empty()) return true;
    const CompatibleSet& set = bounds_.set();
    if (steps_ && budget.may_finish(share(a, bounds_.count()))) {
      const std::optional<bool> can_lead = can_lead_by_steps(*steps_, bounds_.greatest(a), rivals_);
      if (can_lead && (!*can_lead || set.is_convex())) return can_lead;
    }
    if (!budget.keep_going()) return std::nullopt;
    if (!closure_) start_programs();
    if (inside_ && inside_->can_be_first(a, seen_first_, budget).value_or(false)) return true;
    const bool closure_is_compatible = set.is_convex() && !set.is_open();
    List<bool> seen_in_closure(closure_is_compatible ? 0 : bounds_.count(), false);
    const std::optional<bool> in_closure =
        closure_->can_be_first(a, closure_is_compatible ? seen_first_ : seen_in_closure, budget);
    if (in_closure && (!*in_closure || closure_is_compatible)) return in_closure;

    Rows on_top;
    for (const Index b : rivals_) {
      if (b != a) on_top.push_back(bounds_.at_best(a, Sense::weak, b));
    }
    if (!pieces_) pieces_.emplace(set.problem());
    return pieces_->find(on_top, budget).exists();
  }

 private:
  /// How far inside an open set the functions are that settle most alternatives, as a share of its margin.
  static constexpr double depth = 1e-3;

  void start_programs() {
    const CompatibleSet& set = bounds_.set();
    closure_.emplace(bounds_, rivals_, set.polytope());
    if (!set.is_convex() || !set.is_open()) return;
    double margin = infinity;
    for (const PreferenceRow& row : set.problem().rows()) {
      if (row.sense == Sense::strict) margin = std::min(margin, depth * set.margin() * row.scale());
    }
    if (margin >= tolerance::clear_gap) inside_.emplace(bounds_, rivals_, set.problem().polytope(margin));
  }

  const ValueBounds& bounds_;
  const RobustRelations& robust_;
  List<Index> rivals_;
  List<bool> seen_first_;
  std::shared_ptr<const StepTable> steps_;
  std::optional<LeadProgram> inside_;
  std::optional<LeadProgram> closure_;
  std::optional<PieceSearch> pieces_;
};

}  // namespace rankwise::detail
