#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <rankwise/core/control.hpp>
#include <rankwise/io/problem_file.hpp>
#include <rankwise/io/text_table.hpp>
#include <string>
#include <thread>

// What the commands share. Each only parses its arguments, makes one call to the library, and prints.
namespace rankwise::cli {

enum ExitStatus { result = 0, failure = 1, bad_input = 2, inconsistent = 3 };

/// The options of every command that computes something.
struct Common {
  bool json = false;
  std::uint64_t seed = 1;
  int threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  double time_limit = infinity;
  std::optional<std::string> csv;
  std::optional<std::string> report;
  std::optional<std::string> dot;

  void add_to(CLI::App& command);
  void add_report_to(CLI::App& command);
  void add_dot_to(CLI::App& command, const std::string& graph);

  /// With a progress bar on a terminal. Ctrl-C stops the run, so that what is known so far gets printed.
  Control control() const;

  /// Prints JSON or text, and writes the CSV files if they were asked for.
  template <class Json, class Text, class Csv>
  void emit(const Json& write_json, const Text& write_text, const Csv& write_csv) const {
    clear_progress();
    if (json) {
      write_json(std::cout);
    } else {
      write_text(std::cout);
    }
    if (csv) write_csv(*csv);
  }

  /// Writes what make() returns to `path`, if there is one.
  static void save(const std::optional<std::string>& path, const std::function<std::string()>& make);

  static void clear_progress();
};

/// The PROBLEM argument and its --table option.
struct ProblemArgument {
  std::string path;
  std::optional<std::string> table;

  void add_to(CLI::App& command);
  io::ProblemFile read() const { return io::read_problem(path, table); }

  /// Keeps the search for dominated rows short, since it is only a remark.
  static Control notes_control() { return {.time_limit = 2}; }

  /// What was understood and what stands out in the table, to close readable output.
  static void echo(std::ostream& out, const io::ProblemFile& file);
};

void add_top_option(CLI::App& command, io::TextOptions& text);

/// An option that takes one value each time, so that it swallows no argument after it.
template <class Value>
CLI::Option* add_repeated(CLI::App& command, const std::string& name, std::vector<Value>& values,
                          const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false);
}

/// The same, but commas may part several values.
template <class Value>
CLI::Option* add_list(CLI::App& command, const std::string& name, std::vector<Value>& values,
                      const std::string& help) {
  return add_repeated(command, name, values, help)->delimiter(',');
}

using AddCommand = std::function<void(CLI::App& app, int& status)>;
std::map<std::string, AddCommand>& commands();

/// Makes a command known to main(). `Arguments` has add_to(CLI::App&), and run(), which returns the exit
/// status.
template <class Arguments>
struct Command {
  Command(const char* name, const char* purpose, const char* example) noexcept {
    commands()[name] = [=](CLI::App& app, int& status) {
      CLI::App* command = app.add_subcommand(name, purpose)->footer(std::string{"Example:\n  "} + example);
      const auto arguments = std::make_shared<Arguments>();
      arguments->add_to(*command);
      command->callback([arguments, &status] { status = arguments->run(); });
    };
  }
};

}  // namespace rankwise::cli
