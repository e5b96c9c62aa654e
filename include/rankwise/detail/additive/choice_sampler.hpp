#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/additive/choice_chain.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/polytope/chain_agreement.hpp"

namespace rankwise::detail {

/// Evenly spaced draws from a chain of any length. When it is full, it drops every other one.
class ThinnedDraws {
 public:
  explicit ThinnedDraws(Index most) : most_{most + most % 2} {}

  /// Keeps `values` and then `last`, if it is their turn.
  void offer(const double* values, Index count, double last) {
    if (offered_++ % spacing_ != 0) return;
    if (kept_.count() == most_) {
      for (Index i = 1; i < most_ / 2; ++i) kept_[i].swap(kept_[2 * i]);
      kept_.erase(kept_.begin() + most_ / 2, kept_.end());
      spacing_ *= 2;
    }
    Vector& draw = kept_.emplace_back(count + 1);
    std::copy_n(values, count, draw.data());
    draw[count] = last;
  }

  List<Vector>& kept() { return kept_; }
  const List<Vector>& kept() const { return kept_; }

 private:
  Index most_;
  Index spacing_ = 1;
  Index offered_ = 0;
  List<Vector> kept_;
};

/// Draws, chain after chain. Each ends with the share of random picks.
struct ChoiceSample {
  List<Vector> typical = {};
  List<Vector> people = {};
  double effective_samples = 0;
  Stopped stopped = Stopped::no;
};

/// Runs a few chains until they agree well enough, or the work allowed is done.
class ChoiceSampler {
 public:
  /// `watched` has a row for each linear function of x whose precision matters.
  ChoiceSampler(const ChoiceSpace& space, const ChoiceData& data, RowMatrix watched, double precision,
                std::uint64_t seed)
      : space_{space}, watched_{std::move(watched)}, is_population_{data.people() > 1} {
    const double for_odds = std::min(std::pow(precision, -2), most_for_odds);
    // The error in the odds averages out over the people, though slowly at first, as all move with the
    // centre.
    const double share_needed = std::min(1.5, 4 / static_cast<double>(data.people()));
    wanted_ = std::max(share_needed * for_odds, least_effective_samples);
    most_work_ = std::max(for_odds, draws_at_default_precision) * work_for_a_draw / chains;
    const auto plenty = static_cast<Index>(4 * std::max(wanted_, draws_for_intervals)) / chains;
    const auto affordable = [&](Index numbers) {
      return std::max(std::min(stored_numbers / (chains * (numbers + 5)), plenty), least_kept);
    };
    for (Index c = 0; c < chains; ++c) {
      runs_.push_back({{space, data, RandomStream{seed, static_cast<std::uint64_t>(c)}},
                       ThinnedDraws{affordable(space.size())},
                       ThinnedDraws{affordable(space.size() * data.people())}});
    }
    wanted_ = std::min(wanted_, static_cast<double>(chains * affordable(space.size())) / 3);
  }

  ChoiceSample run(Watch& watch) {
    parallel_for(chains, watch.threads(), [&](Index c) { warm_up(runs_[c], c, watch); });
    ChoiceSample sample;
    auto sweeps = static_cast<Index>(std::max(wanted_, draws_for_intervals)) / chains;
    while (true) {
      const double fraction =
          std::max(sample.effective_samples / wanted_, runs_[0].chain.work() / most_work_);
      parallel_for(chains, watch.threads(), [&](Index c) { extend(runs_[c], sweeps, fraction, watch); });
      sample.effective_samples = effective_samples();
      const bool is_spent = std::ranges::any_of(runs_, [&](const Run& run) { return !has_work(run); });
      if (sample.effective_samples >= wanted_ || is_spent || watch.stopped() != Stopped::no) break;
      sweeps += sweeps / 4;
    }
    sample.stopped = watch.stopped();
    if (sample.stopped == Stopped::no && sample.effective_samples < wanted_)
      sample.stopped = Stopped::work_limit;
    // A chain that was stopped before its first sweep knows only the prior.
    for (Run& run : runs_) {
      const bool is_all_there_is = sample.typical.empty() && std::ranges::all_of(runs_, has_no_draws);
      if (is_all_there_is) keep(run);
      std::ranges::move(run.typical.kept(), std::back_inserter(sample.typical));
      std::ranges::move(run.people.kept(), std::back_inserter(sample.people));
    }
    return sample;
  }

