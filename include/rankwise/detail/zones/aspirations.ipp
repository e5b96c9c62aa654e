#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/zones/gain_scale.hpp"
#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/find_zones.hpp"

namespace rankwise::detail::zoning {

class Objectives {
 public:
  Objectives(const Records& records, List<Aspiration> aspirations)
      : records_{records}, aspirations_{std::move(aspirations)} {
    if (aspirations_.empty()) refuse("give at least one aspiration level");
    limits::require(count(), 100, "aspiration levels");
    for (Aspiration& aspiration : aspirations_) {
      if (!std::isfinite(aspiration.level))
        refuse("the level of ", quote(aspiration.column), " is not finite");
      deviations_.push_back(GainScale{mean_of(records, aspiration.column, Direction::maximize)}.unit);
      columns_.push_back(&records.column(aspiration.column));
      aspiration.column = columns_.back()->name;
    }
  }

  Index count() const { return aspirations_.count(); }
  const List<Aspiration>& aspirations() const { return aspirations_; }
  double value(Index k, Index record) const { return columns_[k]->values[record]; }
  double shortfall(Index k, Index record) const { return aspirations_[k].shortfall(value(k, record)); }

  /// Each record's largest shortfall, in standard deviations.
  ZoneScore largest_shortfall() const {
    ZoneScore score{"largest shortfall", List<double>(records_.count(), -infinity), Direction::minimize};
    for (Index k = 0; k < count(); ++k) {
      score.outcomes.push_back(aspirations_[k].column);
      for (Index i = 0; i < records_.count(); ++i) {
        score.values[i] = std::max(score.values[i], shortfall(k, i) / deviations_[k]);
      }
    }
    return score;
  }

  void relax_to(Index k, double level, List<AspirationRelaxation>& changes) const {
    const double by = aspirations_[k].shortfall(level);
    if (by > 0) changes.push_back({k, level, by, by / deviations_[k]});
  }

  AspiredZone judged(Zone zone) const {
    const List<Index> inside = records_in(records_, zone.limits);
    AspiredZone result{std::move(zone), {}, {}};
    for (Index k = 0; k < count(); ++k) {
      // Summing the distances from the level keeps a zone that sits exactly on it from rounding past it.
      double mean = 0;
      for (const Index i : inside)
        mean += (value(k, i) - aspirations_[k].level) / static_cast<double>(inside.size());
      result.means.push_back(aspirations_[k].level + mean);
      if (aspirations_[k].shortfall(result.means.back()) <= 0) continue;
      relax_to(k, readable_limit(result.means.back(), result.means.back() + mean / 50), result.shortfalls);
    }
    return result;
  }

  AspirationCheck check(Index needed) const {
    AspirationCheck result{false, needed, 0, List<Index>(count()), {}, {}, {}};
    List<List<Index>> missing_only(count());
    List<Index> best(count());
    for (Index i = 0; i < records_.count(); ++i) {
      Index missed = 0;
      Index last = 0;
      for (Index k = 0; k < count(); ++k) {
        if (shortfall(k, i) < shortfall(k, best[k])) best[k] = i;
        ++(shortfall(k, i) > 0 ? missed : result.meeting[k]);
        if (shortfall(k, i) > 0) last = k;
      }
      if (missed == 0) ++result.meeting_all;
      if (missed == 1) missing_only[last].push_back(i);
    }
    for (Index k = 0; k < count(); ++k) result.best.push_back(value(k, best[k]));
    result.can_be_met = result.meeting_all >= needed;
    if (result.can_be_met) return result;

    const Index lacking = needed - result.meeting_all;
    const List<double> largest = largest_shortfall().values;
    List<Index> closest = indices(records_.count());
    std::ranges::stable_sort(closest, {}, [&](Index i) { return largest[i]; });
    closest.resize(static_cast<std::size_t>(needed));
    for (Index k = 0; k < count(); ++k) {
      const auto by_shortfall = [&](Index i) { return shortfall(k, i); };
      relax_to(k, value(k, std::ranges::max(closest, {}, by_shortfall)), result.relax_together);
      if (missing_only[k].count() < lacking) continue;
      std::ranges::sort(missing_only[k], {}, by_shortfall);
      relax_to(k, value(k, missing_only[k][lacking - 1]), result.relax_one);
    }
    std::ranges::stable_sort(result.relax_one, {}, &AspirationRelaxation::in_deviations);
    return result;
  }

 private:
  const Records& records_;
  List<Aspiration> aspirations_;
  Inputs columns_;
  List<double> deviations_;
};

}  // namespace rankwise::detail::zoning

namespace rankwise {

RANKWISE_INLINE AspirationCheck check_aspirations(const Records& records, const List<Aspiration>& aspirations,
                                                  double min_support) {
  return detail::zoning::Objectives{records, aspirations}.check(
      detail::zoning::records_for_support(min_support, records.count()));
}

RANKWISE_INLINE AspiredZones meet_aspirations(const Records& records, const List<Aspiration>& aspirations,
                                              ZoneOptions options) {
  const Watch watch{options.control};
  const detail::zoning::Objectives objectives{records, aspirations};
  AspiredZones result;
  result.seed = options.seed;
  result.aspirations = objectives.aspirations();
  result.check =
      objectives.check(detail::zoning::records_for_support(options.min_support.value_or(0), records.count()));
  const ZoneScore shortfall = objectives.largest_shortfall();
  if (result.check.meeting_all == records.count()) {
    const ZoneFigures all{records.count(), 1, 1, 1};
    result.zones.push_back(objectives.judged({{}, 1, all}));
    return result;
  }
  if (result.check.can_be_met) {
    ZoneScore good{"meets every level", shortfall.values, Direction::maximize, true, shortfall.outcomes};
    for (double& value : good.values) value = value <= 0 ? 1 : 0;
    const Zones& found = result.search.emplace(find_zones(records, good, options));
    result.stopped = found.stopped;
    result.left_out = found.left_out;
    options.inputs = found.inputs;
    for (const Zone& zone : found.zones) {
      if (AspiredZone judged = objectives.judged(zone); judged.shortfalls.empty()) {
        result.zones.push_back(std::move(judged));
      }
    }
    if (!result.zones.empty() || result.stopped != Stopped::no) return result;
  }

  options.control = watch.remaining();
  options.regions = 1;
  const Zones closest = find_zones(records, shortfall, options);
  result.stopped = closest.stopped;
  if (!result.search) result.left_out = closest.left_out;
  const auto distance = [](const AspiredZone& zone) {
    double largest = 0;
    for (const auto& change : zone.shortfalls) largest = std::max(largest, change.in_deviations);
    return largest;
  };
  for (const Zone& zone : closest.zones) {
    AspiredZone judged = objectives.judged(zone);
    if (!result.nearest || distance(judged) < distance(*result.nearest)) result.nearest = std::move(judged);
  }
  return result;
}

RANKWISE_INLINE Table table_of(const AspiredZones& found) {
  List<Criterion> criteria;
  for (const Aspiration& aspiration : found.aspirations) {
    const bool is_shared = aspiration.column == "support" ||
                           std::ranges::count(found.aspirations, aspiration.column, &Aspiration::column) > 1;
    criteria.push_back({is_shared ? aspiration.text() : aspiration.column, aspiration.direction});
  }
  criteria.push_back(maximize("support"));
  List<Alternative> rows;
  for (const AspiredZone& zone : found.zones) {
    rows.push_back({detail::concat("zone ", rows.count() + 1), zone.means});
    rows.back().values.push_back(zone.in_sample.support);
  }
  return {criteria, rows};
}

}  // namespace rankwise
