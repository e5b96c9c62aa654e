#include <rankwise/io/problem_template.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Init {
  std::string table;
  io::TemplateOptions options;
  std::string criteria_in;

  void add_to(Parser& command) {
    command.add_input("TABLE", table, "A table: CSV, or an .xlsx workbook")->required();
    command.add_option("--sheet", options.sheet, "The workbook's sheet")->type_name("NAME");
    command
        .add_option("--encoding", options.encoding,
                    "Such as windows-1250, if it is not Unicode or Windows-1252")
        ->type_name("NAME");
    command
        .add_option("--criteria-in", criteria_in, "Which way the table runs, if the draft gets that wrong")
        ->one_of({"rows", "columns"});
  }

  int run() {
    if (!criteria_in.empty()) options.criteria_in_rows = criteria_in == "rows";
    const io::ProblemTemplate made =
        io::save_problem_template(table, ProblemArgument::notes_control(), options);
    std::cout << io::printable("Wrote " + made.path.string() + ".\n") << io::describe(made);
    return result;
  }
};

const Command<Init> init_command{"init", "Write a problem file to fill in, beside a table",
                                 "rankwise init offers.csv"};

}  // namespace
}  // namespace rankwise::cli
