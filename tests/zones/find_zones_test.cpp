#include "rankwise/zones/find_zones.hpp"

#include "oracles/zones.hpp"
#include "support/catch.hpp"

namespace rankwise::test::find_zones_test {

using oracle::Point;

Zones good_zones(const Records& records, const ZoneOptions& options = {}) {
  return find_zones(records, class_probability(records, "y", "1"), options);
}

TEST_CASE("a planted box is recovered under noise, with no other input limited", "[zones]") {
  for (const Index count : {1500, 3000, 20'000}) {
    const Records records = oracle::planted_records(static_cast<std::uint64_t>(count), count, 8);
    const Zones found = good_zones(records, {.trade_off = false});
    REQUIRE(found.zones.count() == 1);
    const Zone& zone = found.zones[0];
    CAPTURE(count, rule_of(zone.limits));
    REQUIRE(zone.limits.count() == 3);
    CHECK(zone.limits[0].low == near(0.2, 0.015));
    CHECK(zone.limits[0].high == near(0.7, 0.015));
    CHECK((zone.limits[1].low == near(0.5, 0.015) && zone.limits[1].high == infinity));
    CHECK((zone.limits[2].high == near(0.5, 0.015) && zone.limits[2].low == -infinity));
    CHECK(zone.holds_up);
    CHECK(zone.held_out.value().mean == near(0.9, 0.06));
  }
}

TEST_CASE("each zone's figures are those of its printed limits, at any thread count", "[zones]") {
  for (const Index count : {300, 5000}) {
    const Records records = oracle::planted_records(3, count, 4);
    const List<double>& y = records.column("y").values;
    const Zones found = good_zones(records);
    const Zones threaded = good_zones(records, {.control = {.threads = 3}});
    REQUIRE(found.zones.count() > 2);
    REQUIRE(threaded.zones.count() == found.zones.count());
    for (Index z = 0; z < found.zones.count(); ++z) {
      const ZoneFigures& figures = found.zones[z].in_sample;
      const List<Index> inside = records_in(records, found.zones[z].limits);
      CHECK(figures.records == inside.count());
      CHECK(figures.records >= found.min_records);
      CHECK(figures.mean == near(oracle::sum_over(inside, y) / static_cast<double>(inside.size())));
      CHECK(figures.coverage.value() ==
            near(oracle::sum_over(inside, y) / oracle::sum_over(detail::indices(count), y)));
      CHECK(threaded.zones[z].limits == found.zones[z].limits);
      CHECK(threaded.zones[z].held_out.value().records == found.zones[z].held_out.value().records);
    }
    const Table table = table_of(found);
    CHECK(table.criterion_names().labels() == Labels{"coverage", "density", "limited inputs"});
    CHECK(table.values()(1, 1) == found.zones[1].in_sample.mean);
  }
}

TEST_CASE("two planted boxes come back as two regions", "[zones]") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Records records = oracle::random_records(seed, 3000, 6, [](const Point& x, RandomStream& random) {
      return random.uniform() < ((x[0] < 0.3 && x[1] < 0.3) || (x[0] > 0.7 && x[1] > 0.7) ? 0.85 : 0.04);
    });
    Zones found = good_zones(records, {.trade_off = false});
    REQUIRE(found.zones.count() == 2);
    std::ranges::sort(found.zones, {}, [](const Zone& zone) { return zone.limits[0].low; });
    for (Index j = 0; j < 2; ++j) {
      CHECK((found.zones[j].limits.count() == 2 && found.zones[j].holds_up));
      CHECK(found.zones[0].limits[j].high == near(0.3, 0.02));
      CHECK(found.zones[1].limits[j].low == near(0.7, 0.02));
    }
  }
}

TEST_CASE("pure noise yields no zone that holds up", "[zones]") {
  double in_sample = 0, held_out = 0, runs = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const Records coins =
        oracle::random_records(seed, 500, 5, [](const Point&, RandomStream& r) { return r.uniform() < 0.3; });
    const Zones found = good_zones(coins, {.effort = 0.1});
    CHECK(std::ranges::none_of(found.zones, &Zone::holds_up));
    in_sample += found.zones.back().in_sample.mean;
    held_out += found.zones.back().held_out.value().mean;
    runs += 1;
    const Records skewed =
        oracle::random_records(seed, 500, 5, [](const Point&, RandomStream& r) { return r.exponential(); });
    CHECK(std::ranges::none_of(
        find_zones(skewed, mean_of(skewed, "y", Direction::maximize), {.effort = 0.1}).zones,
        &Zone::holds_up));
  }
  CHECK(in_sample / runs > 0.6);
  CHECK(held_out / runs == near(0.3, 0.08));
}

TEST_CASE("the trade-off reaches what trying every box does", "[zones]") {
  double reached = 0, possible = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Records records = oracle::random_records(seed, 60, 2, [](const Point& x, RandomStream& r) {
      return std::hypot(x[0] - 0.6, x[1] - 0.4) + 0.1 * r.normal() < 0.33;
    });
    const Zones found = good_zones(records, {.input_cost = 0, .folds = 0});
    for (const double density : {0.7, 0.9, 1.0}) {
      double most = 0;
      for (const Zone& zone : found.zones) {
        if (zone.in_sample.mean >= density - 1e-9)
          most = std::max(most, zone.in_sample.mean * static_cast<double>(zone.in_sample.records));
      }
      const double best = oracle::most_good_in_a_box(records, density, found.min_records);
      CHECK(most <= best + 1e-9);
      reached += most;
      possible += best;
    }
  }
  CHECK(reached >= 0.99 * possible);
}

