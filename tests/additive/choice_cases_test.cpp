#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>

#include "rankwise/additive/choice_model.hpp"
#include "rankwise/io/number_columns.hpp"
#include "support/catch.hpp"

namespace rankwise::test::choice_cases_test {

TEST_CASE("real travellers' last two picks are foreseen as well as by a hierarchical logit", "[cases]") {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  const io::CsvGrid grid = io::read_grid(std::filesystem::path{folder} / "choices" / "train.csv");
  const Matrix cells = io::read_numbers(grid, {3, 5, 7, 9, 4, 6, 8, 10}).values;
  std::map<std::string, List<ChoiceTask>> by_person;
  for (Index row = 0; row < grid.rows(); ++row) {
    ChoiceTask task{List<Alternative>(2), grid.cell(row, 2) == "A" ? 0 : 1, std::string{grid.cell(row, 1)}};
    for (Index k = 0; k < 8; ++k) task.options[k / 4].values.push_back(cells(row, k));
    by_person[task.person].push_back(task);
  }
  Choices known;
  Choices held_out;
  for (const auto& [person, tasks] : by_person) {
    for (Index k = 0; k < tasks.count(); ++k)
      (tasks.count() >= 5 && k >= tasks.count() - 2 ? held_out : known).tasks.push_back(tasks[k]);
  }
  REQUIRE(held_out.tasks.count() == 470);
  const Table trips{{minimize("price"), minimize("time"), minimize("change"), minimize("comfort")},
                    {{"slow", {2400, 150, 1, 2}}, {"fast", {4000, 115, 0, 0}}}};
  const ChoiceModel model =
      learn_choices(CompatibleSet{{trips, Linear{}}}, known, {.control = {.threads = 2}});
  CHECK(predict(model, held_out).log_loss.value() <= 0.589);
}

}  // namespace rankwise::test::choice_cases_test
