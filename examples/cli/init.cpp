#include <rankwise/io/problem_template.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Init {
  std::string table;

  void add_to(Parser& command) {
    command.add_input("TABLE", table, "A table, with a row for each alternative")->required();
  }

  int run() const {
    const io::ProblemTemplate made = io::save_problem_template(table, ProblemArgument::notes_control());
    std::cout << io::printable("Wrote " + made.path.string() + ".\n") << io::describe(made);
    return result;
  }
};

const Command<Init> init_command{"init", "Write a problem file to fill in, beside a table",
                                 "rankwise init offers.csv"};

}  // namespace
}  // namespace rankwise::cli
