#pragma once

#include <rankwise/io/additive_problem.hpp>

#include "command.hpp"

namespace rankwise::cli {

/// The options of every command that samples value functions.
struct SamplingArguments {
  SmaaOptions options;
  std::optional<std::string> prior;
  std::optional<double> indifference;

  void add_to(Parser& command) {
    auto* precision = command
                          .add_option("--precision", options.precision,
                                      "Sample until no probability's 95% half-width is above this")
                          ->capture_default_str();
    command.add_option("--samples", options.samples, "Draw this many samples instead")->excludes(precision);
    command.add_option("--prior", prior, "In place of the problem file's")->one_of({"uniform", "weights"});
    command.add_option("--indifference", indifference,
                       "Values this close tie in a sample; in place of the problem file's");
  }

  SmaaOptions resolved(const io::ProblemFile& file, const Common& common) const {
    SmaaOptions all = io::smaa_options(file, options);
    if (prior) all.prior = prior == "weights" ? Prior::weights : Prior::uniform;
    all.indifference = indifference.value_or(all.indifference);
    all.seed = common.seed;
    return all;
  }
};

}  // namespace rankwise::cli
