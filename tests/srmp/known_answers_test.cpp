#include <cstdlib>

#include "rankwise/srmp/analysis.hpp"
#include "srmp/case_file.hpp"
#include "support/catch.hpp"

namespace rankwise::test::srmp_known_answers_test {

srmp::Problem read(const std::string& name, int profiles = 0) {
  const char* folder = std::getenv("RANKWISE_CASES");
  if (folder == nullptr) throw Error{"set RANKWISE_CASES to the folder of reference cases"};
  return read_srmp_case(std::filesystem::path{folder} / "srmp" / (name + ".csv"), profiles);
}

TEST_CASE("SRMP instances give their known answers", "[cases]") {
  const List<std::pair<std::string, Index>> known{{"1_feasible_3_2_100", 100}, {"2_feasible_7_3_300", 300},
                                                  {"3_tied_5_3_200", 200},     {"4_oneflip_7_3_300", 299},
                                                  {"5_noisy_3_2_100", 91},     {"6_noisy_5_2_100", 92},
                                                  {"7_forced_tie_3_1_3", 3},   {"8_nonadditive_5_1_4", 3}};
  for (const auto& [name, most] : known) {
    CAPTURE(name);
    const srmp::Problem problem = read(name);
    const srmp::Fit fit = srmp::learn(problem);
    CHECK(fit.restored == most);
    CHECK(fit.upper_bound == most);
    CHECK(fit.consistent == (most == problem.statements().count()));
  }
  const srmp::Fit fewest = srmp::learn(read("1_feasible_3_2_100", 3), {.fewest_profiles = true});
  CHECK((fewest.fewest_proved && fewest.model.profiles().count() == 2));
  CHECK(srmp::learn(read("7_forced_tie_3_1_3")).model.weights() == List<std::int64_t>{2, 1, 1});
  CHECK(srmp::learn_by_mip(read("7_forced_tie_3_1_3")).model.value().weights() ==
        List<std::int64_t>{2, 1, 1});
  CHECK(srmp::learn(read("8_nonadditive_5_1_4", 3)).upper_bound == 3);
  CHECK(!srmp::learn_by_mip(read("8_nonadditive_5_1_4")).model);
}

}  // namespace rankwise::test::srmp_known_answers_test
