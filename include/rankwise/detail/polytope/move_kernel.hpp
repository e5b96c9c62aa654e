#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "rankwise/detail/polytope/chord_step.hpp"
#include "rankwise/detail/polytope/weighed_step.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// What a group of chains works on during some sweeps.
template <class Real>
struct MoveState {
  List<Lanes<Real>> quantities;
  List<Lanes<Real>> rates;       ///< For each visit of a move.
  List<Lanes<Real>> sums;        ///< The running sums of an exchange.
  List<Lanes<Real>> masses;      ///< For each part of an exchange.
  List<Lanes<Real>> part_rates;  ///< The same.
  List<Lanes<Real>> normals;     ///< For each tie, and the total, a row for each part.

  MoveState() = default;
  explicit MoveState(const MovePlan& plan)
      : quantities(plan.quantities()), rates(plan.quantities()), sums(plan.coordinates) {
    Index parts = 0;
    for (const List<Move>& sweep : plan.sweeps) {
      for (const Move& move : sweep) parts = std::max(parts, move.parts.count());
    }
    masses = part_rates = List<Lanes<Real>>(parts);
    normals = List<Lanes<Real>>(parts * (plan.ties.rows() + 1));
  }
};

/// Takes each chain of a group through the moves of one sweep.
template <class Real>
struct MoveKernel {
  const MovePlan& plan;
  const List<Move>& moves;
  MoveState<Real>& state;
  LaneGenerator& generator;
  WeighedStep& weighed;

  template <class V>
  [[gnu::always_inline]] void run() const {
    using Pack = LanePack<Real, V>;
    for (const Move& move : moves) {
      Pack ahead;
      Pack behind;
      if (move.parts.empty()) {
        find_straight_chord(move, ahead, behind);
      } else {
        find_exchange_chord(move, ahead, behind);
      }
      Lanes<Real> step;
      choose_step<V>(move, ahead * short_of_the_end, behind * short_of_the_end, step);
      if (move.parts.empty()) {
        go_straight(move, Pack::of(step));
      } else {
        exchange(move, Pack::of(step));
      }
    }
  }

 private:
  static constexpr bool is_single = std::is_same_v<Real, float>;
  /// A mass that rounding took to 0 would have no shape, and could never be scaled back.
  static constexpr auto short_of_the_end =
      static_cast<Real>(is_single ? 1 - tolerance::single_precision_gap : 1 - tolerance::tie);
  static constexpr auto tiny = static_cast<Real>(1e-30);
  static constexpr double least_square_of_rates = 1e-6;
  static constexpr auto huge = static_cast<Real>(1e30);

  template <class Pack>
  [[gnu::always_inline]] void find_straight_chord(const Move& move, Pack& ahead, Pack& behind) const {
    const Lanes<Real>* const quantities = state.quantities.data();
    const Move::Visit* const visits = move.visits.data();
    ahead = behind = Pack::all(huge);
    for (Index i = 0; i < move.ahead; ++i)
      ahead = ahead.min(Pack::of(quantities[visits[i].quantity]) * visits[i].reach.as<Real>());
    for (Index i = move.ahead; i < move.bounds; ++i)
      behind = behind.min(Pack::of(quantities[visits[i].quantity]) * visits[i].reach.as<Real>());
    for (Index i = move.bounds; move.is_weighed && i < move.visits.count(); ++i)
      Pack::all(visits[i].rate.as<Real>()).store_in(state.rates[i]);
  }

  template <class Pack>
  [[gnu::always_inline]] void go_straight(const Move& move, const Pack& step) const {
    Lanes<Real>* const quantities = state.quantities.data();
    for (const Move::Visit& visit : move.visits) {
      Lanes<Real>& quantity = quantities[visit.quantity];
      Pack::of(quantity).plus(step, visit.rate.as<Real>()).store_in(quantity);
    }
  }

  /// Leaves each part's rate as a share of its mass.
  template <class Pack>
  [[gnu::always_inline]] void find_exchange_chord(const Move& move, Pack& ahead, Pack& behind) const {
    const Lanes<Real>* const quantities = state.quantities.data();
    Lanes<Real>* const sums = state.sums.data();
    Lanes<Real>* const rates = state.rates.data();
    for (Index p = 0; p < move.parts.count(); ++p) {
      Pack mass{};
      for (Index k = move.parts[p].first; k < move.parts[p].end; ++k) mass = mass + Pack::of(quantities[k]);
      mass.max(Pack::all(tiny)).store_in(state.masses[p]);
      Pack::all(static_cast<Real>(move.parts[p].rate)).store_in(state.part_rates[p]);
    }
    if constexpr (!is_single) {
      if (!move.ties.empty()) bend_to_keep_ties<Pack>(move);
    }

    Pack fastest_fall = Pack::all(-tiny);
    Pack fastest_rise = Pack::all(tiny);
    Pack sum{};
    for (Index p = 0, at = 0; p < move.parts.count(); ++p) {
      const Pack growth = Pack::of(state.part_rates[p]) / Pack::of(state.masses[p]);
      growth.store_in(state.part_rates[p]);
      fastest_fall = fastest_fall.min(growth);
      fastest_rise = fastest_rise.max(growth);
      for (Index k = move.parts[p].first; k < move.parts[p].end; ++k) {
        sum = sum.plus(Pack::of(quantities[k]), growth);
        sum.store_in(sums[at++]);
      }
    }
    const Move::Term* term = move.terms.data();
    const Move::Visit* const visits = move.visits.data();
    const Index width = move.width;
    const Index bounds = move.bounds;
    for (Index i = 0, count = move.visits.count(); i < count; ++i) {
      Pack rate{};
      for (const Move::Term* const end = term + width; term != end; ++term)
        rate = rate.plus(Pack::of(sums[term->sum]), term->coefficient.as<Real>());
      rate.store_in(rates[i]);
      if (i >= bounds) continue;
      const Pack growth = rate / Pack::of(quantities[visits[i].quantity]).max(Pack::all(tiny));
      fastest_fall = fastest_fall.min(growth);
      fastest_rise = fastest_rise.max(growth);
    }
    ahead = Pack::all(-1) / fastest_fall;
    behind = Pack::all(1) / fastest_rise;
  }

