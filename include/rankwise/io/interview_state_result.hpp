#pragma once

#include "rankwise/elicit/interviewer.hpp"

namespace rankwise::io {

/// An interview's steps, and what follows from them.
struct [[nodiscard]] InterviewState {
  Table table;
  List<elicit::Step> steps;
  elicit::Standing standing;
};

}  // namespace rankwise::io
