#include <rankwise/additive/check.hpp>
#include <rankwise/additive/explain.hpp>
#include <rankwise/core/statement_parser.hpp>
#include <rankwise/io/explanation_output.hpp>
#include <rankwise/io/report_explanation.hpp>

#include "command.hpp"
#include "sampling_arguments.hpp"

namespace rankwise::cli {
namespace {

template <class Result>
Forms forms_of(const Result& found, const io::ProblemFile& file) {
  const auto write_text = [&](std::ostream& out) {
    io::write_text(out, found);
    ProblemArgument::echo(out, file);
  };
  return {.json = [&](std::ostream& out) { io::write_json(out, found); },
          .text = write_text,
          .tables = [&] { return io::tables_of(found); }};
}

struct ExplainArguments {
  ProblemArgument problem;
  std::string first;
  std::string second;
  SamplingArguments sampling;
  Common common;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_option("A", first, "An alternative")->required();
    command.add_option("B", second, "The one to compare it with")->required();
    sampling.add_to(command);
    common.add_to(command, Labels{"gaps"});
    common.add_report_to(command);
  }

  int run() const {
    const io::ProblemFile file = problem.read();
    const CompatibleSet set{io::additive_problem(file)};
    const Explanation why = explain(set, first, second, {sampling.resolved(file, common), common.control()});
    Forms forms = forms_of(why, file);
    forms.report = [&] { return io::html_report(why); };
    return common.print(forms);
  }
};

struct CheckArguments {
  ProblemArgument problem;
  std::string statement;
  Common common;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_option("STATEMENT", statement, "Any statement that a problem file may hold")->required();
    common.add_to(command, Labels{"check"});
  }

  int run() const {
    const io::ProblemFile file = problem.read();
    const Statement asked = parse_statements({statement}, file.table)[0];
    const StatementCheck found = check(CompatibleSet{io::additive_problem(file)}, asked, {common.control()});
    return common.print(forms_of(found, file));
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
