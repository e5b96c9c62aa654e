#pragma once

#include <iosfwd>

#include "rankwise/additive/choice_model_result.hpp"
#include "rankwise/io/choices_file.hpp"
#include "rankwise/io/text_table.hpp"

// Each takes what predict() found for `tasks.choices`, and gives it row by row of their file. Each throws if
// the prediction is for other tasks.
namespace rankwise::io {

/// `probability`, `hit_rate` and `log_loss` if the picks are known, and `stopped`.
void write_json(std::ostream& out, const Prediction& prediction, const ChoicesFile& tasks);

/// The one table, prediction. Both arguments must outlive it.
Tables tables_of(const Prediction& prediction, const ChoicesFile& tasks);

/// How well the picks were foreseen, and the first rows.
void write_text(std::ostream& out, const Prediction& prediction, const ChoicesFile& tasks,
                TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/prediction_output.ipp"
#endif
