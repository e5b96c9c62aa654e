#include <exception>
#include <iostream>
#include <new>
#include <rankwise/additive/consistency.hpp>
#include <rankwise/core/version.hpp>
#include <rankwise/io/text_table.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

int complain(const std::string& message, int status) {
  Common::clear_progress();
  std::cerr << "rankwise: " << io::printable(message) << '\n';
  return status;
}

int run(int argc, char** argv) {
  CLI::App app{"Robust multi-criteria ranking from partial preferences", "rankwise"};
  app.require_subcommand(1);
  app.set_version_flag("--version", std::string{version});
  int status = result;
  for (const auto& [name, add] : commands()) add(app, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? result : bad_input;
  }
  return std::cout.flush() ? status : complain("the result could not be written", failure);
}

}  // namespace
}  // namespace rankwise::cli

int main(int argc, char** argv) {
  using namespace rankwise::cli;
  try {
    return run(argc, argv);
  } catch (const rankwise::InputError& error) {
    return complain(error.what(), bad_input);
  } catch (const rankwise::InconsistentStatements& error) {
    return complain(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", failure);
  } catch (const std::exception& error) {
    return complain(error.what(), failure);
  }
}
