// Real tables, networks and records, from the folder that RANKWISE_CASES names.
#include <cstdlib>
#include <iostream>
#include <rankwise/additive/analysis.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/network_file.hpp>
#include <rankwise/risk/solve.hpp>
#include <tuple>

#include "harness.hpp"
#include "oracles/random_problems.hpp"
#include "problems.hpp"

namespace rankwise::bench::cases {

using Path = std::filesystem::path;

/// The table is real, and the comparisons are seeded. `directions` has a + or a - for each criterion.
void time_table(const Settings& settings, const Path& folder, const std::string& directions,
                Index comparisons) {
  const std::string csv = (folder / "table.csv").string();
  std::ifstream header{csv};
  std::string criteria = "[criteria]\n";
  std::string name;
  std::getline(header, name, ',');
  for (std::size_t j = 0; j < directions.size(); ++j) {
    std::getline(header, name, j + 1 < directions.size() ? ',' : '\n');
    criteria += detail::concat(detail::trim(name), directions[j] == '+' ? " = 'max'\n" : " = 'min'\n");
  }
  const Table table = io::read_problem(write_problem_file(settings, csv, {}, criteria)).table;
  RandomStream random{settings.seed};
  const Statements said = oracle::true_comparisons(random, table, Linear{}, comparisons);
  for (const std::string model : {"linear", "general"}) {
    const std::string file =
        write_problem_file(settings, csv, said, detail::concat("model = '", model, "'\n", criteria));
    const AdditiveProblem problem = io::additive_problem(io::read_problem(file));
    report(detail::concat("analyze ", folder.filename().string(), ", ", table.rows(), " x ", table.columns(),
                          ", ", model),
           measure([&](int threads) { std::ignore = analyze(problem, {.control = {.threads = threads}}); }),
           {}, io::counted(problem.parameters(), "parameter"));
    report("  rankwise analyze --json", measure_command(settings, {"analyze", file, "--json"}));
  }
}

void run(const Settings& settings) {
  const char* const named = std::getenv("RANKWISE_CASES");
  if (named == nullptr || *named == '\0') {
    std::cout << "Skipped, as RANKWISE_CASES names no folder.\n";
    return;
  }
  const Path folder = std::filesystem::absolute(named);
  time_table(settings, folder / "additive/diviz-cars9", "-++++-++", 4);
  time_table(settings, folder / "additive/cars-jls1982", "+--++-", 5);
  time_table(settings, folder / "additive/webometrics-20", "++++", 5);
  time_table(settings, folder / "additive/autompg-392", "+++++++", 20);
  for (const std::string name : {"used_car_buyer.bifxml", "pig_breeding.bifxml", "Pinball.xdsl"}) {
    const Path file = folder / "networks" / name;
    const risk::Network network = io::read_network(file);
    time_alone("solve " + name, [&] { std::ignore = risk::solve(network); });
    report("  rankwise decide --json", measure_command(settings, {"decide", file.string(), "--json"}));
  }
  const auto time_command = [&](const std::string& command, const std::string& file, Labels arguments) {
    arguments.insert(arguments.begin(), {command, (folder / file).string()});
    report(detail::concat("rankwise ", command, ' ', file), measure_command(settings, arguments));
  };
  const std::string port = "zones/rotterdam_wcm.csv";
  time_command("zones", port, {"--target=below_default", "--good=1", "--ignore=throughput_Rotterdam"});
  time_command("tree", port, {"--target=below_default", "--ignore=throughput_Rotterdam"});
  time_command("voi", "voi/chemo.csv", {"--actions", "SoC,Novel"});
}

const Suite suite{"cases", run};

}  // namespace rankwise::bench::cases
