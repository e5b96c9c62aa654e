#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/work_budget.hpp"

namespace rankwise::detail::elimination {

/// Half an elimination says nothing, so a stop abandons it. Callers that know something else catch this.
struct Interrupted : Error {
  Interrupted() : Error{"the run was stopped before the network was solved"} {}
};

/// The time and memory that the eliminations of one run share, on any number of threads.
class Resources {
 public:
  Resources(const Control& control, std::int64_t memory_limit) : watch{control}, free_bytes_{memory_limit} {}

  Watch watch;

 private:
  friend class Lease;

  std::int64_t free_bytes_;
  std::mutex mutex_;
  std::condition_variable freed_;
};

/// One elimination's share of the memory, and its budget. A thread may hold only one at a time.
class Lease {
 public:
  /// Waits for `bytes`, which must be within the memory limit. `work` is the entries that it expects.
  Lease(Resources& resources, double bytes, double work)
      : resources_{resources},
        bytes_{static_cast<std::int64_t>(bytes)},
        budget_{resources.watch, "eliminating", {visits_an_entry * work, entries_between_polls}} {
    std::unique_lock lock{resources.mutex_};
    resources.freed_.wait(lock, [&] { return resources.free_bytes_ >= bytes_; });
    resources.free_bytes_ -= bytes_;
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() {
    const std::lock_guard lock{resources_.mutex_};
    resources_.free_bytes_ += bytes_;
    resources_.freed_.notify_all();
  }

  /// Counts table entries, and throws Interrupted if the run is stopped. A small elimination never is.
  void spend(std::int64_t entries) {
    if (!budget_.charge(entries)) throw Interrupted{};
  }

 private:
  static constexpr std::int64_t entries_between_polls = 1 << 20;  // A few milliseconds.
  static constexpr double visits_an_entry = 4;                    // In a pass in both directions.

  Resources& resources_;
  std::int64_t bytes_;
  WorkBudget budget_;
};

/// Runs query(0), ..., query(count - 1), and passes over those that are interrupted. Of other faults it
/// throws that of the first query, so that the message does not depend on the threads.
template <class Query>
void run_queries(Index count, int threads, const Query& query) {
  std::atomic<Index> first_failed{count};
  std::exception_ptr failure;
  std::mutex mutex;
  parallel_for(count, threads, [&](Index q) {
    try {
      if (q < first_failed) query(q);
    } catch (const Interrupted&) {
      return;
    } catch (...) {
      const std::lock_guard lock{mutex};
      if (q > first_failed) return;
      first_failed = q;
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rankwise::detail::elimination
