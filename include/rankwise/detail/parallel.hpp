#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "rankwise/detail/list.hpp"

namespace rankwise::detail {

/// True in threads that the library started, where it may release per-thread solver state on exit.
inline thread_local bool on_library_thread = false;

/// Runs body(task) for each task below `tasks`, handed out in ascending order, on up to `threads` threads
/// (the caller's is one of them). Each thread gets its own body from make_body(), and destroys it, so a body
/// may own what cannot cross threads, such as an lp::Solver. The first exception is rethrown to the caller.
template <class MakeBody>
void parallel_for_each_worker(Index tasks, int threads, const MakeBody& make_body) {
  std::atomic<Index> next{0};
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto work = [&] {
    try {
      Index task = next++;
      if (task >= tasks) return;
      for (auto body = make_body(); task < tasks; task = next++) body(task);
    } catch (...) {
      next = tasks;
      const std::lock_guard lock{failure_mutex};
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::thread> started;
  const Index extra = std::min<Index>(threads, tasks) - 1;
  started.reserve(static_cast<std::size_t>(std::max<Index>(extra, 0)));
  for (Index i = 0; i < extra; ++i) {
    try {
      started.emplace_back([&] {
        on_library_thread = true;
        work();
      });
    } catch (const std::system_error&) {
      break;  // The threads that did start share the work.
    }
  }
  work();
  for (std::thread& thread : started) thread.join();
  if (failure) std::rethrow_exception(failure);
}

/// The same, for a body that all threads share.
template <class Body>
void parallel_for(Index tasks, int threads, const Body& body) {
  parallel_for_each_worker(tasks, threads, [&] { return [&](Index task) { body(task); }; });
}

/// Starting a thread costs about 50 µs, so short jobs stay on fewer.
inline int threads_worth_starting(int threads, double estimated_nanoseconds) {
  return static_cast<int>(std::clamp(estimated_nanoseconds / 200'000, 1.0, static_cast<double>(threads)));
}

}  // namespace rankwise::detail
