#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/polytope/lane_pack.hpp"
#include "rankwise/detail/polytope/target.hpp"

namespace rankwise::detail {

/// The statements on ranks, as a likelihood of 0 or 1 on the alternatives' expected values. At a level above
/// 0, each value may be off by that much.
class RankRequirements final : public Likelihood {
 public:
  RankRequirements(const CompatibleSet& set, SimdWidth width)
      : values_{set.problem().features()}, width_{width} {
    for (const RankRow& row : set.problem().rank_rows()) {
      List<Index> rivals;  // One that always ties is never better.
      for (Index b = 0; b < values_.rows(); ++b) {
        if (set.tie_leader(b) != set.tie_leader(row.alternative)) rivals.push_back(b);
      }
      requirements_.push_back({row.alternative, row.best - 1, row.worst - 1, std::move(rivals)});
    }
  }

  const RowMatrix& readings() const override { return values_; }

  void add_logarithm(const Lanes<double>* values, const Lanes<double>& level,
                     Lanes<double>& sum) const override {
    for (const Requirement& required : requirements_) {
      const auto rule_out = [&](double sign, Index bound) {
        Lanes<double> better{};
        run_vectorised(width_, CountBetter{required, values, level, sign, better});
        for (int l = 0; l < lanes; ++l) {
          if (sign * better.lane[l] > sign * static_cast<double>(bound)) sum.lane[l] = -infinity;
        }
      };
      if (required.most_better < required.rivals.count()) rule_out(1, required.most_better);
      if (required.fewest_better > 0) rule_out(-1, required.fewest_better);
    }
  }

  void raise_level(const Lanes<double>* values, Lanes<double>& level) const override {
    List<double> leads;
    for (const Requirement& required : requirements_) {
      for (int l = 0; l < lanes; ++l) {
        leads.clear();
        for (const Index b : required.rivals)
          leads.push_back(values[b].lane[l] - values[required.alternative].lane[l]);
        const auto lead_in_place = [&](Index place) {
          std::ranges::nth_element(leads, leads.begin() + place, std::greater{});
          return leads[place];
        };
        double& needed = level.lane[l];
        if (required.most_better < leads.count())
          needed = std::max(needed, lead_in_place(required.most_better));
        if (required.fewest_better > 0 && required.fewest_better <= leads.count())
          needed = std::max(needed, -lead_in_place(required.fewest_better - 1));
      }
    }
  }

 private:
  struct Requirement {
    Index alternative = 0;
    Index fewest_better = 0;
    Index most_better = 0;
    List<Index> rivals;
  };

  /// Counts the rivals that lead by more than sign × level.
  struct CountBetter {
    const Requirement& required;
    const Lanes<double>* values;
    const Lanes<double>& level;
    double sign;
    Lanes<double>& better;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<double, V>;
      const Pack bar = Pack::of(values[required.alternative]).plus(Pack::of(level), sign);
      Pack count{};
      for (const Index b : required.rivals) count = count + Pack::of(values[b]).exceeds(bar);
      count.store_in(better);
    }
  };

  const RowMatrix& values_;
  SimdWidth width_;
  List<Requirement> requirements_;
};

}  // namespace rankwise::detail
