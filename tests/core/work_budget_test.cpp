#include "rankwise/detail/work_budget.hpp"

#include <limits>
#include <vector>

#include "support/catch.hpp"

namespace rankwise::test::work_budget {

using detail::WorkBudget;

TEST_CASE("A work budget counts beyond 32 bits, and its parts spend from the whole", "[core]") {
  constexpr std::int64_t unit = std::int64_t{1} << 33;
  Watch watch{{}};
  WorkBudget whole{watch, "search", 8 * unit};
  WorkBudget half = whole.portion(0.5);
  WorkBudget step = half.part(no_work_limit);
  CHECK(step.left() == 4 * unit);
  step.spend(5 * unit);
  CHECK((step.left() == 0 && !half.keep_going() && whole.keep_going()));
  CHECK(whole.left() == 3 * unit);
  CHECK(!half.part(10).has_work());
  CHECK(half.reason() == Stopped::work_limit);
  CHECK(detail::work_count(std::numeric_limits<double>::infinity()) == no_work_limit);
  CHECK(WorkBudget{watch, "search"}.portion(1).left() == no_work_limit);
}

TEST_CASE("A work budget reports progress at its pace, and names what stopped the run", "[core]") {
  std::vector<double> reported;
  Watch watch{{.progress = [&](const Progress& now) {
    reported.push_back(now.fraction);
    return now.fraction < 0.5;
  }}};
  WorkBudget budget{watch, "search", {.expected = 40, .between_polls = 10}};
  while (budget.charge(1)) {
  }
  CHECK(reported == std::vector<double>{0.25, 0.5});
  CHECK(budget.reason() == Stopped::callback);

  Watch late{{.time_limit = 0}};
  CHECK(WorkBudget{late, "search"}.reason() == Stopped::time_limit);
}

}  // namespace rankwise::test::work_budget
