#pragma once

#include <getopt.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <functional>
#include <iostream>
#include <mutex>
#include <optional>
#include <rankwise/core/limits.hpp>
#include <rankwise/detail/io/read/text_file.hpp>
#include <rankwise/detail/parallel.hpp>
#include <rankwise/detail/typed_text.hpp>
#include <rankwise/io/output_file.hpp>
#include <string>
#include <thread>

// Runs a study: numbered tasks that depend on nothing but their number and the seed. So the report is the
// same on any number of threads, and whether the tasks ran in one process or in shards on many machines.
//
//     int main(int argc, char** argv) { return rankwise::study::run(my_study, argc, argv); }
namespace rankwise::study {

/// What one task found. It goes through a shard's file without loss, NaN and infinities included.
using Record = List<double>;

struct Settings {
  std::uint64_t seed = 1;
  Index repeats = 0;  ///< Tasks in each cell of the grid.
  std::filesystem::path out;
  int threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
};

struct Task {
  Index number = 0;  ///< cell × repeats + repeat. Draw from RandomStream{seed, number}.
  Index cell = 0;
  Index repeat = 0;
  std::uint64_t seed = 0;
};

struct Study {
  std::string name;
  std::string purpose;
  Index cells = 1;          ///< The combinations of the study's factors.
  Index repeats = 1;        ///< For each cell, in a full run.
  Index quick_repeats = 1;  ///< With --quick.
  /// Called from several threads at once.
  std::function<Record(const Task&)> work;
  /// Gets every task's record, by number. `settings.out` exists by then.
  std::function<void(const List<Record>&, const Settings&)> report;
};

/// Shard `number` of `count`, from 1, has every count-th task. That spreads each cell over all shards.
struct Shard {
  Index number = 1;
  Index count = 1;

  Index tasks_of(Index all) const { return detail::ceil_div(all - number + 1, count); }
  Index task(Index k) const { return number - 1 + k * count; }
};

/// Fills in a shard's records, with progress on standard error.
inline void run_shard(const Study& study, const Settings& settings, Shard shard, List<Record>& records) {
  const Index tasks = shard.tasks_of(records.count());
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const Index notices = on_terminal ? 1000 : 10;
  std::mutex mutex;
  Index done = 0;
  detail::parallel_for(tasks, settings.threads, [&](Index k) {
    const Index number = shard.task(k);
    try {
      records[number] =
          study.work({number, number / settings.repeats, number % settings.repeats, settings.seed});
    } catch (const Error& error) {
      throw Error{detail::concat("task ", number, ": ", error.what())};
    }
    const std::lock_guard lock{mutex};
    ++done;
    if (done * notices / tasks == (done - 1) * notices / tasks) return;
    std::cerr << detail::concat(study.name, ": ", done, " of ", tasks, " tasks, ",
                                std::clock() / CLOCKS_PER_SEC, " CPU-seconds",
                                on_terminal && done < tasks ? '\r' : '\n');
  });
}

/// A shard's records as text: a line that identifies the run, then a line of numbers for each task.
class ShardFile {
 public:
  ShardFile(const Study& study, const Settings& settings, Shard shard)
      : shard_{shard},
        path_{settings.out / detail::concat(study.name, '.', shard.number, "-of-", shard.count, ".txt")},
        heading_{detail::concat(study.name, ", seed ", settings.seed, ", ", study.cells, " cells, ",
                                settings.repeats, " repeats, shard ", shard.number, '/', shard.count, '\n')} {
  }

  void write(const List<Record>& records) const {
    io::write_file(path_, [&](std::ostream& out) {
      out << heading_;
      for (Index k = 0; k < shard_.tasks_of(records.count()); ++k)
        out << detail::join(records[shard_.task(k)], " ") << '\n';
    });
  }

  void read(List<Record>& records) const {
    const std::string bytes = io::read_file(path_);
    std::string_view text = bytes;
    if (!detail::take(text, heading_)) {
      detail::refuse(path_.string(), ": this shard is from ",
                     detail::quote(detail::trim(detail::take_line(text))), ", not ",
                     detail::quote(detail::trim(heading_)), "; merge with the shards' options");
    }
    for (Index k = 0; k < shard_.tasks_of(records.count()); ++k) {
      while (!detail::take(text, "\n")) {
        double& number = records[shard_.task(k)].emplace_back();
        const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (fault != std::errc{})
          detail::refuse(detail::place(path_.string(), k + 2), ": the shard is damaged");
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        detail::take(text, " ");
      }
    }
  }

