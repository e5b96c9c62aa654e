#pragma once

#include <string>

#include "rankwise/additive/uta_result.hpp"
#include "rankwise/core/statements.hpp"

namespace rankwise::io {

/// One page on a function that was fitted to this table and these statements.
std::string html_report(const Fit& fit, const Table& table, const Statements& statements);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_fit.ipp"
#endif
