#include "command.hpp"
#include "rankwise/io/html_page.hpp"

#include <sys/ioctl.h>
#include <unistd.h>
#include <sstream>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <rankwise/io/answers_file.hpp>
#include <rankwise/io/table_notes.hpp>
#include <rankwise/io/workbook_writer.hpp>
#include <thread>
#include <utility>

namespace rankwise::cli {
namespace {

std::atomic<bool> interrupted{false};
bool progress_is_shown = false;
std::optional<std::filesystem::path> answered_table;
bool has_decimal_commas = false;

/// That of the problem's table, or else of the first table that the command was given.
io::CsvDialect input_dialect() {
  const auto is_table = [](const std::filesystem::path& path) {
    return !io::is_xmcda(path) && path.extension() != ".json" && path.extension() != ".bifxml" &&
           path.extension() != ".xdsl";
  };
  const auto& inputs = files().inputs();
  const auto first = std::ranges::find_if(inputs, is_table);
  io::CsvDialect dialect = io::dialect_of(answered_table.value_or(first != inputs.end() ? *first : ""));
  if (has_decimal_commas) dialect.decimal_mark = ',';
  return dialect;
}

std::optional<Index> terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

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

io::ProblemFile with_files_guarded(io::ProblemFile file) {
  answered_table = file.xmcda ? std::filesystem::path{} : file.table_path;
  has_decimal_commas = file.layout.decimal_mark == ',';
  for (const auto& source : file.files) files().reads(source);
  return file;
}

}  // namespace

void save(const std::optional<std::string>& path, io::Writer write) {
  if (path) files().add(*path, std::move(write));
}

int Common::all_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

void Common::add_to(Parser& command, Labels tables) {
  add_to(command, [tables = std::move(tables)] { return tables; });
}

void Common::add_to(Parser& command, std::function<Labels()> tables) {
  command.add_flag("--json", json, "Print one JSON object in place of text");
  command.add_output_folder("--csv", csv, "Also write each table of the result to this folder",
                            [tables = std::move(tables)] {
                              Labels names = tables();
                              for (std::string& name : names) name += ".csv";
                              return names;
                            });
  command.add_output("--xlsx", xlsx, "Also write the tables of the result as one workbook")
      ->type_name("FILE.xlsx");
  command.add_option("--seed", seed, "Seed of the random draws")->capture_default_str();
  command.add_option("--threads", threads,
                     "Threads to use (default: all cores); results do not depend on it");
  command.add_option("--time-limit", time_limit, "Stop then, and print what is known")->type_name("SECONDS");
}

void Common::add_report_to(Parser& command) {
  command.add_output("--report", report, "Also write a printable page with pictures")->type_name("FILE.html");
}

void Common::add_dot_to(Parser& command, const std::string& graph) {
  command.add_output("--dot", dot, "Also write " + graph + " for Graphviz");
}

int Common::print(const Forms& forms) const {
  const auto show = [&] {
    clear_progress();
    if (json) return forms.json(std::cout);
    std::ostringstream text;
    if (const auto columns = terminal_columns()) io::set_text_width(text, *columns);
    forms.text(text);
    std::cout << io::wrapped(text.view(), io::text_width(text));
  };
  if (csv) files().add_to_folder(*csv, io::csv_files(forms.tables(), input_dialect()));
  save(xlsx, [&](std::ostream& out) { io::write_xlsx(out, forms.tables()); });
  save(report, [&](std::ostream& out) { out << io::with_sources(forms.report(), files().inputs()); });
  if (forms.graph) save(dot, [&](std::ostream& out) { out << forms.graph(); });
  try {
    files().commit();
  } catch (const InputError&) {
    throw;
  } catch (const Error&) {
    show();  // A full disk need not cost the whole run.
    throw;
  }
  show();
  return result;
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

void add_top_option(Parser& command, io::TextOptions& text) {
  command.add_option("--top", text.top, "Rows to list in each section of the text")
      ->capture_default_str()
      ->within(1);
}

void ProblemArgument::add_to(Parser& command) {
  command
      .add_input("PROBLEM", path,
                 "A problem file (.toml), a table with directions in its header, or XMCDA (a file or folder)")
      ->required();
  command.add_input("--table", table, "Read this table in place of the problem file's");
}

io::ProblemFile ProblemArgument::read() const { return with_files_guarded(io::read_problem(path, table)); }

io::ProblemFile ProblemArgument::read_without_answers() const {
  files().reads(io::answers_path(path));  // They are the user's data all the same.
  return with_files_guarded(io::read_problem_without_answers(path, table));
}

void ProblemArgument::echo(std::ostream& out, const io::ProblemFile& file) {
  Labels criteria;
  for (const Criterion& criterion : file.table.criteria()) {
    criteria.push_back(criterion.scale.levels.empty() ? io::heading_of(criterion)
                                                      : criterion.name + " (levels)");
  }
  out << io::printable(io::concat(
      "Read ", io::counted(file.table.rows(), "alternative"), " from ", file.table_path.string(), " (",
      file.xmcda ? io::describe(*file.xmcda) : io::describe(file.layout), ") and ",
      io::counted(file.statements.count(), "statement"), ".\nCriteria: ", io::listed(criteria, 30), ".\n"));
  Labels excluded;
  for (const Exclusion& exclusion : file.table.excluded())
    excluded.push_back(io::concat(exclusion.alternative, " (", exclusion.reason, ")"));
  if (!excluded.empty()) out << io::printable(io::concat("Excluded: ", io::listed(excluded, 30), ".\n"));
  out << io::describe(io::table_notes(file.table, {.control = notes_control()}));
}

}  // namespace rankwise::cli
