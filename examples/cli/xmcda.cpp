#include <rankwise/io/output_file.hpp>
#include <rankwise/io/problem_writer.hpp>
#include <rankwise/io/xmcda_writer.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Xmcda {
  std::vector<std::string> from;
  std::string to;
  std::vector<std::string> skip;

  void add_to(Parser& command) {
    command.add_option("FROM", from, "XMCDA files or folders, or else one problem file or table")->required();
    command
        .add_option("--to", to,
                    "A new problem file (.toml), with its table beside it, or a new XMCDA file (.xml)")
        ->required()
        ->type_name("FILE");
    command
        .add_list("--skip", skip,
                  "Pass over blocks with these tags where they cannot be read, and files with these names")
        ->type_name("TAGS");
  }

  int run() const {
    const bool from_xmcda = from.size() > 1 || io::is_xmcda(from[0]);
    if (!from_xmcda && !skip.empty()) refuse("--skip passes over blocks of XMCDA, and ", from[0], " is none");
    const io::ProblemFile file =
        !from_xmcda ? io::read_problem(from[0]) : io::read_xmcda({from.begin(), from.end()}, {skip});
    std::string wrote = "Wrote " + to;
    if (io::is_problem_file(to)) {
      wrote += " and " + io::save_problem(to, file).string();
    } else if (io::is_xmcda(to)) {
      io::require_new_file(to);
      Labels left_out;
      io::write_file(to, [&](std::ostream& out) { left_out = io::write_xmcda(out, file); });
      if (!left_out.empty()) wrote += ", without what XMCDA cannot hold: " + io::join(left_out, ", ");
    } else {
      refuse(to, ": the file to write must end in .toml or .xml");
    }
    ProblemArgument::echo(std::cout, file);
    std::cout << io::printable(wrote) << ".\n";
    return result;
  }
};

const Command<Xmcda> xmcda_command{"xmcda",
                                   "Convert XMCDA to a problem file and a table, or a problem to XMCDA",
                                   "rankwise xmcda examples/cars.toml --to cars.xml"};

}  // namespace
}  // namespace rankwise::cli
