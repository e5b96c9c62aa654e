#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/zones/box_search.hpp"
#include "rankwise/detail/zones/deciding_columns.hpp"
#include "rankwise/detail/zones/gain_scale.hpp"
#include "rankwise/detail/zones/held_out.hpp"
#include "rankwise/zones/find_zones.hpp"

namespace rankwise::detail::zoning {

/// The least share of the records in a zone, unless good records are rare or a size is given.
inline constexpr double default_support = 0.05;
inline constexpr Index default_fewest_records = 5;
/// The chi-squared statistic that held-out records must reach. Luck does so in under one run of 5,000.
inline constexpr double held_out_bar = 14;
/// The trade-off tries sizes from the smallest zone up to this share, in so many steps.
inline constexpr double widest_support = 0.5;
inline constexpr int support_steps = 5;
/// A zone adds nothing to another that has this share of its gain and its reach.
inline constexpr double as_good_for_shares = 0.93;
inline constexpr double as_good_for_means = 0.999;
inline constexpr double as_wide_at_a_density = 0.995;

inline void validate(const ZoneOptions& options) {
  const auto require = [](std::string_view what, double value, double low, double high) {
    if (!(value >= low && value <= high)) refuse(what, " must be from ", low, " to ", high, ", not ", value);
  };
  require("the minimum size", options.min_size, 0, 1);
  require("the number of regions", options.regions, 1, 100);
  require("the input cost", options.input_cost, 0, 0.5);
  require("the effort", options.effort, 0, 1000);
  if (options.folds != 0) require("the number of folds, unless it is 0,", options.folds, 2, 100);
  limits::require(options.densities.count(), 100, "densities");
  for (const double density : options.densities) require("a density", density, 0, 1);
}

inline List<double> min_widths(const Records& records, const Binned& inputs, const ZoneOptions& options) {
  List<double> widths;
  for (const BinnedInput& input : inputs) {
    widths.push_back(options.min_size * input.greatest.back() - options.min_size * input.least[0]);
  }
  for (const auto& [name, width] : options.min_widths) {
    const auto input = std::ranges::find(inputs, &records.numeric_column(name), &BinnedInput::column);
    if (input == inputs.end()) refuse("column ", quote(name), " has a minimum width, but is not an input");
    if (!(width >= 0)) refuse("the minimum width of ", quote(name), " must be 0 or more, not ", width);
    widths[input - inputs.begin()] = width;
  }
  return widths;
}

/// The first region's aim, then those of the trade-off.
inline List<Aim> aims_of(const ZoneOptions& options, const Zones& run) {
  List<Aim> aims{{Aim::contrast}};
  if (!options.trade_off) return aims;
  const double smallest = share(run.min_records, run.overall.records);
  const double ratio = std::max(2.0, std::pow(widest_support / smallest, 1.0 / support_steps));
  const double widest = run.is_share ? std::min(widest_support, 2 * run.overall.mean) : widest_support;
  for (int step = support_steps; step >= 0; --step) {
    const double level = smallest * std::pow(ratio, step);
    if (step == 0 || level < widest + tolerance::whole_count) aims.push_back({Aim::support, level});
  }
  for (const double density : options.densities) {
    if (run.is_share && density > run.overall.mean) aims.push_back({Aim::density, density});
  }
  return aims;
}

inline Found search(const SearchSpace& space, RecordSet records, Index fewest, const List<Aim>& aims,
                    int regions, RandomStream random, Watch& watch) {
  Found found = BoxSearch{space, records, fewest, aims, random, watch}.run();
  std::optional<Candidate> last = found[0];
  const RecordSet all = records;
  const double mean = regions > 1 ? Moments{all, space.gains}.mean() : 0;
  const auto is_promising_and_distinct = [&](const Candidate& box) {
    return box.totals.sum > mean * box.totals.count &&
           2 * static_cast<Index>(box.totals.count) >= all.within(space.inputs, box.spans).count();
  };
  for (int region = 1; region < regions; ++region) {
    if (last) {
      records.remove(records.within(space.inputs, last->spans));
      last = BoxSearch{space, records, fewest, {aims[0]}, random, watch}.run()[0];
      if (last && !is_promising_and_distinct(*last)) last.reset();
    }
    found.push_back(last);
  }
  return found;
}

/// Adds the zones of the trade-off that say something new. The asked-for densities have the first claim.
inline void add_trade_off(List<std::pair<Aim, Zone>> offered, Zones& run) {
  const auto gain = [&](const Zone& zone) {
    return (run.direction == Direction::maximize ? 1 : -1) * (zone.in_sample.mean - run.overall.mean);
  };
  const auto reach = [](const Zone& zone) {
    return zone.in_sample.coverage.value_or(zone.in_sample.support);
  };
  const Index regions = run.zones.count();
  std::ranges::reverse(offered);
  for (const auto& offer : offered) {
    const Zone& zone = offer.second;
    const double slack = run.is_share ? as_good_for_shares : as_good_for_means;
    const auto is_as_good = [&](const Zone& other) {
      if (offer.first.kind == Aim::density) {
        return other.in_sample.mean >= offer.first.level &&
               reach(other) >= as_wide_at_a_density * reach(zone);
      }
      return gain(other) >= slack * gain(zone) && reach(other) >= slack * reach(zone);
    };
    if (std::ranges::none_of(run.zones, is_as_good)) run.zones.push_back(zone);
  }
  std::stable_sort(run.zones.begin() + regions, run.zones.end(),
                   [&](const Zone& a, const Zone& b) { return gain(a) < gain(b); });
}

}  // namespace rankwise::detail::zoning

