#pragma once

#include <string>

#include "rankwise/io/wording.hpp"
#include "rankwise/srmp/results.hpp"

namespace rankwise::detail {

/// What the model restores, and whether that is the most.
inline std::string srmp_summary(const srmp::Analysis& analysis) {
  const srmp::Fit& fit = analysis.fit;
  const std::string model = "An SRMP model with " + io::counted(fit.model.profiles().count(), "profile");
  const Index said = analysis.statements.count();
  if (said == 0) return model + ".";
  if (fit.broken.empty()) {
    return concat(model, " restores ", said == 1 ? "the statement" : concat("all ", said, " statements"), ".",
                  fit.fewest_proved ? " No model with fewer profiles does." : "");
  }
  return concat(model, " restores ", fit.restored, " of ", io::counted(said, "statement"), ". ",
                fit.optimal()
                    ? "No such model restores more."
                    : concat("It is not proved the best: another may restore up to ", fit.upper_bound, "."));
}

/// How uncertain cells were taken, or nothing if there are none.
inline Labels srmp_uncertainty_notes(const srmp::Analysis& analysis) {
  if (!analysis.table.has_distributions()) return {};
  Labels notes{"The ranks hold on average: each uncertain cell is taken at its mean."};
  if (analysis.robust)
    notes.push_back("What is called sure holds for every value that those cells can take.");
  return notes;
}

}  // namespace rankwise::detail
