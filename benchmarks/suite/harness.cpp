#include "harness.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
#include <rankwise/detail/io/read/text_file.hpp>
#include <rankwise/io/text_table.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace rankwise::bench {
namespace {

std::map<std::string, void (*)(const Settings&)>& suites() {
  static std::map<std::string, void (*)(const Settings&)> all;
  return all;
}

double cpu_clock() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  timespec own{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
  return static_cast<double>(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(children.ru_utime.tv_usec + children.ru_stime.tv_usec) +
         1e-9 * static_cast<double>(own.tv_nsec);
}

double wall_clock() {
  return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

struct Times {
  double cpu = infinity;
  double wall = infinity;
};

Times least_times(const std::function<void()>& work) {
  Times least;
  int batch = 1;  // Grows until reading the clocks costs nothing beside it.
  const double start = cpu_clock();
  // The first call pays for fresh memory, so there is a second unless it is long.
  for (int round = 0; cpu_clock() - start < (round < 2 ? 0.3 : 0.1); ++round) {
    const Times before{cpu_clock(), wall_clock()};
    for (int i = 0; i < batch; ++i) work();
    const Times spent{cpu_clock() - before.cpu, wall_clock() - before.wall};
    least = {std::min(least.cpu, spent.cpu / batch), std::min(least.wall, spent.wall / batch)};
    batch *= spent.cpu < 1e-3 ? 4 : 1;
  }
  return least;
}

/// Linux keeps a high-water mark of resident memory.
void reset_peak_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  std::ofstream{"/proc/self/clear_refs"} << "5";
}

std::optional<double> peak_megabytes() {
  std::ifstream status{"/proc/self/status"};
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(6)) / 1024;
  }
  return std::nullopt;
}

/// Runs a program on the files "input", "output" and "errors" in a folder, and returns its peak megabytes.
double run_program(Labels words, const std::filesystem::path& folder, int expected_status) {
  List<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const std::filesystem::path files[] = {folder / "input", folder / "output", folder / "errors"};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_addopen(&actions, stream, files[stream].c_str(),
                                     stream == 0 ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }
  pid_t child = 0;
  const int fault = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (fault != 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) ||
      WEXITSTATUS(status) != expected_status)
    throw Error{"this failed: " + detail::join(words, " ") + '\n' + io::read_file(files[2])};
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::string duration_text(double seconds) {
  return seconds < 1e-6   ? io::brief(1e9 * seconds, 3) + " ns"
         : seconds < 1e-3 ? io::brief(1e6 * seconds, 3) + " us"
         : seconds < 1    ? io::brief(1e3 * seconds, 3) + " ms"
                          : io::brief(seconds, 3) + " s";
}

void print_row(const Labels& cells) {
  std::printf("%-52s %10s %7s %9s %10s %9s  %s\n", cells[0].c_str(), cells[1].c_str(), cells[2].c_str(),
              cells[3].c_str(), cells[4].c_str(), cells[5].c_str(), cells[6].c_str());
  std::fflush(stdout);
}

std::filesystem::path this_program;

/// A child starts with its parent's peak memory, so commands are timed from a fresh copy of this program. Its
/// arguments are the folder, the CommandOptions and the command.
int time_command(const Labels& arguments) {
  double megabytes = 0;
  const bool threaded = arguments[1] == "1";
  const Timing timing = measure(
      [&](int threads) {
        Labels words{arguments.begin() + 4, arguments.end()};
        if (threaded) words.push_back(detail::concat("--threads=", threads));
        if (!arguments[3].empty()) std::filesystem::remove(arguments[3]);
        const double peak = run_program(words, arguments[0], std::stoi(arguments[2]));
        if (threads == 1) megabytes = std::max(megabytes, peak);
      },
      threaded);
  std::cout << timing.seconds << ' ' << megabytes << ' ' << timing.thread_gain.value_or(0);
  return 0;
}

