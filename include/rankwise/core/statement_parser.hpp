#pragma once

#include <string_view>

#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"

namespace rankwise {

/// Reads a statement as a person types it. Its claims spell names as the table does.
///
///     parse_statement("Coda >= 'Duna 1.6' ~ Alba", cars);
///     parse_statement("10% <= w(reach) <= 2 w(boot)", cars);
///
/// Throws an InputError with the cause. The caller knows where the text stood, and adds that.
Statement parse_statement(std::string_view text, const Table& table);

/// Reads several that stand in no file. An InputError quotes the one at fault.
Statements parse_statements(const Labels& texts, const Table& table);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/statement_parser.ipp"
#endif
