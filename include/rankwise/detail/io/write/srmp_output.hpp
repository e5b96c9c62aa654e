#pragma once

#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/srmp/analysis.hpp"

namespace rankwise::detail {

inline std::string srmp_verdict(const srmp::Analysis& analysis) {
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

}  // namespace rankwise::detail
