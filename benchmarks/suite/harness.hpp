#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <rankwise/core/table.hpp>
#include <string>

namespace rankwise::bench {

struct Settings {
  /// Fresh in each run unless given, so that nothing is tuned to its inputs.
  std::uint64_t seed = 0;
  /// Files named on the command line, for suites that can time them in place of generated input.
  Labels files;
  /// For input files and the command line's output. It is removed afterwards.
  std::filesystem::path scratch;

  std::string path(const std::string& name) const { return (scratch / name).string(); }
};

/// Makes a suite known to main(): `const Suite sampling{"sampling", run_sampling};`
struct Suite {
  Suite(const char* name, void (*run)(const Settings&)) noexcept;
};

/// The least CPU time of one call, over calls repeated for about 0.1 s.
double cpu_seconds(const std::function<void()>& work);

struct Timing {
  double seconds = 0;                      ///< CPU time on one thread.
  std::optional<double> megabytes = {};    ///< The peak resident memory of the process that did the work.
  std::optional<double> thread_gain = {};  ///< Wall time on one thread over that on two.
};

/// Times work(threads). If it has no use for threads, pass `threaded` as false.
Timing measure(const std::function<void(int)>& work, bool threaded = true);

/// Times work that has no use for threads, and prints its row.
void time_alone(const std::string& job, const std::function<void()>& work);

struct CommandOptions {
  bool threaded = true;  ///< Whether the command takes --threads.
  int status = 0;        ///< That it must exit with.
  std::string input = {};
  std::filesystem::path made = {};  ///< A file that it writes, and that must be gone before each run.
};

/// Times the command line, from start to exit, with its output going to a scratch file.
Timing measure_command(const Settings& settings, const Labels& arguments, const CommandOptions& options = {});

/// Prints one row. `baseline` is the time in seconds of the plain method, where there is one.
void report(const std::string& job, const Timing& timing, std::optional<double> baseline = {},
            const std::string& note = {});

}  // namespace rankwise::bench
