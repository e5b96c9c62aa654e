#pragma once

#include <glpk.h>

#include <atomic>
#include <csetjmp>
#include <cstdint>
#include <utility>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/parallel.hpp"

namespace rankwise::detail::glpk {

/// GLPK keeps one environment per thread, and a problem may be touched only within the one that made it.
class Environment {
 public:
  /// Numbers the calling thread's current environment.
  static std::uint64_t id() {
    static std::atomic<std::uint64_t> issued{0};
    if (id_ == 0) id_ = ++issued;
    return id_;
  }

  /// Only in the library's own threads: in the host's, the environment may hold the host's problems.
  static void free_at_thread_exit() {
    struct Guard {
      ~Guard() { free(); }
    };
    if (on_library_thread) {
      thread_local const Guard guard;
    }
  }

  /// Runs GLPK calls in silence, and turns a fatal error, which would abort the process, into a SolverError.
  /// GLPK's manual allows only longjmp out of the hook, so `calls` may hold no object with a destructor.
  /// It nests, because a callback may solve a program of its own.
  template <class Calls>
  static void guarded(const Calls& calls) {
    if (broken_) fail();
    std::jmp_buf here;
    const Scope scope{here};
    if (setjmp(here) != 0) {
      // The manual demands freeing the environment. An outer call still stands in it, so that waits for the
      // last.
      id_ = 0;
      broken_ = true;
      if (scope.outer == nullptr) free();
      fail();
    }
    calls();
  }

  /// The last thing that a callback does: after a fatal error inside it, it must not return to GLPK.
  static void leave_if_broken() {
    if (broken_) jump(nullptr);
  }

 private:
  struct Scope {
    explicit Scope(std::jmp_buf& here) : outer{std::exchange(landing_, &here)} {
      glp_error_hook(jump, nullptr);
      // Only a hook silences everything: a fatal error overrides glp_term_out.
      glp_term_hook([](void*, const char*) { return 1; }, nullptr);
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      landing_ = outer;
      if (outer != nullptr) return;
      glp_error_hook(nullptr, nullptr);
      glp_term_hook(nullptr, nullptr);
    }

    std::jmp_buf* const outer;
  };

  static void free() {
    glp_free_env();
    id_ = 0;
    broken_ = false;
  }

  static void jump(void* /*unused*/) { std::longjmp(*landing_, 1); }
  [[noreturn]] static void fail() {
    throw SolverError{"GLPK stopped on an internal error or ran out of memory"};
  }

  static inline thread_local std::uint64_t id_ = 0;
  static inline thread_local std::jmp_buf* landing_ = nullptr;
  static inline thread_local bool broken_ = false;
};

}  // namespace rankwise::detail::glpk
