#include <optional>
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

/// The --person option: a panel has no one set of functions, but each member has.
struct MemberArgument {
  std::optional<std::string> name;

  void add_to(Parser& command) {
    command.add_option("--person", name, "The member of [people] whose statements count");
  }

  CompatibleSet set_of(io::ProblemFile file) const {
    if (name) {
      Labels members;
      for (const Person& person : file.people) members.push_back(person.name);
      file.statements = file.people[Names{"person", members}.index_of(*name)].added_to(file.statements);
      file.people.clear();
    }
    const AdditiveProblem problem = io::additive_problem(file);
    // If statements that may err conflict, only the others bind the exact results.
    const bool must_ease = problem.statements().has_evidence() && find_conflict(problem);
    return CompatibleSet{must_ease ? problem.allowing_for_errors() : problem};
  }
};

struct ExplainArguments {
  ProblemArgument problem;
  MemberArgument member;
  std::string first;
  std::string second;
  SamplingArguments sampling;
  Common common;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_option("A", first, "An alternative")->required();
    command.add_option("B", second, "The one to compare it with")->required();
    member.add_to(command);
    sampling.add_to(command);
    common.add_to(command, Labels{"gaps", "group_gaps", "excluded"});
    common.add_report_to(command);
  }

  int run() const {
    const io::ProblemFile file = problem.read();
    const CompatibleSet set = member.set_of(file);
    const Explanation why = explain(set, first, second, {sampling.resolved(file, common), common.control()});
    Forms forms = forms_of(why, file);
    forms.report = [&] { return io::html_report(why); };
    return common.print(forms);
  }
};

struct CheckArguments {
  ProblemArgument problem;
  MemberArgument member;
  std::string statement;
  Common common;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_option("STATEMENT", statement, "Any statement that a problem file may hold")->required();
    member.add_to(command);
    common.add_to(command, Labels{"check"});
  }

  int run() const {
    const io::ProblemFile file = problem.read();
    const Statement asked = parse_statements({statement}, file.table)[0];
    const StatementCheck found = check(member.set_of(file), asked, {common.control()});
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