/// Each suite has a process of its own, so that the memory which one leaves behind is not the next one's.
bool run_suite(const std::string& name, const Settings& settings) {
  const pid_t child = fork();
  if (child == 0) {
    int status = 0;
    try {
      suites()[name](settings);
    } catch (const std::exception& error) {
      std::cerr << "rankwise_bench " << name << ": " << error.what() << '\n';
      status = 1;
    }
    std::exit(status);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int run(const Labels& arguments) {
  if (arguments.count() > 6 && arguments[1] == "--command")
    return time_command({arguments.begin() + 2, arguments.end()});
  this_program = arguments[0];
  const unsigned fresh = std::random_device{}();
  Settings settings{
      fresh, {}, std::filesystem::temp_directory_path() / detail::concat("rankwise-bench-", fresh)};
  Labels chosen;
  for (Index i = 1; i < arguments.count(); ++i) {
    if (arguments[i] == "--seed" && i + 1 < arguments.count()) {
      settings.seed = std::stoull(arguments[++i]);
    } else if (suites().contains(arguments[i])) {
      chosen.push_back(arguments[i]);
    } else if (std::filesystem::exists(arguments[i])) {
      settings.files.push_back(arguments[i]);
    } else {
      std::cerr << "Usage: rankwise_bench [--seed N] [SUITE]... [FILE]...\nSuites:";
      for (const auto& suite : suites()) std::cerr << ' ' << suite.first;
      std::cerr << '\n';
      return 2;
    }
  }
  std::filesystem::create_directory(settings.scratch);
  std::cout << "Seed " << settings.seed << ". Times are CPU times on one thread." << std::endl;
  print_row({"Job", "Time", "MB", "2 threads", "Baseline", "Ratio", ""});
  bool all_ran = true;
  for (const auto& suite : suites()) {
    const bool runs_unasked = chosen.empty() && !suite.first.ends_with("_tenfold");
    if (!runs_unasked && std::ranges::count(chosen, suite.first) == 0) continue;
    std::cout << '[' << suite.first << ']' << std::endl;
    all_ran = run_suite(suite.first, settings) && all_ran;
  }
  std::filesystem::remove_all(settings.scratch);
  return all_ran ? 0 : 1;
}

}  // namespace

Suite::Suite(const char* name, void (*run)(const Settings&)) noexcept { suites()[name] = run; }

double cpu_seconds(const std::function<void()>& work) { return least_times(work).cpu; }

Timing measure(const std::function<void(int)>& work, bool threaded) {
  reset_peak_memory();
  const Times one = least_times([&] { work(1); });
  Timing timing{one.cpu, peak_megabytes()};
  if (threaded) timing.thread_gain = one.wall / least_times([&] { work(2); }).wall;
  return timing;
}

void time_alone(const std::string& job, const std::function<void()>& work) {
  report(job, measure([&](int) { work(); }, false));
}

Timing measure_command(const Settings& settings, const Labels& arguments, const CommandOptions& options) {
  const std::filesystem::path streams = settings.scratch / "streams";
  std::filesystem::create_directory(streams);
  for (const auto& folder : {settings.scratch, streams}) std::ofstream{folder / "input"} << options.input;
  Labels words{this_program.string(),
               "--command",
               streams.string(),
               options.threaded ? "1" : "0",
               detail::concat(options.status),
               options.made.string(),
               (this_program.parent_path() / "rankwise").string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  run_program(words, settings.scratch, 0);
  Timing timing{0, 0.0, 0.0};
  std::ifstream{settings.scratch / "output"} >> timing.seconds >> *timing.megabytes >> *timing.thread_gain;
  if (!options.threaded) timing.thread_gain.reset();
  return timing;
}

void report(const std::string& job, const Timing& timing, std::optional<double> baseline,
            const std::string& note) {
  print_row({job, duration_text(timing.seconds), timing.megabytes ? io::fixed(*timing.megabytes, 0) : "",
             timing.thread_gain ? io::fixed(*timing.thread_gain, 2) + "x" : "",
             baseline ? duration_text(*baseline) : "",
             baseline ? io::brief(*baseline / timing.seconds, 3) + "x" : "", note});
}

}  // namespace rankwise::bench

int main(int argc, char** argv) {
  try {
    return rankwise::bench::run({argv, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "rankwise_bench: " << error.what() << '\n';
    return 1;
  }
}
