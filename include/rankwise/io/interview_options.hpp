#pragma once

#include <filesystem>

#include "rankwise/core/names.hpp"

namespace rankwise::io {

struct InterviewOptions {
  /// The interview ends once this many places are settled.
  Index top = 1;
  /// It resumes from this file, and saves to it after every step. Several interviews may share the file: each
  /// takes in the others' answers as it saves. Without a file, nothing is saved.
  std::filesystem::path answers = {};
};

struct InterviewResult {
  /// The first places, best first, that no further answer and no value of an uncertain cell can change.
  Labels leaders;
  /// Whether those are as many as were asked for, and hang on no other row.
  bool settled = false;
  Index answers = 0;  ///< Earlier ones included.
  /// Rows that set an end of an observed range, and without which the leaders would no longer be sure.
  Labels hangs_on = {};
};

}  // namespace rankwise::io
