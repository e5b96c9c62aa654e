#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "rankwise/detail/polytope/chord_step.hpp"
#include "rankwise/detail/polytope/noisy_step.hpp"
#include "rankwise/detail/polytope/weighed_step.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// What a group of chains works on during some sweeps.
template <class Real>
struct MoveState {
  List<Lanes<Real>> quantities;
  List<Lanes<Real>> rates;  ///< For each visit of a step.

  // For an exchange.
  List<Lanes<Real>> sums;          ///< The running sums of each part's shape, by coordinate.
  List<Lanes<Real>> unit_values;   ///< For each visit, what one unit of each part's mass gives.
  List<Lanes<Real>> first_masses;  ///< For each part.
  List<Lanes<Real>> masses;
  List<Lanes<Real>> bent_rates;
  List<Lanes<Real>> normals;  ///< For the total and each tie, a row for each part.

  MoveState() = default;
  explicit MoveState(const MovePlan& plan)
      : quantities(plan.quantities()), rates(plan.quantities()), sums(plan.coordinates) {
    Index parts = 0;
    Index values = 0;
    for (const List<Move>& sweep : plan.sweeps) {
      for (const Move& move : sweep) {
        parts = std::max(parts, move.parts.count());
        values = std::max(values, move.parts.count() * move.visits.count());
      }
    }
    unit_values = List<Lanes<Real>>(values);
    first_masses = masses = bent_rates = List<Lanes<Real>>(parts);
    normals = List<Lanes<Real>>(parts * (plan.ties.rows() + 1));
  }
};

/// Takes each chain of a group through the moves of one sweep.
template <class Real>
struct MoveKernel {
  using OwnMove = MoveOf<Real>;

  const MovePlan& plan;
  const List<OwnMove>& moves;
  MoveState<Real>& state;
  LaneGenerator& generator;
  WeighedStep& weighed;
  NoisyStep* noisy;  ///< If there is one, it has the last word on each step.
  /// Reflections alone would swing a node of two children back and forth, and long remember where it began.
  bool forgets;