 private:
  Shard shard_;
  std::filesystem::path path_;
  std::string heading_;
};

struct Arguments {
  Settings settings;
  std::optional<Shard> shard;
  Index shards_to_merge = 0;
  bool help = false;

  Arguments(const Study& study, int argc, char** argv) : settings{1, study.repeats, study.name + "_results"} {
    const std::array<option, 9> known{{{"out", required_argument, nullptr, 'o'},
                                       {"seed", required_argument, nullptr, 's'},
                                       {"repeats", required_argument, nullptr, 'r'},
                                       {"quick", no_argument, nullptr, 'q'},
                                       {"threads", required_argument, nullptr, 't'},
                                       {"shard", required_argument, nullptr, 'i'},
                                       {"merge", required_argument, nullptr, 'm'},
                                       {"help", no_argument, nullptr, 'h'},
                                       {}}};
    for (int key = 0; (key = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
      switch (key) {
        case 'o': settings.out = optarg; break;
        case 's': settings.seed = whole<std::uint64_t>(optarg, "--seed", 0, UINT64_MAX); break;
        case 'r': settings.repeats = whole<Index>(optarg, "--repeats", 1, most_tasks / study.cells); break;
        case 'q': settings.repeats = study.quick_repeats; break;
        case 't': settings.threads = whole<int>(optarg, "--threads", 1, limits::threads); break;
        case 'i': shard = shard_from(optarg); break;
        case 'm': shards_to_merge = whole<Index>(optarg, "--merge", 1, most_tasks); break;
        case 'h': help = true; break;
        default: detail::refuse("see --help");
      }
    }
    if (optind < argc) detail::refuse("unexpected argument ", detail::quote(argv[optind]), "; see --help");
    if (shard && shards_to_merge > 0) detail::refuse("--shard and --merge are separate steps");
  }

 private:
  static constexpr Index most_tasks = 100'000'000;

  template <class Whole>
  static Whole whole(std::string_view text, std::string_view what, Whole least, Whole most) {
    Whole value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault != std::errc{} || end != text.data() + text.size() || value < least || value > most)
      detail::refuse(what, " must be a whole number from ", least, " to ", most, ", not ",
                     detail::quote(text));
    return value;
  }

  static Shard shard_from(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) detail::refuse("--shard takes I/N, such as 2/8");
    const auto count = whole<Index>(text.substr(slash + 1), "the N of --shard I/N", 1, most_tasks);
    return {whole<Index>(text.substr(0, slash), "the I of --shard I/N", 1, count), count};
  }
};

/// A study's main(). The exit status is 0 for a result, 2 for bad input and 1 for a failure.
inline int run(const Study& study, int argc, char** argv) try {
  const auto [settings, shard, shards_to_merge, help] = Arguments{study, argc, argv};
  if (help) {
    std::cout << study.purpose << "\n\n"
              << "  --out DIR     Where shards and results go (default: " << study.name << "_results)\n"
              << "  --seed N      Seed of the random draws (default: 1)\n"
              << "  --repeats N   Tasks in each of the " << study.cells
              << " cells (default: " << study.repeats << ")\n"
              << "  --quick       The same as --repeats " << study.quick_repeats << '\n'
              << "  --threads N   Default: all cores. Results do not depend on it\n"
              << "  --shard I/N   Run part I of N, from 1, and save it in DIR\n"
              << "  --merge N     Report on the N parts in DIR. Give the same seed and repeats\n";
    return 0;
  }
  std::filesystem::create_directories(settings.out);
  List<Record> records(study.cells * settings.repeats);
  for (Index i = 1; i <= shards_to_merge; ++i) ShardFile{study, settings, {i, shards_to_merge}}.read(records);
  if (shards_to_merge == 0) run_shard(study, settings, shard.value_or(Shard{}), records);
  shard ? ShardFile{study, settings, *shard}.write(records) : study.report(records, settings);
  return 0;
} catch (const std::exception& error) {
  std::cerr << study.name << ": " << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

}  // namespace rankwise::study
