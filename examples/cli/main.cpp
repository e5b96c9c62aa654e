#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>
#include <rankwise/additive/consistency.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

int complain(const std::string& message, int status) {
  Common::clear_progress();
  std::cerr << "rankwise: " << io::printable(message) << '\n';
  return status;
}

/// It allocates nothing.
int out_of_memory() {
  Common::clear_progress();
  std::fputs("rankwise: out of memory\n", stderr);
  return failure;
}

/// The JSON and TOML libraries allocate in destructors and other places where no exception may pass.
[[noreturn]] void end_on_lost_exception() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc&) {
    std::_Exit(out_of_memory());
  } catch (const std::exception& error) {
    complain(error.what(), failure);
  }
  std::abort();
}

}  // namespace
}  // namespace rankwise::cli

int main(int argc, char** argv) {
  using namespace rankwise::cli;
  std::set_terminate(end_on_lost_exception);
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its quota then fails like one on a full disk, with a message.
  try {
    const int status = Program::run(argc, argv);
    return std::cout.flush() ? status : complain("the result could not be written", failure);
  } catch (const rankwise::InputError& error) {
    return complain(error.what(), bad_input);
  } catch (const rankwise::InconsistentStatements& error) {
    return complain(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::exception& error) {
    return complain(error.what(), failure);
  }
}
