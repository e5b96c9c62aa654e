#pragma once

#include <algorithm>
#include <numbers>
#include <utility>

#include "rankwise/detail/lane_block.hpp"
#include "rankwise/detail/polytope/lane_math.hpp"
#include "rankwise/detail/polytope/noisy_readings.hpp"

namespace rankwise::detail {

/// The lanes in another precision.
template <class To, class From>
[[gnu::always_inline]] inline Lanes<To> lanes_as(const Lanes<From>& from) {
  Lanes<To> to;
  for (int l = 0; l < lanes; ++l) to.lane[l] = static_cast<To>(from.lane[l]);
  return to;
}

/// The chances of claims, for the people in a group's lanes. Use it only within a kernel. This is
/// chance_of_statement() in single precision.
template <class Pack>
struct LanePeople {
  /// No claim is taken to be less likely than 2 to minus this, so that a batch's product stays in range.
  static constexpr float widest_exponent = 30;
  static constexpr float least_chance = 1e-12F;
  /// The density of a ratio that is a slip: anything from a ninth to nine times.
  static constexpr float slipped_ratio_density = 0.23F;

  const NoisyReadings& noisy;
  Pack sharpness;
  Pack slip;
  Pack ratio_sharpness;

  [[gnu::always_inline]] LanePeople(const NoisyReadings& readings, const Lanes<float>* traits)
      : noisy{readings},
        sharpness{exp2_of(Pack::of(traits[NoisyReadings::sharpness]))},
        slip{Pack::of(traits[NoisyReadings::slip_rate])},
        ratio_sharpness{exp2_of(Pack::of(traits[NoisyReadings::ratio_sharpness]))} {}

  [[gnu::always_inline]] static Pack size_of(const Pack& x) { return x.max(x * -1.0F); }
  [[gnu::always_inline]] static Pack bounded_exp2(const Pack& x) {
    return exp2_of(x.min(Pack::all(widest_exponent)).max(Pack::all(-widest_exponent)));
  }

  /// Times a gap, it gives the logarithm to base 2 of the odds of judging that gap wrongly.
  [[gnu::always_inline]] Pack slope() const { return sharpness * -std::numbers::log2e_v<float>; }

  /// The chance of a claim that is not a gap, as the sum of a part by slipping and a part in earnest.
  [[gnu::always_inline]] void chances_of(const NoisyReadings::Claim& claim, const Lanes<float>* readings,
                                         Pack& slipped, Pack& earnest) const {
    const Pack one = Pack::all(1);
    const Pack reading = Pack::of(readings[claim.reading]);
    if (claim.kind == NoisyReadings::Kind::rank) {
      Pack better{};
      for (Index b = noisy.first_value; b < noisy.first_value + noisy.values; ++b)
        better = better + Pack::of(readings[b]).exceeds(reading);
      const Pack broken = better.exceeds(Pack::all(static_cast<float>(claim.most_better))) +
                          Pack::all(static_cast<float>(claim.fewest_better)).exceeds(better);
      slipped = broken * (slip + least_chance);
      earnest = (one - broken) * (one - slip);
      return;
    }
    const bool is_ratio = claim.kind == NoisyReadings::Kind::ratio;
    constexpr auto bluntness = static_cast<float>(1 / ErrorModel::sharpest_indifference);
    const Pack least = Pack::all(least_chance);
    const Pack miss = is_ratio
                          ? log2_of(reading.max(least) / Pack::of(readings[claim.reading + 1]).max(least))
                          : reading * std::numbers::log2e_v<float>;
    const Pack keenness = is_ratio ? ratio_sharpness : sharpness / one.plus(sharpness, bluntness);
    const Pack tail = bounded_exp2(size_of(miss) * keenness * -1.0F);
    slipped = slip * (is_ratio ? slipped_ratio_density : 1.0F);
    earnest = (one - slip) * keenness * tail / ((one + tail) * (one + tail));
  }
};

/// The likelihood of noisy readings at a group's points, as those move.
///
/// It keeps the readings. A step is tried on them in passing, and the lanes that take it are brought up to
/// date in the next pass, so each step reads them only once.
class NoisyLikelihood {
 public:
  /// `noisy` must outlive it.
  NoisyLikelihood(const NoisyReadings& noisy, SimdWidth width)
      : noisy_{noisy},
        width_{width},
        readings_(noisy.count()),
        others_(noisy.other_claims.empty() ? 0 : noisy.count()),
        taken_{List<Change>(noisy.coordinates)},
        tried_{taken_} {}

