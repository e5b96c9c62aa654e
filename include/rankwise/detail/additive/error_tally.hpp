#pragma once

#include <cmath>

#include "rankwise/additive/errors_result.hpp"
#include "rankwise/detail/polytope/noisy_likelihood.hpp"

namespace rankwise::detail {

/// Sums, over one group's draws, of how the person errs and of which statements are mistaken.
class ErrorTally {
 public:
  /// `noisy` must outlive it.
  ErrorTally(const NoisyReadings& noisy, SimdWidth width)
      : noisy_{noisy},
        width_{width},
        likelihood_{noisy, width},
        mistaken_(noisy.claims.back().statement + 1) {}

  void add(const Block& points, LaneMask counted) {
    Lanes<float> counts{};
    for (int l = 0; l < lanes; ++l) counts.lane[l] = static_cast<float>(counted >> l & 1U);
    Lanes<float> rate{};
    likelihood_.start(points);
    likelihood_.evaluate(rate);
    run_vectorised(width_, AddMistakes{*this, counts, rate});
    for (int l = 0; l < lanes; ++l) {
      sums_.rate += counts.lane[l] * rate.lane[l];
      sums_.slip_rate += counts.lane[l] * likelihood_.traits[NoisyReadings::slip_rate].lane[l];
      sums_.sharpness += counts.lane[l] * likelihood_.traits[NoisyReadings::sharpness].lane[l];
      draws_ += counts.lane[l];
    }
  }

  /// The means over some groups, which must have counted a draw.
  static EstimatedErrors means(const List<ErrorTally>& groups, Index statements) {
    double draws = 0;
    for (const ErrorTally& group : groups) draws += group.draws_;
    EstimatedErrors found{.suspects = Vector::Zero(statements)};
    for (const ErrorTally& group : groups) {
      found.rate += group.sums_.rate / draws;
      found.slip_rate += group.sums_.slip_rate / draws;
      found.sharpness += group.sums_.sharpness / draws;
      for (Index s = 0; s < group.mistaken_.count(); ++s) {
        for (const float sum : group.mistaken_[s].lane) found.suspects[s] += sum;
      }
    }
    found.suspects /= draws;
    found.sharpness = std::exp2(found.sharpness);
    return found;
  }

 private:
  struct AddMistakes {
    ErrorTally& tally;
    const Lanes<float>& counts;
    Lanes<float>& rate;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<float, V>;
      const List<NoisyReadings::Claim>& claims = tally.noisy_.claims;
      const LanePeople<Pack> people{tally.noisy_, tally.likelihood_.traits};
      const Lanes<float>* const readings = tally.likelihood_.readings();
      const Pack one = Pack::all(1);
      Pack misjudged{};
      Pack all_right = one;
      for (Index c = 0; c < claims.count(); ++c) {
        if (claims[c].kind == NoisyReadings::Kind::gap) {
          const Pack gap = Pack::of(readings[claims[c].reading]);
          const Pack odds = people.bounded_exp2(people.size_of(gap) * people.slope());
          misjudged = misjudged + odds / (one + odds);
          all_right = all_right * (one - Pack{}.exceeds(gap));
        } else {
          Pack slipped;
          Pack earnest;
          people.chances_of(claims[c], readings, slipped, earnest);
          all_right = all_right * earnest / (slipped + earnest);
        }
        if (c + 1 < claims.count() && claims[c + 1].statement == claims[c].statement) continue;
        Lanes<float>& sum = tally.mistaken_[claims[c].statement];
        Pack::of(sum).plus(Pack::of(counts), one - all_right).store_in(sum);
        all_right = one;
      }
      const Pack share = misjudged * (1 / static_cast<float>(claims.count()));
      people.slip.plus(share, one.plus(people.slip, -2.0F)).store_in(rate);
    }
  };

  const NoisyReadings& noisy_;
  SimdWidth width_;
  NoisyLikelihood likelihood_;
  List<Lanes<float>> mistaken_;
  EstimatedErrors sums_;
  double draws_ = 0;
};

}  // namespace rankwise::detail
