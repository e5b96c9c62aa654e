#include <fstream>
#include <rankwise/additive/smaa.hpp>
#include <rankwise/io/bifxml_writer.hpp>
#include <rankwise/io/network_file.hpp>
#include <rankwise/risk/decide.hpp>
#include <rankwise/risk/multi_attribute.hpp>
#include <rankwise/risk/network_bridge.hpp>
#include <rankwise/risk/smaa_bridge.hpp>

#include "harness.hpp"
#include "oracles/network_families.hpp"
#include "oracles/networks.hpp"

namespace rankwise::bench::decisions {

using detail::concat;

void time_network(const Settings& settings, const std::string& name, const risk::Network& network,
                  bool is_small) {
  const auto roll_back = [&] { oracle::rolled_back(network, oracle::all_worlds(network)); };
  risk::Solution solution;
  const Timing solving = measure([&](int) { solution = risk::solve(network); }, false);
  report("solve " + name, solving, is_small ? std::optional{cpu_seconds(roll_back)} : std::nullopt);
  time_alone("  with limited memory", [&] { (void)risk::solve(network, {.memory = risk::Memory::limited}); });
  time_alone("  risk profile", [&] { (void)risk::risk_profile(network, solution.policy); });
  const std::filesystem::path file = settings.scratch / "network.bifxml";
  io::save_bifxml(file, network);
  report("  rankwise decide --json", measure_command(settings, {"decide", file.string(), "--json"}));
  report("  rankwise decide --report",
         measure_command(settings, {"decide", file.string(), "--report", settings.path("page.html")}));
}

void run_networks(const Settings& settings) {
  for (const std::string& file : settings.files)
    time_network(settings, std::filesystem::path{file}.filename().string(), io::read_network(file), false);
  if (!settings.files.empty()) return;
  for (const Index stages : {3, 7, 10})
    time_network(settings, concat(stages, " hidden stages"),
                 oracle::staged_network(settings.seed, stages, false), stages < 5);
  for (const Index stages : {100, 1000})
    time_network(settings, concat(stages, " observed stages"),
                 oracle::staged_network(settings.seed, stages, true), false);
  for (const Index width : {4, 8}) {
    const risk::Network lattice = oracle::lattice_network(settings.seed, width, 10);
    time_network(settings, concat(width, " x 10 lattice"), lattice, false);
    const List<risk::Offer> offers{{"N2", 0.1}, {"N3", 0.1}};
    time_alone("  value of information", [&] { (void)risk::value_of_information(lattice, {"N3"}); });
    time_alone("  value of a test", [&] { (void)risk::value_of_test(lattice, {"N3", {0.8}}); });
    time_alone("  next observation", [&] { (void)risk::next_observation(lattice, offers, {.pairs = true}); });
  }
  for (const Index stages : {2, 3, 4}) {
    const risk::Network network = oracle::staged_network(settings.seed, stages, false);
    time_alone(concat("first decision, ", stages, " stages and weights"),
               [&] { (void)risk::first_decision(network); });
  }
}

void time_draws(const Settings& settings, RandomStream& random, Index draws) {
  risk::SampleMatrix matrix{{"a", "b", "c"}, Matrix(draws, 3), {"p", "q", "r", "s", "t"}, Matrix(draws, 5)};
  const std::filesystem::path path = settings.scratch / "draws.csv";
  std::ofstream file{path};
  file << "p,q,r,s,t,a,b,c";
  for (Index s = 0; s < draws; ++s) {
    for (Index p = 0; p < 5; ++p)
      file << (p == 0 ? '\n' : ',') << (matrix.parameters(s, p) = random.normal());
    for (Index a = 0; a < 3; ++a)
      file << ',' << (matrix.benefits(s, a) = matrix.parameters(s, a) + random.normal());
  }
  file.close();
  report(concat("EVPI and 5 EVPPIs, ", draws, " draws"), measure([&](int threads) {
           (void)risk::sample_information(matrix, {.control = {.threads = threads}});
         }));
  report("  rankwise voi --actions", measure_command(settings, {"voi", path.string(), "--actions", "a,b,c"}));
}

void time_table(const Settings& settings, RandomStream& random, Index alternatives) {
  Labels names;
  UncertainCells cells;
  List<risk::Lottery> lotteries;
  const std::filesystem::path path = settings.scratch / "cells.csv";
  std::ofstream file{path};
  file << "name;x (max);y (max);z (max)";
  for (Index a = 0; a < alternatives; ++a) {
    file << '\n' << names.emplace_back(concat("a", a));
    lotteries.push_back({{0.2, random.uniform()}, {0.3, random.uniform()}, {0.5, random.uniform()}});
    for (Index j = 0; j < 3; ++j) {
      const UncertainValue cell =
          j == 0 ? lotteries.back().cell() : UncertainValue::normal(random.uniform(), 0.1);
      file << ';' << cells.emplace(std::pair{a, j}, cell).first->second.text();
    }
  }
  file.close();
  const Table table{
      {maximize("x"), maximize("y"), maximize("z")}, names, Matrix::Zero(alternatives, 3), cells};
  const CompatibleSet set{AdditiveProblem{table, Linear{}}};
  report(concat("smaa with uncertain cells, ", alternatives, " x 3"),
         measure([&](int threads) { (void)smaa(set, {.control = {.threads = threads}}); }));
  report(concat("ask or measure, ", alternatives, " x 3"),
         measure([&](int threads) { (void)risk::what_to_learn(set, {.control = {.threads = threads}}); }));
  report("  rankwise voi", measure_command(settings, {"voi", path.string()}));
  time_alone("  multiplicative utility", [&] {
    (void)risk::evaluate(table, risk::MultiAttributeUtility::multiplicative({0.5, 0.4, 0.3}));
  });
  report("  rankwise utility",
         measure_command(settings, {"utility", path.string(), "--constants", "0.5,0.4,0.3"}));
  time_alone("  compare its lotteries",
             [&] { (void)risk::compare(lotteries, risk::UtilityFunction::exponential(1)); });
  Labels command{"lottery"};
  for (const risk::Lottery& lottery : lotteries) command.push_back(lottery.cell().text());
  report("  rankwise lottery", measure_command(settings, command));
}

void run_risk(const Settings& settings) {
  RandomStream random{settings.seed};
  for (const Index draws : {1'000, 10'000, 100'000}) time_draws(settings, random, draws);
  for (const Index alternatives : {5, 20, 200}) time_table(settings, random, alternatives);
}

const Suite networks_suite{"networks", run_networks};
const Suite risk_suite{"risk", run_risk};

}  // namespace rankwise::bench::decisions
