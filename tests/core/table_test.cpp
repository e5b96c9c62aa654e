#include "rankwise/core/table.hpp"

#include "rankwise/core/control.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/minimal_subset.hpp"
#include "rankwise/detail/parallel.hpp"
#include "support/catch.hpp"

namespace rankwise::test::table_test {

Table one_column(const Criterion& criterion, double value) { return {{criterion}, {{"A", {value}}}}; }

TEST_CASE("a table refuses bad input and names the place", "[core]") {
  const auto price = minimize("price", {.range = Interval{0, 10}});
  CHECK_THROWS_WITH(one_column(price, infinity),
                    mentions("'A'") && mentions("'price'") && mentions("finite"));
  CHECK_THROWS_WITH(one_column(price, 11), mentions("'A'") && mentions("outside the declared range 0 to 10"));
  CHECK_THROWS_WITH(one_column(ordinal("look", {"bad", "good"}), 0.5), mentions("level"));
  CHECK_THROWS_WITH(one_column(maximize("x", {.breakpoints = {0, 2, 1}}), 1), mentions("ascending"));
  CHECK_THROWS_WITH(one_column(maximize("x", {.range = Interval{1, 1}}), 1), mentions("ascending"));
  CHECK_THROWS_WITH(one_column(maximize("x", {.segments = 0}), 1), mentions("segments"));
  CHECK_THROWS_WITH(Table({price}, {{"A", {1}}, {"A", {2}}}), mentions("duplicate alternative 'A'"));
  CHECK_THROWS_WITH(Table({price, price}, {{"A", {1, 1}}}), mentions("duplicate criterion 'price'"));
  CHECK_THROWS_WITH(Table({price}, {{"A", {1, 2}}}), mentions("2 values for 1"));
  CHECK_THROWS_WITH(Table({price}, {}), mentions("no alternatives"));
}

TEST_CASE("names ignore letter case only where that is unambiguous", "[core]") {
  const Names names{"alternative", {"Alba", "ab", "AB"}};
  CHECK(names.index_of("ALBA") == 0);
  CHECK(names.index_of("AB") == 2);
  CHECK_FALSE(names.find("Ab"));
  CHECK_THROWS_WITH(names.index_of("Albq"), mentions("unknown alternative 'Albq'; did you mean 'Alba'?"));
}

TEST_CASE("tied values share the better rank", "[core]") {
  CHECK(ranks_of(Eigen::Vector4d{1, 3, 3, 0}) == List<int>{3, 1, 1, 4});
}

TEST_CASE("a minimal subset has just the members that are needed", "[core]") {
  for (const List<Index>& needed : {List<Index>{}, {0}, {99}, {3, 4, 5, 60}, detail::indices(100)}) {
    const auto has_all = [&](List<Index> trial) {
      std::ranges::sort(trial);
      return std::ranges::includes(trial, needed);
    };
    CHECK(detail::minimal_subset(detail::indices(100), has_all) == needed);
  }
}

TEST_CASE("the parallel loop runs each task once, and rethrows", "[core]") {
  List<int> runs(1000, 0);
  detail::parallel_for(runs.count(), 3, [&](Index task) { ++runs[task]; });
  CHECK(runs == List<int>(1000, 1));
  CHECK_THROWS_WITH(detail::parallel_for(100, 3,
                                         [](Index task) {
                                           if (task == 70) detail::refuse("seventy");
                                         }),
                    "seventy");
  CHECK_THROWS_WITH(Watch({.threads = 0}), mentions("threads"));
}

}  // namespace rankwise::test::table_test
