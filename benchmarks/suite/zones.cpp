// Zones, trees, Pareto sets and winning weights beside their plain forms, then through the command line.
#include "oracles/zones.hpp"

#include <fstream>
#include <rankwise/detail/io/write/zones_tables.hpp>
#include <rankwise/detail/zones/numbered.hpp>
#include <rankwise/models/linear.hpp>
#include <rankwise/zones/aspirations.hpp>
#include <rankwise/zones/evolve.hpp>
#include <rankwise/zones/tree.hpp>
#include <rankwise/zones/winning_bridge.hpp>

#include "harness.hpp"
#include "oracles/pareto.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::zones {

std::string saved(const Settings& settings, const Records& records) {
  std::string path = (settings.scratch / "records.csv").string();
  std::ofstream file{path};
  file << detail::join(records.names().labels(), ",") << '\n';
  for (Index i = 0; i < records.count(); ++i) {
    std::string line;
    for (const RecordColumn& column : records.columns())
      detail::append(line += ',', static_cast<float>(column.values[i]));
    file << std::string_view{line}.substr(1) << '\n';
  }
  return path;
}

void run_zones(const Settings& settings) {
  for (const Index count : {10'000, 100'000, 1'000'000}) {
    const std::string size = detail::concat(' ', count, " x 10");
    const Records records = oracle::planted_records(settings.seed, count, 10);
    const ZoneScore good = class_probability(records, "y", "1");
    const auto plainly = [&](const std::function<void()>& work) {
      return count > 100'000 ? std::nullopt : std::optional{cpu_seconds(work)};
    };
    Zones found;
    const Timing first = measure([&](int threads) {
      found = find_zones(records, good, {.regions = 1, .trade_off = false, .control = {threads}});
    });
    const ZoneFigures figures = found.zones.at(0).in_sample;
    report("first zone" + size, first, plainly([&] { oracle::plain_peeling(records); }),
           "coverage " + io::fixed(figures.coverage.value_or(0)) + ", density " + io::fixed(figures.mean));
    report("all zones" + size,
           measure([&](int threads) { (void)find_zones(records, good, {.control = {threads}}); }));
    report("tree" + size,
           measure([&](int threads) { (void)grow_tree(records, good, {.control = {threads}}); }),
           plainly([&] { oracle::plain_tree(records, detail::indices(count), count / 20, 12); }));
    const std::string path = saved(settings, records);
    report("rankwise zones" + size,
           measure_command(settings, {"zones", path, "--target", "y", "--good", "1"}));
    if (count > 100'000) continue;
    report("aspirations" + size, measure([&](int threads) {
             (void)meet_aspirations(records, {aspire_at_least("y", 0.5), aspire_at_most("x9", 0.6)},
                                    {.control = {threads}});
           }));
    report("rankwise zones --report" + size,
           measure_command(settings, {"zones", path, "--target", "y", "--good", "1", "--report",
                                      settings.path("page.html")}));
    report("rankwise tree" + size, measure_command(settings, {"tree", path, "--target", "y"}));
  }
}

/// Writes a table for the command line, and gives its path.
std::string saved(const Settings& settings, const Table& table) {
  io::write_file(settings.scratch / "table.csv",
                 [&](std::ostream& out) { io::write_csv(out, detail::table_to_rank("table", table)); });
  return (settings.scratch / "table.csv").string();
}

void run_pareto(const Settings& settings) {
  for (const auto cloud : {oracle::Cloud::cube, oracle::Cloud::sphere}) {
    for (const Index columns : {3, 5}) {
      for (const Index rows : {10'000, 100'000, 1'000'000}) {
        if (rows > 100'000 && (columns > 3 || cloud == oracle::Cloud::sphere)) continue;
        const Matrix points = oracle::random_points(settings.seed, rows, columns, cloud);
        const std::string size =
            detail::concat(' ', rows, " x ", columns, cloud == oracle::Cloud::cube ? "" : ", one front");
        const auto plainly = [&](const auto& method) {
          return rows > 10'000 ? std::nullopt : std::optional{cpu_seconds([&] {
            if (method(points).empty()) throw Error{"the baseline found no front"};
          })};
        };
        report("Pareto filter" + size, measure([&](int) { pareto_filter(points); }, false),
               plainly(oracle::quadratic_filter));
        report("Pareto sort" + size, measure([&](int) { (void)pareto_sort(points); }, false),
               plainly(oracle::quadratic_fronts));
      }
    }
  }
  const Table table{{minimize("a"), minimize("b"), minimize("c")},
                    detail::zoning::numbered("row", 100'000),
                    oracle::random_points(settings.seed, 100'000, 3, oracle::Cloud::cube)};
  report("rankwise pareto 100000 x 3", measure_command(settings, {"pareto", saved(settings, table)}));

  DecisionSpace space{{}, {minimize("f1"), minimize("f2")}};
  for (int j = 0; j < 30; ++j) space.variables.push_back({detail::concat('x', j), {0, 1}});
  for (const Index population : {20, 100, 1000}) {
    report(detail::concat("NSGA-II on ZDT1, ", population, " x 250"),
           measure(
               [&](int) {
                 (void)evolve(space, oracle::zdt1, {.population = population, .seed = settings.seed});
               },
               false));
  }
  report("rankwise evolve 100 x 50",
         measure_command(
             settings, {"evolve", "--variable", "x", "0", "1", "--objective", "f", "min", "--objective", "g",
                        "max", "--generations", "50", "--program", "awk '{ print $1, $1 * $1 }'"}));
}

void run_wins(const Settings& settings) {
  for (const auto& size : {std::pair{7, 4}, {12, 5}, {120, 5}}) {
    const CompatibleSet set{oracle::random_problem(settings.seed, size.first, size.second, Linear{}, 3)};
    WinningWeights found;
    const Timing timing = measure([&](int threads) { found = winning_weights(set, {.control = {threads}}); });
    report(detail::concat("winning weights ", size.first, " x ", size.second), timing, {},
           io::counted(found.alternatives.count(), "winner"));
    report("  rankwise wins", measure_command(settings, {"wins", saved(settings, set.problem().table())}));
  }
}

const Suite zones_suite{"zones", run_zones};
const Suite pareto_suite{"pareto", run_pareto};
const Suite wins_suite{"wins", run_wins};

}  // namespace rankwise::bench::zones