namespace rankwise {

RANKWISE_INLINE Zones find_zones(const Records& records, const ZoneScore& score, const ZoneOptions& options) {
  using namespace detail::zoning;
  Watch watch{options.control};
  validate(options);
  const Index count = records.count();
  if (score.values.count() != count) {
    detail::refuse("the score has ", score.values.count(), " values for ", count, " records");
  }
  Inputs inputs = chosen_inputs(records, options.inputs, score.outcomes);
  const GainScale scale{score};
  List<DecidingColumn> left_out;
  if (options.inputs.empty()) left_out = remove_deciding(records, score, inputs);
  SearchSpace space{{}, score.values, {}, options.input_cost, options.effort};
  for (double& gain : space.gains) gain = (gain - scale.centre) / scale.unit;
  const RecordSet everything = RecordSet::all(count);
  const Moments all{everything, space.gains};
  const double usual_support = options.min_size > 0 ? 0
                               : score.is_share     ? std::min(default_support, all.mean() / 2)
                                                    : default_support;
  Index fewest = records_for_support(options.min_support.value_or(usual_support), count);
  if (!options.min_support) fewest = std::max(fewest, std::min<Index>(default_fewest_records, count / 2));
  space.inputs = binned(inputs, fewest, watch.threads());
  space.min_widths = min_widths(records, space.inputs, options);

  const auto figures = [&](const Moments& part, const Moments& whole) {
    return ZoneFigures{static_cast<Index>(part.count), part.count / whole.count,
                       scale.centre + scale.unit * part.mean(),
                       score.is_share ? std::optional{part.sum / whole.sum} : std::nullopt};
  };
  Zones run{score.name, score.direction, score.is_share, {}, {}, figures(all, all), {}, fewest};
  run.seed = options.seed;
  run.left_out = std::move(left_out);
  for (const BinnedInput& input : space.inputs) {
    run.inputs.push_back(input.column->name);
    run.input_ranges.push_back({input.least[0], input.greatest.back()});
  }

  const List<Aim> aims = aims_of(options, run);
  const List<RecordSet> unseen = held_out_folds(score, options, run.held_out_records);
  List<Found> found(1 + unseen.count());
  detail::parallel_for(found.count(), watch.threads(), [&](Index fold) {
    RecordSet seen = everything;
    if (fold > 0) seen.remove(unseen[fold - 1]);
    const Index fewest_seen = fold == 0 ? fewest : fewest - fewest / options.folds;
    found[fold] = search(space, std::move(seen), fewest_seen, aims, options.regions,
                         RandomStream{options.seed, static_cast<std::uint64_t>(fold)}, watch);
  });
  run.stopped = watch.stopped();
  if (run.stopped != Stopped::no) run.held_out_records = 0;  // Half a search says nothing of a whole one.
  List<Trial> trials(found[0].count());
  const Index judged_folds = run.held_out_records > 0 ? unseen.count() : 0;
  for (Index fold = 0; fold < judged_folds; ++fold) {
    align_regions(found[0], found[fold + 1], space.inputs, everything, aims.count(), trials);
    try_on(unseen[fold], space, found[fold + 1], aims.count(), trials);
  }

  // A fluke in the whole sample is found by every fold and confirmed by the others, so pooled folds must
  // clear more.
  const double bar = held_out_bar + (unseen.count() > 1 ? luck_of_a_limit(all.count, inputs.count()) : 0);
  List<std::pair<Aim, Zone>> trade_off;
  for (Index place = 0; place < trials.count(); ++place) {
    const auto& box = found[0][place];
    if (!box) continue;
    Zone zone{box_of(space.inputs, box->spans), 0,
              figures({everything.within(space.inputs, box->spans), space.gains}, all)};
    if (const Trial& trial = trials[place]; trial.all.count > 0) {
      zone.held_out = figures(trial.inside, trial.all);
      zone.holds_up = trial.holds_up(score.is_share, bar);
    }
    if (place > 0 && place < aims.count()) {
      trade_off.emplace_back(aims[place], std::move(zone));
    } else if (place == 0 || run.held_out_records == 0 ||
               (zone.holds_up && 2 * trials[place].found_again > unseen.count())) {
      zone.region = static_cast<int>(run.zones.size()) + 1;
      run.zones.push_back(std::move(zone));
    }
  }
  add_trade_off(std::move(trade_off), run);
  return run;
}

}  // namespace rankwise
