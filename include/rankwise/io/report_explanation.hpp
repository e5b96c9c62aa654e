#pragma once

#include <string>

#include "rankwise/additive/explain_result.hpp"

namespace rankwise::io {

/// One page on why one alternative is, or need not be, as good as another.
std::string html_report(const Explanation& why);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_explanation.ipp"
#endif
