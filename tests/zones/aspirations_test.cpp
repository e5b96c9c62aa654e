#include "rankwise/zones/aspirations.hpp"

#include "oracles/zones.hpp"
#include "support/catch.hpp"

namespace rankwise::test::aspirations_test {

/// Yield rises with x0, and cost with x0 and x1.
Records plant() {
  List<RecordColumn> columns = oracle::random_records(1, 600, 3, [](const oracle::Point& x, RandomStream& r) {
                                 return 100 * x[0] + 3 * r.normal();
                               }).columns();
  columns.push_back(numeric("cost", {}));
  for (Index i = 0; i < 600; ++i)
    columns.back().values.push_back(10 * columns[0].values[i] + 5 * columns[1].values[i]);
  return Records{columns};
}

TEST_CASE("zones meet every aspiration level", "[zones]") {
  const Records records = plant();
  const AspiredZones found =
      meet_aspirations(records, {aspire_at_least("y", 50), aspire_at_most("cost", 9)}, {.effort = 0.2});
  REQUIRE((found.check.can_be_met && !found.zones.empty() && !found.nearest));
  for (const AspiredZone& zone : found.zones) {
    const List<Index> inside = records_in(records, zone.limits);
    CHECK(zone.means[0] ==
          near(oracle::sum_over(inside, records.column("y").values) / static_cast<double>(inside.size())));
    CHECK((zone.means[0] >= 50 && zone.means[1] <= 9 && zone.holds_up));
  }
  CHECK(table_of(found).criteria()[1].direction == Direction::minimize);
  CHECK(meet_aspirations(records, {aspire_at_most("cost", 99)}).zones.at(0).limits.empty());
}

TEST_CASE("the preliminary check names the least relaxation of each level", "[zones]") {
  const Records records = plant();
  const List<Aspiration> levels{aspire_at_least("y", 80), aspire_at_most("cost", 5)};
  for (const double support : {0.0, 0.05}) {
    const AspirationCheck check = check_aspirations(records, levels, support);
    REQUIRE((!check.can_be_met && check.relax_one.count() == 2));
    for (const AspirationRelaxation& change : check.relax_one) {
      List<Aspiration> relaxed = levels;
      relaxed[change.aspiration].level = change.level;
      CHECK(check_aspirations(records, relaxed, support).can_be_met);
      relaxed[change.aspiration].level = std::nextafter(change.level, levels[change.aspiration].level);
      CHECK_FALSE(check_aspirations(records, relaxed, support).can_be_met);
    }
  }
  List<Aspiration> hopeless{aspire_at_least("y", 200), aspire_at_most("cost", -5)};
  const AspirationCheck check = check_aspirations(records, hopeless);
  CHECK(check.relax_one.empty());
  CHECK(check.best[0] == std::ranges::max(records.column("y").values));
  for (const AspirationRelaxation& change : check.relax_together)
    hopeless[change.aspiration].level = change.level;
  CHECK(check_aspirations(records, hopeless).can_be_met);
}

TEST_CASE("where no zone meets the levels, the nearest says what to relax", "[zones]") {
  const Records records = plant();
  List<Aspiration> levels{aspire_at_least("y", 80), aspire_at_most("cost", 5)};
  const AspiredZones found = meet_aspirations(records, levels, {.effort = 0.2});
  CHECK(found.zones.empty());
  const AspiredZone nearest = found.nearest.value();
  REQUIRE_FALSE(nearest.shortfalls.empty());
  for (const AspirationRelaxation& change : nearest.shortfalls)
    levels[change.aspiration].level = change.level;
  for (Index k = 0; k < 2; ++k) CHECK(levels[k].shortfall(nearest.means[k]) <= 0);
  // With x1 low, the closest one can come is halfway, at x0 = 0.63 or so.
  CHECK(nearest.means[0] == near(62, 8));
}

TEST_CASE("a search for aspirations stays stopped", "[zones]") {
  int reports = 0;
  const AspiredZones found =
      meet_aspirations(plant(), {aspire_at_least("y", 50)},
                       {.control = {.progress = [&](const Progress&) { return ++reports > 1; }}});
  CHECK(found.stopped == Stopped::callback);
  CHECK(reports == 1);
}

}  // namespace rankwise::test::aspirations_test