  Lanes<float> traits[NoisyReadings::traits]{};

  /// Goes to these points, and the traits that follow them.
  void start(const Block& points) {
    for (Index i = 0; i < noisy_.count(); ++i) std::fill_n(readings_[i].lane, lanes, noisy_.offsets[i]);
    for (Index k = 0; k < noisy_.coordinates; ++k)
      taken_.list[k] = {lanes_as<float>(points[k]), noisy_.column(k)};
    taken_.count = noisy_.coordinates;
    tried_.count = 0;
    for (Index t = 0; t < NoisyReadings::traits; ++t)
      traits[t] = lanes_as<float>(points[noisy_.coordinates + t]);
  }

  /// Where to write what the step that is being tried adds to a coordinate.
  [[gnu::always_inline]] Lanes<float>& change_in(Index coordinate) {
    Change& change = tried_.list[tried_.count++];
    change.column = noisy_.column(coordinate);
    return change.amount;
  }

  /// The logarithm to base 2, after the step that is being tried, if any.
  void evaluate(Lanes<float>& logarithm) {
    run_vectorised(width_, Evaluate{*this, logarithm});
    taken_.count = 0;
  }

  /// Takes that step where `accepted` is 1, and not where it is 0.
  template <class Pack>
  [[gnu::always_inline]] void settle(const Pack& accepted) {
    std::swap(taken_, tried_);
    for (Index c = 0; c < taken_.count; ++c)
      (Pack::of(taken_.list[c].amount) * accepted).store_in(taken_.list[c].amount);
  }

  /// As of the latest evaluation, without the step that it tried.
  const Lanes<float>* readings() const { return readings_.data(); }

 private:
  struct Change {
    Lanes<float> amount{};
    const float* column = nullptr;
  };
  struct Changes {
    List<Change> list;
    Index count = 0;

    template <class Pack>
    [[gnu::always_inline]] void add_to(Pack (&batch)[NoisyReadings::batch], Index first) const {
      for (const Change *change = list.data(), *end = change + count; change != end; ++change) {
        const Pack amount = Pack::of(change->amount);
#pragma GCC unroll 4
        for (Index i = 0; i < NoisyReadings::batch; ++i)
          batch[i] = batch[i].plus(amount, change->column[first + i]);
      }
    }
  };

  struct Evaluate {
    NoisyLikelihood& state;
    Lanes<float>& logarithm;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<float, V>;
      const NoisyReadings& noisy = state.noisy_;
      const LanePeople<Pack> people{noisy, state.traits};
      const Pack slope = people.slope();
      const Pack no_slip = Pack::all(1) - people.slip;
      Lanes<float>* const readings = state.readings_.data();
      Pack product = Pack::all(1);
      Pack exponent{};
      for (Index first = 0, count = noisy.count(), gaps = noisy.gaps; first < count;
           first += NoisyReadings::batch) {
        Pack batch[NoisyReadings::batch];
#pragma GCC unroll 4
        for (Index i = 0; i < NoisyReadings::batch; ++i) batch[i] = Pack::of(readings[first + i]);
        state.taken_.add_to(batch, first);
#pragma GCC unroll 4
        for (Index i = 0; i < NoisyReadings::batch; ++i) batch[i].store_in(readings[first + i]);
        state.tried_.add_to(batch, first);
        if (first >= gaps) {
#pragma GCC unroll 4
          for (Index i = 0; i < NoisyReadings::batch; ++i) batch[i].store_in(state.others_[first + i]);
          continue;
        }
        // One division serves the batch, and one logarithm serves them all.
        Pack above = Pack::all(1);
        Pack below = Pack::all(1);
#pragma GCC unroll 4
        for (const Pack& gap : batch) {
          const Pack odds = people.bounded_exp2(gap * slope);
          above = above * no_slip.plus(odds, people.slip);
          below = below.plus(below, odds);
        }
        product = product * (above / below);
        rescale(product, exponent);
      }
      for (const NoisyReadings::Claim& claim : noisy.other_claims) {
        Pack slipped;
        Pack earnest;
        people.chances_of(claim, state.others_.data(), slipped, earnest);
        product = product * (slipped + earnest);
        rescale(product, exponent);
      }
      (exponent + log2_of(product)).store_in(logarithm);
    }
  };

  const NoisyReadings& noisy_;
  SimdWidth width_;
  List<Lanes<float>> readings_;
  List<Lanes<float>> others_;  // The readings past the gaps, after the step that is being tried.
  Changes taken_;
  Changes tried_;
};

}  // namespace rankwise::detail
