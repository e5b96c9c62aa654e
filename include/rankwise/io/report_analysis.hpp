#pragma once

#include <string>

#include "rankwise/io/html_page.hpp"
#include "rankwise/io/report_contents.hpp"

namespace rankwise::io {

std::string html_report(const AnalysisReport& report);

/// From a problem to one page for a committee: the recommendation, how sure it is, and the working.
std::string html_report(const AdditiveProblem& problem, const AnalysisOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_analysis.ipp"
#endif