  template <class Pack>
  [[gnu::always_inline]] void exchange(const Move& move, const Pack& step) const {
    Lanes<Real>* const quantities = state.quantities.data();
    for (Index p = 0; p < move.parts.count(); ++p) {
      const Pack scale = Pack::all(1).plus(step, Pack::of(state.part_rates[p]));
      for (Index k = move.parts[p].first; k < move.parts[p].end; ++k)
        (Pack::of(quantities[k]) * scale).store_in(quantities[k]);
    }
    const Lanes<Real>* rate = state.rates.data();
    for (const Move::Visit& visit : move.visits) {
      Lanes<Real>& quantity = quantities[visit.quantity];
      Pack::of(quantity).plus(step, Pack::of(*rate++)).store_in(quantity);
    }
  }

  /// At fixed shapes a tie is linear in the parts' masses, with other coefficients in each chain. So each
  /// chain projects the rates off its own ties, and off the total, by Gram and Schmidt's method.
  template <class Pack>
  [[gnu::always_inline]] void bend_to_keep_ties(const Move& move) const {
    const Index parts = move.parts.count();
    Lanes<Real>* const normals = state.normals.data();
    for (Index p = 0; p < parts; ++p) Pack::all(1).store_in(normals[p]);
    for (Index t = 0; t < move.ties.count(); ++t) {
      for (Index p = 0; p < parts; ++p) {
        Pack value{};
        for (Index k = move.parts[p].first; k < move.parts[p].end; ++k)
          value = value.plus(Pack::of(state.quantities[k]), plan.ties(move.ties[t], k));
        (value / Pack::of(state.masses[p])).store_in(normals[(t + 1) * parts + p]);
      }
    }
    const Index rows = move.ties.count() + 1;
    for (Index t = 0; t < rows; ++t) {
      const Lanes<Real>* const normal = normals + t * parts;
      const Pack square = dot<Pack>(normal, normal, parts);
      // What is left of a tie that depends on the earlier ones is noise.
      const Pack inverse =
          square.exceeds(Pack::all(tolerance::drift * tolerance::drift)) / square.max(Pack::all(tiny));
      for (Index later = t + 1; later <= rows; ++later) {
        Lanes<Real>* const other = later < rows ? normals + later * parts : state.part_rates.data();
        const Pack along = dot<Pack>(normal, other, parts) * inverse;
        for (Index p = 0; p < parts; ++p)
          (Pack::of(other[p]) - along * Pack::of(normal[p])).store_in(other[p]);
      }
    }
    // So is what is left of rates that the ties forbid, and a long step would magnify it.
    Lanes<Real>* const rates = state.part_rates.data();
    const Pack is_left = dot<Pack>(rates, rates, parts).exceeds(Pack::all(least_square_of_rates));
    for (Index p = 0; p < parts; ++p) (Pack::of(rates[p]) * is_left).store_in(rates[p]);
  }

  template <class Pack>
  [[gnu::always_inline]] static Pack dot(const Lanes<Real>* one, const Lanes<Real>* other, Index count) {
    Pack sum{};
    for (Index p = 0; p < count; ++p) sum = sum.plus(Pack::of(one[p]), Pack::of(other[p]));
    return sum;
  }

  template <class V, class Pack>
  [[gnu::always_inline]] void choose_step(const Move& move, const Pack& ahead, const Pack& behind,
                                          Lanes<Real>& step) const {
    Lanes<Real> room_ahead;
    Lanes<Real> room_behind;
    ahead.max(Pack{}).store_in(room_ahead);
    behind.max(Pack{}).store_in(room_behind);
    if constexpr (!is_single) {
      if (move.is_weighed)
        return weighed.choose(move, state.quantities, state.rates.data() + move.bounds, room_ahead,
                              room_behind, step);
    }
    Lanes<float> noise;
    for (int first = 0; first < lanes; first += V::floats) {
      typename V::Words words[4];
      typename V::Floats drawn;
#pragma GCC unroll 4
      for (int w = 0; w < 4; ++w) load(words[w], generator.words[w].lane + first);
      draw_noise<V>(words, drawn);
#pragma GCC unroll 4
      for (int w = 0; w < 4; ++w) store(generator.words[w].lane + first, words[w]);
      store(noise.lane + first, drawn);
    }
    for (int l = 0; l < lanes; ++l) step.lane[l] = noise.lane[l];
    for (std::size_t first = 0; first < lanes; first += Pack::width) {
      std::remove_cvref_t<decltype(ahead.part[0])> high, low, drawn, chosen;
      load(high, room_ahead.lane + first);
      load(low, room_behind.lane + first);
      load(drawn, step.lane + first);
      reflected_step(high, low, drawn, chosen);
      store(step.lane + first, chosen);
    }
  }
};

}  // namespace rankwise::detail
