#include <rankwise/core/statement_parser.hpp>
#include <rankwise/io/explanation_output.hpp>
#include <rankwise/io/report_explanation.hpp>

#include "print_result.hpp"
#include "sampling_arguments.hpp"

namespace rankwise::cli {
namespace {

struct ExplainArguments {
  ProblemArgument problem;
  std::string first;
  std::string second;
  SamplingArguments sampling;
  Common common;

  void add_to(CLI::App& command) {
    problem.add_to(command);
    command.add_option("A", first, "An alternative")->required();
    command.add_option("B", second, "The one to compare it with")->required();
    sampling.add_to(command);
    common.add_to(command);
    common.add_report_to(command);
  }

  int run() const {
    const io::ProblemFile file = problem.read();
    const CompatibleSet set{io::additive_problem(file)};
    const Explanation why = explain(set, first, second, {sampling.resolved(file, common), common.control()});
    print_result(common, why, &file);
    Common::save(common.report, [&] { return io::html_report(why); });
    return result;
  }
};

struct CheckArguments {
  ProblemArgument problem;
  std::string statement;
  Common common;

  void add_to(CLI::App& command) {
    problem.add_to(command);
    command.add_option("STATEMENT", statement, "Any statement that a problem file may hold")->required();
    common.add_to(command);
  }

  int run() const {
    const io::ProblemFile file = problem.read();
    const Statement asked =
        detail::at_place(detail::quote(statement), [&] { return parse_statement(statement, file.table); });
    return print_result(common, check(CompatibleSet{io::additive_problem(file)}, asked, {common.control()}),
                        &file);
  }
};

const Command<ExplainArguments> explain_command{
    "explain", "Say why one alternative is, or need not be, as good as another",
    "rankwise explain examples/cars.toml Coda Elba"};
const Command<CheckArguments> check_command{
    "check", "Say whether a further statement is necessary or possible",
    "rankwise check examples/cars.toml 'Coda - Elba >= Alba - Brio on price'"};

}  // namespace
}  // namespace rankwise::cli
