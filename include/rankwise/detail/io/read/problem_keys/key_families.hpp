#pragma once

#include <memory>

#include "rankwise/detail/io/read/problem_keys/arrangement_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/choice_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/class_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/error_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/judge_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/model_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/people_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/scale_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/screening_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/statement_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/table_keys.hpp"
#include "rankwise/detail/io/read/problem_keys/tree_keys.hpp"

namespace rankwise::detail {

using KeyFamilies = List<std::shared_ptr<const KeyFamily>>;

/// In the order in which they are read and written. Those that change the table come before the statements.
inline KeyFamilies key_families() {
  return {std::make_shared<TableKeys>(), std::make_shared<ArrangementKeys>(), std::make_shared<ScaleKeys>(),
          std::make_shared<JudgeKeys>(), std::make_shared<ScreeningKeys>(),   std::make_shared<TreeKeys>(),
          std::make_shared<ModelKeys>(), std::make_shared<StatementKeys>(),   std::make_shared<ErrorKeys>(),
          std::make_shared<ClassKeys>(), std::make_shared<PeopleKeys>(),      std::make_shared<ChoiceKeys>()};
}

}  // namespace rankwise::detail
