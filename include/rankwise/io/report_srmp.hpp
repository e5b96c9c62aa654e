#pragma once

#include <string>

#include "rankwise/srmp/analysis.hpp"

namespace rankwise::io {

/// One page on an SRMP model: its rules, its ranking and, if they were asked for, the certainties and votes.
std::string html_report(const srmp::Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_srmp.ipp"
#endif
