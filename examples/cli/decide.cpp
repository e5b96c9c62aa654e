#include <rankwise/core/statement_parser.hpp>
#include <rankwise/io/bifxml_writer.hpp>
#include <rankwise/io/decision_csv.hpp>
#include <rankwise/io/decision_json.hpp>
#include <rankwise/io/decision_terms.hpp>
#include <rankwise/io/decision_text.hpp>
#include <rankwise/io/network_file.hpp>
#include <rankwise/io/report_decision.hpp>
#include <rankwise/risk/decide.hpp>
#include <rankwise/risk/network_bridge.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Decide {
  std::string path;
  Common common;
  std::vector<std::string> evidence, observe, tests, costs, weights;
  std::optional<std::string> order, bifxml;
  std::optional<Index> samples;
  bool limited_memory = false;
  bool unknown_weights = false;
  bool raw_utilities = false;
  std::int64_t megabytes = limits::network_bytes >> 20;
  risk::DecideOptions options;
  risk::FirstDecisionOptions weighing;
  io::TextOptions text;

  void add_to(Parser& command) {
    const auto repeated = [&](const char* name, std::vector<std::string>& values, const char* form,
                              const char* purpose) {
      return command.add_repeated(name, values, purpose)->type_name(form);
    };
    command.add_input("NETWORK", path, "A decision network, in BIFXML or GeNIe's XDSL")->required();
    repeated("--evidence", evidence, "NODE=STATE", "A known state, or an imposed action");
    command.add_flag("--limited-memory", limited_memory, "A decision knows only its parents");
    command.add_option("--order", order, "The decisions, first to last, where the arcs leave it open")
        ->type_name("A,B");
    repeated("--vpi", observe, "A,B", "The value of seeing these nodes together");
    repeated("--test", tests, "NODE=P,...",
             "The value of a test: its accuracy, or P(result | state) row by row");
    auto* offers = repeated("--cost", costs, "NODE=COST",
                            "A node that can be observed at a price; gives advice on what to observe next");
    command.add_flag("--pairs", options.pairs, "Weigh pairs of those nodes too")->needs(offers);
    command
        .add_option("--before", options.before, "Information comes before this decision (default: the first)")
        ->type_name("DECISION");
    repeated("--weights", weights, "STATEMENT",
             "Treat utility nodes as criteria, with a statement such as 'w(Profit) > w(Noise)'");
    command.add_flag("--unknown-weights", unknown_weights, "The same, with nothing known of the weights");
    command.add_flag("--raw-utilities", raw_utilities,
                     "Weigh utilities as they stand, not scaled from 0 to 1");
    command.add_option("--samples", samples,
                       io::concat("Draws of the weights (default: ", weighing.samples, ")"));
    command.add_option("--memory-limit", megabytes, "Refuse a network whose tables need more")
        ->capture_default_str()
        ->type_name("MB")
        ->within(1, 1 << 24);
    command.add_output("--write-bifxml", bifxml, "Also save the network as BIFXML");
    add_top_option(command, text);
    common.add_to(command, Labels{"policy", "posteriors", "risk_profile", "information", "first_decision"});
    common.add_report_to(command);
    common.add_dot_to(command, "the network");
  }

  void read_options(const Labels& nodes) {
    for (const std::string& finding : evidence) {
      const auto [node, state] = io::parse_setting(finding);
      options.solve.evidence.push_back({node, state});
    }
    for (const std::string& names : observe) options.observe.push_back(io::split_names(names, nodes));
    for (const std::string& test : tests) {
      const auto [node, likelihoods] = io::parse_setting(test);
      options.tests.push_back({node, io::parse_shares(likelihoods)});
    }
    for (const std::string& offer : costs) {
      const auto [node, cost] = io::parse_setting(offer);
      options.offers.push_back({node, io::parse_amount(cost)});
    }
    if (order) options.solve.order = io::split_names(*order, nodes);
    if (limited_memory) options.solve.memory = risk::Memory::limited;
    options.solve.memory_limit = megabytes << 20;
    options.solve.seed = common.seed;
    options.solve.control = common.control();
  }

  risk::FirstDecision weigh(const risk::Network& network, const Watch& watch) {
    constexpr double share_of_time = 0.8;  // The network is solved once more afterwards.
    weighing.swing_weights = !raw_utilities;
    weighing.samples = samples.value_or(weighing.samples);
    weighing.solve = options.solve;
    weighing.solve.control = watch.remaining(share_of_time);
    return risk::first_decision(network, parse_statements(weights, risk::utility_criteria(network)),
                                weighing);
  }

  int run() {
    const bool weighs = unknown_weights || raw_utilities || !weights.empty();
    if (samples && !weighs)
      refuse("--samples counts draws of the weights, so it needs --weights or --unknown-weights");
    const risk::Network network = io::read_network(path);
    read_options(network.names().labels());
    const Watch watch{options.solve.control};
    std::optional<risk::FirstDecision> first;
    if (weighs) options.multipliers = first.emplace(weigh(network, watch)).multipliers;
    options.solve.control = watch.remaining();
    const risk::DecisionAnalysis analysis = at_place(path, [&] { return risk::decide(network, options); });
    save(bifxml, [&](std::ostream& out) { io::write_bifxml(out, network); });
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, analysis, first); },
                         .text = [&](std::ostream& out) { io::write_text(out, analysis, first, text); },
                         .tables = [&] { return io::tables_of(analysis, first); },
                         .report = [&] { return io::html_report(network, analysis, options.solve, first); },
                         .graph = [&] { return io::to_dot(io::graph_of(network)); }});
  }
};

const Command<Decide> decide_command{"decide", "Solve a decision network, and value information",
                                     "rankwise decide examples/orchard.bifxml --vpi Frost"};

}  // namespace
}  // namespace rankwise::cli
