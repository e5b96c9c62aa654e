#pragma once

#include <string>
#include <utility>

#include "rankwise/core/names.hpp"

namespace rankwise::detail {

/// Gathers a file's faults, so that one run shows them all.
class Faults {
 public:
  static constexpr Index most_listed = 20;

  /// Once this is true, the search for more may as well end.
  bool is_full() const { return found_.count() > most_listed; }
  bool empty() const { return found_.empty(); }

  template <class... Parts>
  void add(const Parts&... parts) {
    if (!is_full()) found_.push_back(concat(parts...));
  }

  /// Runs `work`, and keeps the message of any InputError from it.
  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const InputError& error) {
      add(error.what());
    }
  }

  /// Throws one InputError with a line for each fault, if there are any.
  void refuse_any() {
    if (is_full()) found_.back() = concat("... and more; these are the first ", most_listed);
    if (!empty()) refuse(join(found_, "\n"));
  }

 private:
  Labels found_;
};

}  // namespace rankwise::detail
