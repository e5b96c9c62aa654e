#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/zones/record_set.hpp"

namespace rankwise::detail::zoning {

/// What all searches of one run share.
struct SearchSpace {
  Binned inputs;
  List<double> gains;       ///< More is better: 0 or 1 for a share, and otherwise standardised.
  List<double> min_widths;  ///< For each input, in its units.
  double input_cost = 0;
  double effort = 1;
};

/// What a box is asked to be.
struct Aim {
  enum Kind {
    contrast,  ///< As different from the other records as can be.
    density,   ///< The most good records at a density of `level` or more.
    support,   ///< The best mean over a share of `level` or more of the records.
    surplus,   ///< The greatest sum of gains less `level`: a soft form of the last two.
  };
  Kind kind = contrast;
  double level = 0;
};

struct Totals {
  double count = 0;
  double sum = 0;

  Totals operator-(const Totals& other) const { return {count - other.count, sum - other.sum}; }
  Totals operator+(const Totals& other) const { return {count + other.count, sum + other.sum}; }
};

/// A box and what it holds of the records that were searched.
struct Candidate {
  List<Span> spans;
  Totals totals;
  double complexity = 0;  ///< 1 for each limited input, and a half more if it is limited on both sides.
};

/// How well boxes of one complexity serve an aim. It is positive only for a box that meets the aim.
class Merit {
 public:
  Merit(const SearchSpace& space, const Moments& searched, Index fewest, Aim aim)
      : aim_{aim},
        all_{searched.count},
        mean_{searched.mean()},
        per_variance_{1 / std::max(searched.variance(), tolerance::least_divisor)},
        log_kept_{std::log1p(-space.input_cost)},
        luck_{luck_of_a_limit(all_, space.inputs.count())},
        fewest_{static_cast<double>(fewest)} {
    if (aim.kind == Aim::support)
      fewest_ = std::max(fewest_, std::ceil(aim.level * all_ - tolerance::whole_count));
  }

  Merit with_complexity(double complexity) const {
    Merit merit = *this;
    merit.kept_ = std::exp(log_kept_ * complexity);
    merit.charge_ = luck_ * complexity;
    return merit;
  }

  double of(const Candidate& box) const { return with_complexity(box.complexity)(box.totals); }

  [[gnu::always_inline]] double operator()(const Totals& box) const {
    const auto [count, sum] = box;
    if (count < fewest_) return -penalty_if_too_small * (2 - count / fewest_);
    const double excess = sum - count * mean_;
    switch (aim_.kind) {
      case Aim::contrast:
        if (count == all_) return -charge_;
        return excess * std::abs(excess) * all_ * per_variance_ * kept_ / (count * (all_ - count)) - charge_;
      case Aim::support: return discounted(excess / count * (1 + bonus_for_size * count / all_));
      case Aim::density:
        // Of two boxes with the same good records, the smaller is better.
        if (sum >= aim_.level * count - tolerance::whole_count)
          return kept_ * (sum - charge_for_size * count / all_);
        [[fallthrough]];
      default: return discounted(sum - aim_.level * count);
    }
  }

  /// The gain above which a record is worth including, for a box that has these totals now.
  double break_even(const Totals& box) const {
    if (aim_.kind == Aim::density || aim_.kind == Aim::surplus) return aim_.level;
    const double now = box.count > 0 ? box.sum / box.count : mean_;
    return aim_.kind == Aim::support ? now : (now + mean_) / 2;
  }

  double fewest() const { return fewest_; }

 private:
  static constexpr double penalty_if_too_small = 1e12;
  /// These only break ties between boxes.
  static constexpr double bonus_for_size = 1e-6;
  static constexpr double charge_for_size = 0.1;

  double discounted(double value) const { return value > 0 ? value * kept_ : value / kept_; }

  Aim aim_;
  double all_, mean_, per_variance_, log_kept_, luck_, fewest_;
  double kept_ = 1;
  double charge_ = 0;
};

}  // namespace rankwise::detail::zoning
