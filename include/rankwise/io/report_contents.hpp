#pragma once

#include <optional>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/next_question.hpp"

namespace rankwise::io {

/// An analysis, and what its report shows beside it.
struct AnalysisReport {
  Analysis analysis;
  std::string model = {};  ///< In words, with its size and options.
  double min_margin = 0;
  double indifference = 0;
  List<Interval> weight_ranges = {};
  /// None under Choquet. Past 9 segments or 24 criteria a band may be too wide, but it is never too narrow.
  List<MarginalBand> bands = {};
  std::optional<InformativeQuestion> question = {};
  /// What stopped the work on the last three.
  Stopped stopped = Stopped::no;
};

/// analyze(), and then the rest that a report shows, within the same Control. With the robust relations come
/// the ranges of weights, the bands, the next question and, for up to 200 alternatives and parameters,
/// `ranges`.
AnalysisReport analyze_for_report(const AdditiveProblem& problem, AnalysisOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_contents.ipp"
#endif
