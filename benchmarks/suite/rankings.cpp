// Rankings from probabilities beside their full programs, and the volume share beside rejection sampling.
#include <rankwise/additive/smaa.hpp>
#include <rankwise/additive/volume_share.hpp>
#include <rankwise/io/labelled_table.hpp>
#include <rankwise/io/ranking_text.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/models/linear.hpp>
#include <rankwise/ranking/rank_from.hpp>

#include "harness.hpp"
#include "oracles/ordering.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::rankings {

/// Every other problem has five comparisons.
List<Smaa> sampled_indices(const Settings& settings, Index alternatives, Index count,
                           double indifference = 0) {
  List<Smaa> inputs;
  for (Index k = 0; k < count; ++k) {
    const auto problem = oracle::random_problem(settings.seed + static_cast<std::uint64_t>(k), alternatives,
                                                7, Linear{}, k % 2 * 5);
    inputs.push_back(smaa(CompatibleSet{problem}, {.indifference = indifference}));
  }
  return inputs;
}

DerivedRanking solve(const Smaa& odds, const RankingModel& model, RankingMethod method = {}) {
  const RankingOptions options{.objective = model.objective, .ties = model.ties, .method = method};
  if (model.source == RankingSource::linked)
    return rank_from(odds.rank_acceptability, odds.pairwise_winning, options);
  return model.source == RankingSource::rai ? rank_from(odds.rank_acceptability, options)
                                            : rank_from(odds.pairwise_winning, options);
}

/// The mean time for one input. baseline(input), if there is one, gives the optimum by the plain method.
void time_model(const std::string& suffix, const List<Smaa>& inputs, const RankingModel& model,
                const std::function<double(const Smaa&)>& baseline) {
  const auto count = static_cast<double>(inputs.count());
  List<DerivedRanking> found(inputs.count());
  Timing timing = measure(
      [&](int) {
        for (Index k = 0; k < inputs.count(); ++k) found[k] = solve(inputs[k], model);
      },
      false);
  timing.seconds /= count;
  const auto check_all = [&] {
    for (Index k = 0; k < inputs.count(); ++k) {
      if (std::abs(baseline(inputs[k]) - found[k].objective) > 1e-6)
        throw Error{"a ranking differs from the baseline"};
    }
  };
  double gap = 0;
  for (const DerivedRanking& best : found)
    gap = std::max(gap, best.optimal ? 0 : best.gap() / std::abs(best.objective));
  report(detail::concat(io::describe(model), ", ", inputs[0].pairwise_winning.alternatives.count(), suffix),
         timing, baseline ? std::optional{cpu_seconds(check_all) / count} : std::nullopt,
         detail::concat(std::ranges::count_if(found, &DerivedRanking::optimal), " of ", inputs.count(),
                        " proved optimal", gap > 0 ? ", gap at most " + io::brief(100 * gap, 2) + "%" : ""));
}

void run_ranking(const Settings& settings) {
  const auto full_mip = [](const Smaa& odds) {
    return oracle::best_ordering_by_mip(odds.pairwise_winning.probabilities);
  };
  for (const Index n : {15, 30}) time_model("", sampled_indices(settings, n, 20), {}, full_mip);
  for (const Index n : {300, 1000}) time_model("", sampled_indices(settings, n, 4), {}, {});
}

void run_ranking_files(const Settings& settings) {
  for (const Index n : {15, 100, 1000}) {
    const Smaa odds = sampled_indices(settings, n, 1)[0];
    const Labels& names = odds.pairwise_winning.alternatives;
    const auto save = [&](const std::string& name, const Labels& columns, const RowMatrix& matrix) {
      const io::LabelledTable table{name, "alternative", names, columns,
                                    [&](Index a, Index b) { return matrix(a, b); }};
      io::write_file(settings.scratch / (name + ".csv"),
                     [&](std::ostream& out) { io::write_csv(out, table); });
    };
    save("rai", io::numerals(n), odds.rank_acceptability.probabilities);
    save("pwi", names, odds.pairwise_winning.probabilities);
    for (const std::string kind : {"rai", "pwi"}) {
      report(detail::concat("rankwise rank --", kind, ", ", n),
             measure_command(settings, {"rank", "--" + kind, (settings.scratch / (kind + ".csv")).string()}));
    }
    report(detail::concat("rankwise rank --pwi --report, ", n),
           measure_command(settings, {"rank", "--pwi", settings.path("pwi.csv"), "--report",
                                      settings.path("page.html")}));
  }
}