  template <class V>
  [[gnu::always_inline]] void run() const {
    for (const OwnMove& move : moves) {
      if (move.parts.empty()) {
        go_straight<V>(move);
      } else {
        exchange<V>(move);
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
  /// These lines are not the axes of the set, and a purer reflection then travels farther.
  static constexpr float usual_noise_share = 0.4F;
  /// Noise of twice the chord folds into a uniform point on it.
  static constexpr float forgetful_noise_share = 2 / step_noise_width;
  static constexpr auto huge = static_cast<Real>(1e30);

  template <class V>
  [[gnu::always_inline]] void go_straight(const OwnMove& move) const {
    using Pack = LanePack<Real, V>;
    Lanes<Real>* const quantities = state.quantities.data();
    const typename OwnMove::Visit* const visits = move.visits.data();
    Pack ahead = Pack::all(huge);
    Pack behind = ahead;
    for (Index i = 0; i < move.ahead; ++i)
      ahead = ahead.min(Pack::of(quantities[visits[i].quantity]) * visits[i].reach);
    for (Index i = move.ahead; i < move.bounds; ++i)
      behind = behind.min(Pack::of(quantities[visits[i].quantity]) * visits[i].reach);
    for (Index i = move.bounds; move.is_weighed && i < move.visits.count(); ++i)
      Pack::all(visits[i].rate).store_in(state.rates[i]);
    Pack length = choose_length<V>(move, ahead, behind);
    if (noisy != nullptr) {
      for (const typename OwnMove::Visit& visit : move.visits) {
        if (visit.quantity < plan.coordinates) noisy->try_change<Real>(visit.quantity, length * visit.rate);
      }
      length = length * Pack::of(lanes_as<Real>(noisy->decide()));
    }
    for (const typename OwnMove::Visit& visit : move.visits) {
      Lanes<Real>& quantity = quantities[visit.quantity];
      Pack::of(quantity).plus(length, visit.rate).store_in(quantity);
    }
  }

  /// The shapes stay fixed throughout, so every quantity is linear in the parts' masses.
  template <class V>
  [[gnu::always_inline]] void exchange(const OwnMove& move) const {
    using Pack = LanePack<Real, V>;
    find_unit_values<Pack>(move);
    if (move.ties.empty()) {
      for (const List<typename OwnMove::Rate>& rates : move.steps)
        step_masses<V>(move, FixedRates{rates.data(), rates.count()});
    } else if constexpr (!is_single) {
      find_normals<Pack>(move);
      for (const List<typename OwnMove::Rate>& rates : move.steps) {
        bend_to_keep_ties<Pack>(move, rates);
        step_masses<V>(move, BentRates{state.bent_rates.data(), move.parts.count()});
      }
    }
    for (Index p = 0; p < move.parts.count(); ++p) {
      const Pack scale = Pack::of(state.masses[p]) / Pack::of(state.first_masses[p]);
      for (Index k = move.parts[p].first; k < move.parts[p].end; ++k)
        (Pack::of(state.quantities[k]) * scale).store_in(state.quantities[k]);
    }
  }

  template <class Pack>
  [[gnu::always_inline]] void find_unit_values(const OwnMove& move) const {
    const Lanes<Real>* const quantities = state.quantities.data();
    Lanes<Real>* const sums = state.sums.data();
    for (Index p = 0; p < move.parts.count(); ++p) {
      Pack mass{};
      for (Index k = move.parts[p].first; k < move.parts[p].end; ++k) {
        mass = mass + Pack::of(quantities[k]);
        mass.store_in(sums[k]);
      }
      mass = mass.max(Pack::all(tiny));
      mass.store_in(state.first_masses[p]);
      mass.store_in(state.masses[p]);
      const Pack unit = Pack::all(1) / mass;
      for (Index k = move.parts[p].first; k < move.parts[p].end; ++k)
        (Pack::of(sums[k]) * unit).store_in(sums[k]);
    }
    const typename OwnMove::Term* term = move.terms.data();
    const Index width = move.width;
    Lanes<Real>* value = state.unit_values.data();
    for (Index left = move.visits.count() * move.parts.count(); left > 0; --left) {
      Pack sum{};
      for (const typename OwnMove::Term* const end = term + width; term != end; ++term)
        sum = sum.plus(Pack::of(sums[term->sum]), term->coefficient);
      sum.store_in(*value++);
    }
  }

  /// The rates of a few parts' masses, the same in every chain.
  struct FixedRates {
    const typename OwnMove::Rate* rates;
    Index count;

    [[gnu::always_inline]] Index part(Index r) const { return rates[r].part; }
    template <class Pack>
    [[gnu::always_inline]] Pack add(const Pack& sum, const Pack& factor, Index r) const {
      return sum.plus(factor, rates[r].rate);
    }
  };

  /// Those of all the parts, with others in each chain.
  struct BentRates {
    const Lanes<Real>* rates;
    Index count;

    [[gnu::always_inline]] static Index part(Index r) { return r; }
    template <class Pack>
    [[gnu::always_inline]] Pack add(const Pack& sum, const Pack& factor, Index r) const {
      return sum.plus(factor, Pack::of(rates[r]));
    }
  };

  template <class V, class Rates>
  [[gnu::always_inline]] void step_masses(const OwnMove& move, const Rates of_masses) const {
    using Pack = LanePack<Real, V>;
    Lanes<Real>* const quantities = state.quantities.data();
    Lanes<Real>* const masses = state.masses.data();
    Lanes<Real>* const rates = state.rates.data();
    const typename OwnMove::Visit* const visits = move.visits.data();
    const Index count = move.visits.count();
    const Index parts = move.parts.count();
    const Lanes<Real>* values = state.unit_values.data();
    for (Index i = 0; i < count; ++i, values += parts) {
      Pack rate{};
      for (Index r = 0; r < of_masses.count; ++r)
        rate = of_masses.add(rate, Pack::of(values[of_masses.part(r)]), r);
      rate.store_in(rates[i]);
    }
    // Each is a rate as a share of what there is.
    Pack fastest_fall = Pack::all(-tiny);
    Pack fastest_rise = Pack::all(tiny);
    for (Index r = 0; r < of_masses.count; ++r) {
      const Pack growth = of_masses.add(Pack{}, Pack::all(1) / Pack::of(masses[of_masses.part(r)]), r);
      fastest_fall = fastest_fall.min(growth);
      fastest_rise = fastest_rise.max(growth);
    }
    for (Index i = 0, bounds = move.bounds; i < bounds; ++i) {
      const Pack growth = Pack::of(rates[i]) / Pack::of(quantities[visits[i].quantity]).max(Pack::all(tiny));
      fastest_fall = fastest_fall.min(growth);
      fastest_rise = fastest_rise.max(growth);
    }
    Pack length = choose_length<V>(move, Pack::all(-1) / fastest_fall, Pack::all(1) / fastest_rise);
    if (noisy != nullptr) {
      for (Index r = 0; r < of_masses.count; ++r) {
        const Index p = of_masses.part(r);
        const Pack growth = of_masses.add(Pack{}, length / Pack::of(state.first_masses[p]), r);
        for (Index k = move.parts[p].first; k < move.parts[p].end; ++k)
          noisy->try_change<Real>(k, growth * Pack::of(quantities[k]));
      }
      length = length * Pack::of(lanes_as<Real>(noisy->decide()));
    }
    for (Index r = 0; r < of_masses.count; ++r) {
      Lanes<Real>& mass = masses[of_masses.part(r)];
      of_masses.add(Pack::of(mass), length, r).store_in(mass);
    }
    for (Index i = 0; i < count; ++i) {
      Lanes<Real>& quantity = quantities[visits[i].quantity];
      Pack::of(quantity).plus(length, Pack::of(rates[i])).store_in(quantity);
    }
  }

  /// A tie has other coefficients on the masses in each chain. So each makes its own ties, and the total,
  /// orthogonal, by Gram and Schmidt's method.
  template <class Pack>
  [[gnu::always_inline]] void find_normals(const OwnMove& move) const {
    const Index parts = move.parts.count();
    Lanes<Real>* normal = state.normals.data();
    for (Index p = 0; p < parts; ++p) Pack::all(1).store_in(normal[p]);
    for (Index t = 0; t < move.ties.count(); ++t) {
      normal += parts;
      for (Index p = 0; p < parts; ++p) {
        Pack value{};
        for (Index k = move.parts[p].first; k < move.parts[p].end; ++k)
          value = value.plus(Pack::of(state.quantities[k]), plan.ties(move.ties[t], k));
        (value / Pack::of(state.masses[p])).store_in(normal[p]);
      }
      // What is left of a tie that depends on the earlier ones is noise.
      project_off<Pack>(t + 1, parts, normal, tolerance::drift * tolerance::drift);
    }
  }

  template <class Pack>
  [[gnu::always_inline]] void bend_to_keep_ties(const OwnMove& move,
                                                const List<typename OwnMove::Rate>& rates) const {
    for (Index p = 0; p < move.parts.count(); ++p) state.bent_rates[p] = {};
    for (const auto& [part, rate] : rates) Pack::all(rate).store_in(state.bent_rates[part]);
    // A long step would magnify the noise in rates that the ties all but forbid.
    project_off<Pack>(move.ties.count() + 1, move.parts.count(), state.bent_rates.data(),
                      least_square_of_rates);
  }

  /// Projects a vector off the first normals, and clears it if its square is then below `least_square`.
  template <class Pack>
  [[gnu::always_inline]] void project_off(Index normals, Index parts, Lanes<Real>* vector,
                                          double least_square) const {
    for (Index t = 0; t < normals; ++t) {
      const Lanes<Real>* const normal = state.normals.data() + t * parts;
      const Pack along =
          dot<Pack>(normal, vector, parts) / dot<Pack>(normal, normal, parts).max(Pack::all(tiny));
      for (Index p = 0; p < parts; ++p)
        (Pack::of(vector[p]) - along * Pack::of(normal[p])).store_in(vector[p]);
    }
    const Pack is_left = dot<Pack>(vector, vector, parts).exceeds(Pack::all(least_square));
    for (Index p = 0; p < parts; ++p) (Pack::of(vector[p]) * is_left).store_in(vector[p]);
  }

  template <class Pack>
  [[gnu::always_inline]] static Pack dot(const Lanes<Real>* one, const Lanes<Real>* other, Index count) {
    Pack sum{};
    for (Index p = 0; p < count; ++p) sum = sum.plus(Pack::of(one[p]), Pack::of(other[p]));
    return sum;
  }

  template <class V, class Pack>
  [[gnu::always_inline]] Pack choose_length(const OwnMove& move, const Pack& ahead,
                                            const Pack& behind) const {
    Lanes<Real> room_ahead;
    Lanes<Real> room_behind;
    Lanes<Real> step;
    (ahead * short_of_the_end).max(Pack{}).store_in(room_ahead);
    (behind * short_of_the_end).max(Pack{}).store_in(room_behind);
    if constexpr (!is_single) {
      if (move.is_weighed) {
        if (noisy != nullptr)
          narrow_to_window(room_ahead, room_behind, noisy->length(), draw_lane_noise<V>(generator));
        weighed.choose(move, state.quantities, state.rates.data() + move.bounds, room_ahead, room_behind,
                       step);
        return Pack::of(step);
      }
    }
    const Lanes<float> noise = draw_lane_noise<V>(generator);
    if (noisy != nullptr) {
      return folded_step(Pack::of(room_ahead), Pack::of(room_behind), static_cast<Real>(noisy->length()),
                         Pack::of(lanes_as<Real>(noise)));
    }
    const float noise_share = forgets ? forgetful_noise_share : usual_noise_share;
    for (int l = 0; l < lanes; ++l) step.lane[l] = noise.lane[l] * noise_share;
    for (std::size_t first = 0; first < lanes; first += Pack::width) {
      std::remove_cvref_t<decltype(ahead.part[0])> high, low, drawn, chosen;
      load(high, room_ahead.lane + first);
      load(low, room_behind.lane + first);
      load(drawn, step.lane + first);
      reflected_step(high, low, drawn, chosen);
      store(step.lane + first, chosen);
    }
    return Pack::of(step);
  }
};

}  // namespace rankwise::detail
