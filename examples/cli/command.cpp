#include "command.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <rankwise/io/output_file.hpp>
#include <rankwise/io/table_notes.hpp>
#include <rankwise/io/text_table.hpp>

namespace rankwise::cli {
namespace {

std::atomic<bool> interrupted{false};
bool progress_is_shown = false;

/// A second Ctrl-C ends the program as usual.
void on_interrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

void show_progress(const Progress& progress) {
  using Clock = std::chrono::steady_clock;
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  static Clock::time_point due = Clock::now() + std::chrono::milliseconds{500};
  if (!on_terminal || Clock::now() < due) return;
  due = Clock::now() + std::chrono::milliseconds{100};
  const auto filled = static_cast<std::size_t>(30 * progress.fraction);
  std::cerr << "\r[" << std::string(filled, '#') << std::string(30 - filled, ' ') << "] " << progress.stage
            << "\033[K" << std::flush;
  progress_is_shown = true;
}

}  // namespace

std::map<std::string, AddCommand>& commands() {
  static std::map<std::string, AddCommand> all;
  return all;
}

void Common::add_to(CLI::App& command) {
  command.add_flag("--json", json, "Print one JSON object in place of text");
  command.add_option("--csv", csv, "Also write each table of the result to this folder")->type_name("DIR");
  command.add_option("--seed", seed, "Seed of the random draws")->capture_default_str();
  command.add_option("--threads", threads,
                     "Threads to use (default: all cores); results do not depend on it");
  command.add_option("--time-limit", time_limit, "Stop then, and print what is known")->type_name("SECONDS");
}

void Common::add_report_to(CLI::App& command) {
  command.add_option("--report", report, "Also write a printable page with pictures")->type_name("FILE.html");
}

void Common::add_dot_to(CLI::App& command, const std::string& graph) {
  command.add_option("--dot", dot, "Also write " + graph + " for Graphviz")->type_name("FILE");
}

void Common::save(const std::optional<std::string>& path, const std::function<std::string()>& make) {
  if (path) io::write_file(*path, [&](std::ostream& out) { out << make(); });
}

Control Common::control() const {
  std::signal(SIGINT, on_interrupt);
  return {threads, time_limit, [](const Progress& progress) {
            show_progress(progress);
            return !interrupted;
          }};
}

void Common::clear_progress() {
  if (std::exchange(progress_is_shown, false)) std::cerr << "\r\033[K" << std::flush;
}

void add_top_option(CLI::App& command, io::TextOptions& text) {
  command.add_option("--top", text.top, "Rows to list in each section of the text")
      ->capture_default_str()
      ->check(CLI::PositiveNumber);
}

void ProblemArgument::add_to(CLI::App& command) {
  command
      .add_option(
          "PROBLEM", path,
          "A problem file (.toml), a table with directions in its header, or XMCDA (a file or folder)")
      ->required();
  command.add_option("--table", table, "Read this table in place of the problem file's")->type_name("FILE");
}

void ProblemArgument::echo(std::ostream& out, const io::ProblemFile& file) {
  Labels criteria;
  for (const Criterion& criterion : file.table.criteria()) {
    criteria.push_back(criterion.scale.levels.empty() ? io::heading_of(criterion)
                                                      : criterion.name + " (levels)");
  }
  out << io::printable(detail::concat(
      "Read ", io::counted(file.table.rows(), "alternative"), " from ", file.table_path.string(), " (",
      file.xmcda ? io::describe(*file.xmcda) : io::describe(file.layout), ") and ",
      io::counted(file.statements.count(), "statement"), ".\nCriteria: ", io::listed(criteria, 30), ".\n"));
  out << io::describe(io::table_notes(file.table, {.control = notes_control()}));
}

}  // namespace rankwise::cli