/// Without an indifference threshold nothing ties, and the models with ties cost what the strict ones do.
void run_ranking_models(const Settings& settings) {
  using enum RankingSource;
  using enum RankingObjective;
  for (const Index n : {12, 100, 1000}) {
    const Index count = n == 12 ? 4 : n == 100 ? 2 : 1;
    const List<Smaa> strict = sampled_indices(settings, n, count);
    const List<Smaa> tied = sampled_indices(settings, n, count, 0.03);
    for (const RankingModel& model : List<RankingModel>{{rai, sum},
                                                        {rai, product},
                                                        {rai, min},
                                                        {rai, sum, true},
                                                        {pwi, product},
                                                        {pwi, min},
                                                        {pwi, sum, true},
                                                        {pwi, product, true},
                                                        {pwi, min, true},
                                                        {linked, sum, false, 0.5}}) {
      std::function<double(const Smaa&)> full_mip;
      if (n == 12)
        full_mip = [&](const Smaa& odds) { return solve(odds, model, RankingMethod::program).objective; };
      time_model("", model.ties ? tied : strict, model, full_mip);
    }
  }
}

/// Ten precedences that each reverse a pair of the free ranking, three places apart.
void run_ranking_precedences(const Settings& settings) {
  for (const Index n : {30, 100, 1000}) {
    const PairwiseWinning wins = sampled_indices(settings, n, 1)[0].pairwise_winning;
    const List<Index> order = rank_from(wins).ranking.order();
    RankingOptions options;
    for (Index k = 0; k < 10; ++k) {
      const Index place = k * (n - 4) / 9;
      options.precedences.push_back(
          {wins.alternatives[order[place + 3]], Sense::strict, wins.alternatives[order[place]]});
    }
    DerivedRanking best;
    const Timing timing = measure([&](int) { best = rank_from(wins, options); }, false);
    report(io::concat("PWI, sum, strict, against 10 precedences, ", n), timing, std::nullopt,
           best.optimal ? "proved optimal"
                        : io::concat("gap ", io::brief(100 * best.gap() / best.objective, 2), "%"));
  }
}

/// The baseline is timed on 100,000 draws from the simplex, and scaled to the same precision.
void time_volume(const std::string& name, const Polytope& part) {
  VolumeShare found;
  const Timing timing = measure([&](int threads) {
    found = volume_share(part, Polytope::simplex(part.coordinates()), {.control = {.threads = threads}});
  });
  constexpr Index draws = 100'000;
  volatile bool inside = false;
  const double rejection = cpu_seconds([&] {
    RandomStream random{1};
    for (Index k = 0; k < draws; ++k)
      inside = part.contains(oracle::random_simplex_point(random, part.coordinates()));
  });
  const double needed = std::pow(1.96 / found.relative_error, 2) * (1 - found.share) / found.share;
  report("volume " + name, timing, rejection * needed / draws,
         detail::concat("share ", io::brief(found.share, 3), " ± ", io::percent(found.relative_error), ", ",
                        io::counted(found.sets, "set")));
}

void run_volume(const Settings& settings) {
  for (const auto& [criteria, comparisons] : {std::pair<Index, Index>{4, 5}, {10, 20}, {40, 20}, {10, 200}}) {
    time_volume(detail::concat(criteria, " criteria, ", comparisons, " comparisons"),
                oracle::random_problem(settings.seed, 100, criteria, Linear{}, comparisons).polytope(0));
  }
  Polytope ordered{15};
  for (Index j = 1; j < 15; ++j) ordered.add_at_least({{j - 1, 1}, {j, -1}}, 0);
  time_volume("15 ordered weights", ordered);
}

const Suite ranking_suite{"ranking", run_ranking};
const Suite ranking_files_suite{"ranking_files", run_ranking_files};
const Suite ranking_models_suite{"ranking_models", run_ranking_models};
const Suite ranking_precedences_suite{"ranking_precedences", run_ranking_precedences};
const Suite volume_suite{"volume", run_volume};

}  // namespace rankwise::bench::rankings
