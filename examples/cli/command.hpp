#pragma once

#include <cstdint>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <rankwise/core/control.hpp>
#include <rankwise/io/problem_file.hpp>
#include <rankwise/io/text_table.hpp>
#include <string>

#include "parser.hpp"

// What the commands share. Each only declares its options and files, makes one call to the library, and hands
// the forms of the result to Common::print().
namespace rankwise::cli {

/// Has Common::print() write a file too, if there is a path. What `write` refers to must live until then.
void save(const std::optional<std::string>& path, io::Writer write);

/// The forms of a result. Only those that were asked for are made.
struct Forms {
  io::Writer json;
  io::Writer text;
  std::function<io::Tables()> tables;
  std::function<std::string()> report = {};  ///< HTML.
  std::function<std::string()> graph = {};   ///< DOT. If there is none, --dot writes nothing.
};

/// The options of every command that computes something.
struct Common {
  bool json = false;
  std::uint64_t seed = 1;
  int threads = all_cores();
  double time_limit = infinity;
  std::optional<std::string> csv;
  std::optional<std::string> xlsx;
  std::optional<std::string> report;
  std::optional<std::string> dot;

  /// `tables` names those that the result may have, so that --csv can be refused before the work if one of
  /// them would replace an input. It may be a function, which is called once the options are read.
  void add_to(Parser& command, Labels tables = {});
  void add_to(Parser& command, std::function<Labels()> tables);
  void add_report_to(Parser& command);
  void add_dot_to(Parser& command, const std::string& graph);

  /// With a progress bar on a terminal. Ctrl-C stops the run, so that what is known so far gets printed.
  Control control() const;

  /// Writes all the files of the run or none, and prints JSON or text. Returns the status `result`.
  int print(const Forms& forms) const;

  static void clear_progress();
  static int all_cores();
};

/// The PROBLEM argument and its --table option.
struct ProblemArgument {
  std::string path;
  std::optional<std::string> table;

  void add_to(Parser& command);

  /// Throws if an output would replace any of the files that the problem comes from.
  io::ProblemFile read() const;

  /// The same for a command that uses no statement, and so no saved answer.
  io::ProblemFile read_without_answers() const;

  /// Keeps the search for dominated rows short, since it is only a remark.
  static Control notes_control() { return {.time_limit = 2}; }

  /// What was understood and what stands out in the table, to close readable output.
  static void echo(std::ostream& out, const io::ProblemFile& file);
};

void add_top_option(Parser& command, io::TextOptions& text);

/// Makes a command known to main(). `Arguments` has add_to(Parser&), and run(), which returns the exit
/// status.
template <class Arguments>
struct Command {
  Command(const char* name, const char* purpose, const char* example) noexcept {
    Program::add(name, purpose, example, [](Parser& command) {
      const auto arguments = std::make_shared<Arguments>();
      arguments->add_to(command);
      return [arguments] { return arguments->run(); };
    });
  }
};

}  // namespace rankwise::cli
