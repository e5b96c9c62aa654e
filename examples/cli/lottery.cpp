#include <rankwise/io/decision_lotteries.hpp>
#include <rankwise/io/decision_terms.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct CompareLotteries {
  std::vector<std::string> typed;
  std::string utility = "linear";
  Common common;

  void add_to(Parser& command) {
    command.add_option("LOTTERY", typed, "A sure amount, or such as '0.5: 0 | 0.5: (0.1: 9000 | 0.9: 2000)'")
        ->required();
    command
        .add_option("--utility", utility,
                    "linear, log(WEALTH), exponential(TOLERANCE), power(EXPONENT, WEALTH) or assessed(WORST, "
                    "BEST, OUTCOME=PROBABILITY, ...)")
        ->capture_default_str();
    common.add_to(command, Labels{"lotteries", "dominance"});
  }

  int run() const {
    List<risk::Lottery> lotteries;
    for (const std::string& text : typed) lotteries.push_back(io::parse_lottery(text));
    const risk::LotteryComparison found = risk::compare(lotteries, io::parse_utility(utility));
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text = [&](std::ostream& out) { io::write_text(out, found); },
                         .tables = [&] { return io::tables_of(found); }});
  }
};

struct AttributeUtility {
  ProblemArgument problem;
  std::string constants;
  bool additive = false;
  std::vector<std::string> utilities;
  Common common;

  void add_to(Parser& command) {
    problem.add_to(command);
    command
        .add_option("--constants", constants,
                    "For each criterion, the utility of it at its best and the others at their worst")
        ->type_name("K1,K2")
        ->required();
    command.add_flag("--additive", additive, "Scale the constants to add up to 1");
    command
        .add_repeated("--utility", utilities, "A criterion's own utility, as for `lottery` (default: linear)")
        ->type_name("CRITERION=UTILITY");
    common.add_to(command, Labels{"utilities"});
  }

  int run() const {
    using risk::MultiAttributeUtility;
    risk::AttributeOptions options;
    for (const std::string& setting : utilities) {
      const auto [criterion, utility] = io::parse_setting(setting);
      options.utilities.insert_or_assign(criterion, io::parse_utility(utility));
    }
    const auto form = (additive ? MultiAttributeUtility::additive
                                : MultiAttributeUtility::multiplicative)(io::parse_shares(constants));
    const risk::AttributeUtilities found =
        risk::evaluate(problem.read_without_answers().table, form, options);
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text = [&](std::ostream& out) { io::write_text(out, found); },
                         .tables = [&] { return io::tables_of(found); }});
  }
};

const Command<CompareLotteries> lottery_command{
    "lottery", "Value lotteries under a utility, and find which dominate",
    "rankwise lottery 1000 '0.5: 0 | 0.5: 3000' --utility 'log(500)'"};
const Command<AttributeUtility> utility_command{
    "utility", "Rank a table by a known additive or multiplicative utility",
    "rankwise utility examples/pumps.csv --constants 0.5,0.4,0.3"};

}  // namespace
}  // namespace rankwise::cli