 private:
  static constexpr Index chains = 4;
  static constexpr Index batches_in_a_chain = 8;
  static constexpr Index least_kept = 32;
  static constexpr Index stored_numbers = 2'000'000;
  static constexpr double least_effective_samples = 150;
  static constexpr double draws_for_intervals = 1'000;
  static constexpr double draws_at_default_precision = 1e4;
  static constexpr double most_for_odds = 1e6;
  static constexpr double work_for_a_draw = 8e5;  // In modelled nanoseconds.

  struct Run {
    ChoiceChain chain;
    ThinnedDraws typical;
    ThinnedDraws people;
    Index sweeps = 0;  ///< Since its warm-up.
  };

  static bool has_no_draws(const Run& run) { return run.typical.kept().empty(); }
  bool has_work(const Run& run) const { return run.sweeps < least_kept || run.chain.work() < most_work_; }

  static void keep(Run& run) {
    const ChoiceState& state = run.chain.state();
    run.typical.offer(state.typical.data(), state.typical.size(), state.random_picks);
    run.people.offer(state.coefficients.data(), state.coefficients.size(), state.random_picks);
    ++run.sweeps;
  }

  /// It polls about once a millisecond.
  static bool sweep(Run& run, const char* stage, double fraction, double& next_poll, Watch& watch) {
    constexpr double between_polls = 1e6;
    return watch.stopped() == Stopped::no && run.chain.sweep([&] {
      if (run.chain.work() < next_poll) return true;
      next_poll = run.chain.work() + between_polls;
      return watch.keep_going(stage, std::min(fraction, 1.0));
    });
  }

  void warm_up(Run& run, Index number, Watch& watch) const {
    constexpr Index least_sweeps = 100;
    constexpr double share_of_work = 0.35;
    const Index sweeps = is_population_ ? 600 : 300;
    double next_poll = 0;
    for (Index done = 0; done < sweeps; ++done) {
      if (done >= least_sweeps && run.chain.work() > share_of_work * most_work_) break;
      if (!sweep(run, "warming up on the choices",
                 (static_cast<double>(number) + share(done, sweeps)) / chains, next_poll, watch))
        return;
    }
    run.chain.end_warm_up();
    keep(run);
  }

  void extend(Run& run, Index sweeps, double fraction, Watch& watch) const {
    double next_poll = 0;
    while (run.sweeps < sweeps && has_work(run)) {
      if (!sweep(run, "learning from the choices", fraction, next_poll, watch)) return;
      keep(run);
    }
  }

  /// From the spread between stretches of the chains.
  double effective_samples() const {
    Index length = runs_[0].typical.kept().count() / batches_in_a_chain;
    for (const Run& run : runs_) length = std::min(length, run.typical.kept().count() / batches_in_a_chain);
    if (length < 2) return 1;
    double inflation = 1;
    for (Index row = 0; row < watched_.rows(); ++row) {
      List<double> sums(chains * batches_in_a_chain, 0);
      double squares = 0;
      for (Index c = 0; c < chains; ++c) {
        const List<Vector>& kept = runs_[c].typical.kept();
        for (Index i = 0; i < length * batches_in_a_chain; ++i) {
          const Vector& coefficients = kept[kept.count() - 1 - i];
          // With the 1, a value that is always 0 but for rounding counts as constant.
          const double value = 1 + watched_.row(row).dot(coefficients.head(watched_.cols())) /
                                       space_.sharpness_of(coefficients);
          sums[c * batches_in_a_chain + i / length] += value;
          squares += value * value;
        }
      }
      inflation = std::max(inflation, chain_agreement(sums, squares, length).inflation);
    }
    return static_cast<double>(chains * batches_in_a_chain * length) / inflation;
  }

  const ChoiceSpace& space_;
  RowMatrix watched_;
  bool is_population_;
  double wanted_ = 0;
  double most_work_ = 0;  // For each chain.
  List<Run> runs_;
};

}  // namespace rankwise::detail
