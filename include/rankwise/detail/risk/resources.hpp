#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/parallel.hpp"

namespace rankwise::detail::elimination {

/// Half an elimination says nothing, so a stop abandons it. Callers that know something else catch this.
struct Interrupted : Error {
  Interrupted() : Error{"the run was stopped before the network was solved"} {}
};

/// The time and memory that the eliminations of one run share, on any number of threads.
class Resources {
 public:
  Resources(const Control& control, Index memory_limit) : watch{control}, free_bytes_{memory_limit} {}

  Watch watch;

 private:
  friend class Lease;

  Index free_bytes_;
  std::mutex mutex_;
  std::condition_variable freed_;
};

/// One elimination's share of the Resources. A thread may hold only one at a time.
class Lease {
 public:
  /// Waits for `bytes`, which must be within the memory limit. `work` is the entries that it expects.
  Lease(Resources& resources, double bytes, double work)
      : resources_{resources}, bytes_{static_cast<Index>(bytes)}, work_{work} {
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
  void spend(Index entries) {
    if ((spent_ += entries) >= next_poll_) poll();
  }

 private:
  static constexpr Index entries_between_polls = 1 << 20;  // A few milliseconds.

  void poll() {
    next_poll_ = spent_ + entries_between_polls;
    // A pass in both directions goes through each table about four times.
    if (!resources_.watch.keep_going("eliminating", static_cast<double>(spent_) / (4 * work_)))
      throw Interrupted{};
  }

  Resources& resources_;
  Index bytes_;
  double work_;
  Index spent_ = 0;
  Index next_poll_ = entries_between_polls;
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
