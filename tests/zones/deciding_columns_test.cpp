#include "rankwise/core/random.hpp"
#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/find_zones.hpp"
#include "rankwise/zones/tree.hpp"
#include "support/catch.hpp"

namespace rankwise::test::deciding_columns_test {

/// Two inputs, and one outcome in three forms.
Records runs(Index count) {
  RandomStream random{1};
  List<double> heat, noise, yield, loss;
  Labels passed;
  while (heat.count() < count) {
    heat.push_back(random.uniform());
    noise.push_back(random.uniform());
    yield.push_back(80 + 15 * heat.back() + 2 * random.normal());
    loss.push_back(100 - yield.back());
    passed.emplace_back(yield.back() >= 90 ? "yes" : "no");
  }
  return Records{{numeric("heat", heat), numeric("noise", noise), numeric("yield", yield),
                  numeric("loss", loss), categorical("passed", passed)}};
}

Labels names_of(const List<DecidingColumn>& columns) {
  Labels names;
  for (const DecidingColumn& column : columns) names.push_back(column.name);
  return names;
}

TEST_CASE("a column that decides the target is named, and the zones are found without it", "[zones]") {
  const Records records = runs(700);
  const ZoneOptions quick{.regions = 1, .trade_off = false, .folds = 0};
  const Zones found = find_zones(records, class_probability(records, "passed", "yes"), quick);
  REQUIRE(names_of(found.left_out) == Labels{"yield", "loss"});
  CHECK(found.inputs == Labels{"heat", "noise"});
  CHECK(found.zones.at(0).limits.at(0).input == "heat");
  CHECK(found.left_out[0].good_where.at(0).low == near(90, 0.1));

  CHECK(names_of(find_zones(records, class_probability(records, "yield", ">=85"), quick).left_out) ==
        Labels{"loss", "passed"});
  CHECK(names_of(find_zones(records, mean_of(records, "loss", Direction::minimize), quick).left_out) ==
        Labels{"yield", "passed"});
  CHECK(names_of(find_zones(records, taguchi_loss(records, "yield", 88), quick).left_out) ==
        Labels{"loss", "passed"});
  CHECK(names_of(meet_aspirations(records, {aspire_at_least("yield", 88)}, quick).left_out) ==
        Labels{"loss", "passed"});
  CHECK(names_of(grow_tree(records, "passed").left_out) == Labels{"yield", "loss"});
}

TEST_CASE("a deciding column stays if it is named, is the only input, or may agree by luck", "[zones]") {
  const Records records = runs(200);
  const Zones named = find_zones(records, class_probability(records, "passed", "yes"),
                                 {.inputs = {"heat", "yield"}, .folds = 0});
  CHECK(named.left_out.empty());
  CHECK(named.zones.at(0).limits.at(0).input == "yield");

  const Records alone{{records.column("yield"), records.column("passed")}};
  CHECK(grow_tree(alone, "passed").inputs == Labels{"yield"});

  const Records few{{numeric("x", {1, 2, 3, 4}), numeric("z", {2, 1, 2, 1}), numeric("y", {0, 0, 1, 1})}};
  CHECK(find_zones(few, class_probability(few, "y", "1")).left_out.empty());
}

TEST_CASE("an input that only rules good records out stays", "[zones]") {
  RandomStream random{1};
  List<double> power, heat, good;
  while (good.count() < 500) {
    power.push_back(static_cast<double>(random.below(2)));
    heat.push_back(random.uniform());
    good.push_back(power.back() == 1 && heat.back() > 0.3 ? 1 : 0);
  }
  const Records records{{numeric("power", power), numeric("heat", heat), numeric("good", good)}};
  const Zones found = find_zones(records, class_probability(records, "good", "1"), {.folds = 0});
  CHECK(found.left_out.empty());
  CHECK(found.zones.at(0).limits.count() == 2);
}

}  // namespace rankwise::test::deciding_columns_test