TEST_CASE("a categorical input is limited to a set of levels", "[zones]") {
  RandomStream random{5};
  Labels colours;
  List<double> x, y;
  for (Index i = 0; i < 800; ++i) {
    colours.push_back(Labels{"red", "green", "blue", "grey"}[i % 4]);
    x.push_back(static_cast<double>(random.below(10)));
    y.push_back(random.uniform() < (i % 2 == 0 && x.back() >= 6 ? 0.9 : 0.05) ? 1 : 0);
  }
  const Records records{
      {categorical("colour", colours), numeric("x", x), numeric("same", List<double>(800)), numeric("y", y)}};
  CHECK(rule_of(good_zones(records).zones.at(0).limits) == "colour in {red, blue} and x >= 6");
}

TEST_CASE("a wide zone avoids a narrow peak, and a shrinking one tends to the best point", "[zones]") {
  const Records records = oracle::random_records(2, 4000, 2, [](const Point& x, RandomStream&) {
    return std::min(60 * std::hypot(x[0] - 0.2, x[1] - 0.2), 1.5 + std::hypot(x[0] - 0.7, x[1] - 0.7));
  });
  const ZoneScore score = mean_of(records, "y", Direction::minimize);
  const auto best_zone = [&](const ZoneOptions& options) {
    const Zones found = find_zones(records, score, options);
    return found.zones[found.best().value()];
  };
  double last = infinity;
  for (const double size : {0.4, 0.2, 0.05, 0.02}) {
    const Zone zone =
        best_zone({.min_support = 0, .min_size = size, .regions = 1, .input_cost = 0, .folds = 0});
    CHECK(zone.in_sample.mean < last);
    last = zone.in_sample.mean;
    for (const ZoneLimit& limit : zone.limits) {
      CHECK(std::min(limit.high, 1.0) - std::max(limit.low, 0.0) >= 0.99 * size);
      CHECK((limit.low < 0.22) == (size < 0.1));
    }
  }
  CHECK(best_zone({.min_support = 0, .folds = 0}).in_sample.mean == near(std::ranges::min(score.values)));
  const ZoneLimit wide = best_zone({.min_widths = {{"x0", 0.5}}, .folds = 0}).limits.at(0);
  CHECK((wide.input != "x0" || std::min(wide.high, 1.0) - std::max(wide.low, 0.0) >= 0.5));
}

TEST_CASE("Taguchi loss is variance plus bias, and total cost adds the operating cost", "[zones]") {
  const Records records = oracle::random_records(4, 4000, 2, [](const Point& x, RandomStream& r) {
    return (x[0] < 0.5 ? 10 : 12) + (x[1] > 0.6 ? 0.2 : 2) * r.normal();
  });
  const ZoneScore loss = taguchi_loss(records, "y", 10, 3);
  const Zones found = find_zones(records, loss, {.min_support = 0.18});
  const Zone& best = found.zones[found.best().value()];
  CHECK((best.limits.at(0).high <= 0.51 && best.limits.at(1).low >= 0.59));
  double mean = 0, variance = 0;
  const List<Index> inside = records_in(records, best.limits);
  const List<double>& z = records.column("y").values;
  for (const Index i : inside) mean += z[i] / static_cast<double>(inside.size());
  for (const Index i : inside) variance += (z[i] - mean) * (z[i] - mean) / static_cast<double>(inside.size());
  CHECK(best.in_sample.mean == near(3 * (variance + (mean - 10) * (mean - 10))));

  const ZoneScore total = total_cost(records, "x1", loss);
  CHECK(total.values[7] == near(loss.values[7] + records.column("x1").values[7]));
  CHECK(find_zones(records, total, {.trade_off = false}).inputs == Labels{"x0"});
}

TEST_CASE("bad records and targets are refused by column", "[zones]") {
  const Records records{
      {numeric("x", {1, 2, 3}), numeric("flat", {4, 4, 4}), categorical("grade", {"good", "bad", "bad"})}};
  CHECK_THROWS_WITH(class_probability(records, "grad", "good"),
                    mentions("unknown column 'grad'") && mentions("'grade'"));
  CHECK_THROWS_WITH(class_probability(records, "flat", "4"), mentions("'flat' is constant"));
  CHECK_THROWS_WITH(class_probability(records, "grade", "goood"), mentions("'grade': no record is 'goood'"));
  CHECK_THROWS_WITH(class_probability(records, "x", ">3"), mentions("'x': no record is good"));
  CHECK_THROWS_WITH(class_probability(records, "x", "<=3"), mentions("'x': every record is good"));
  CHECK_THROWS_WITH(class_probability(records, "x", "high"), mentions("holds numbers"));
  CHECK(class_probability(records, "X", ">= 2").values == List<double>{0, 1, 1});
  CHECK_THROWS_WITH(mean_of(records, "grade", Direction::maximize), mentions("'grade' must hold numbers"));
  CHECK_THROWS_WITH(Records({numeric("x", {1, std::nan("")})}), mentions("column 'x', record 2"));
  CHECK_THROWS_WITH(Records({numeric("x", {1}), numeric("y", {1, 2})}), mentions("'y' has 2 values"));
  const ZoneScore good = class_probability(records, "grade", "GOOD");
  CHECK_THROWS_WITH(find_zones(records, good, {.inputs = {"grade"}}), mentions("'grade' is an outcome"));
  CHECK_THROWS_WITH(find_zones(records, good, {.min_support = 5}), mentions("minimum support"));
  CHECK(find_zones(records, good, {.inputs = {"flat"}}).zones.empty());
  CHECK(find_zones(records, good, {.control = {.time_limit = 0}}).stopped == Stopped::time_limit);
}

}  // namespace rankwise::test::find_zones_test
