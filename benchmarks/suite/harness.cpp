#include "harness.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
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

double least_time(double (*now)(), const std::function<void()>& work) {
  double least = infinity;
  int batch = 1;  // Grows until reading the clock costs nothing beside it.
  for (const double start = now(); now() - start < 0.2;) {
    const double before = now();
    for (int i = 0; i < batch; ++i) work();
    const double spent = now() - before;
    least = std::min(least, spent / batch);
    batch *= spent < 1e-3 ? 4 : 1;
  }
  return least;
}

/// Linux keeps a high-water mark of resident memory, which a child inherits.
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

/// Returns the peak memory in megabytes.
double run_command(Labels words, const std::filesystem::path& output) {
  List<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  pid_t child = 0;
  const int fault = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (fault != 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
    throw Error{"this failed: " + detail::join(words, " ")};
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::string duration_text(double seconds) {
  return seconds < 1e-3 ? io::brief(1e6 * seconds, 3) + " us"
         : seconds < 1  ? io::brief(1e3 * seconds, 3) + " ms"
                        : io::brief(seconds, 3) + " s";
}

void print_row(const Labels& cells) {
  std::printf("%-46s %10s %7s %9s %10s %9s  %s\n", cells[0].c_str(), cells[1].c_str(), cells[2].c_str(),
              cells[3].c_str(), cells[4].c_str(), cells[5].c_str(), cells[6].c_str());
  std::fflush(stdout);
}

std::filesystem::path program_folder;

int run(const Labels& arguments) {
  program_folder = std::filesystem::path{arguments[0]}.parent_path();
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
  for (const auto& [name, suite] : suites()) {
    if (chosen.empty() || std::ranges::count(chosen, name) > 0) suite(settings);
  }
  std::filesystem::remove_all(settings.scratch);
  return 0;
}

}  // namespace

Suite::Suite(const char* name, void (*run)(const Settings&)) noexcept { suites()[name] = run; }

double cpu_seconds(const std::function<void()>& work) { return least_time(cpu_clock, work); }

Timing measure(const std::function<void(int)>& work, bool threaded) {
  reset_peak_memory();
  Timing timing{cpu_seconds([&] { work(1); }), peak_megabytes()};
  if (threaded)
    timing.thread_gain = least_time(wall_clock, [&] { work(1); }) / least_time(wall_clock, [&] { work(2); });
  return timing;
}

Timing measure_command(const Settings& settings, const Labels& arguments) {
  double megabytes = 0;
  Timing timing = measure([&](int threads) {
    Labels words{(program_folder / "rankwise").string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(detail::concat("--threads=", threads));
    megabytes = std::max(megabytes, run_command(words, settings.scratch / "output"));
  });
  timing.megabytes = megabytes;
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
