#include "rankwise/zones/tree.hpp"

#include "oracles/zones.hpp"
#include "support/catch.hpp"

namespace rankwise::test::tree_test {

using oracle::Point;

TEST_CASE("the tree equals one that sorts in every node", "[zones]") {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Records records = oracle::random_records(
        seed, 1000, 4, [](const Point& x, RandomStream& r) { return r.uniform() < 0.1 + 0.8 * x[0] * x[1]; });
    List<Index> sizes;
    for (const ZoneLeaf& leaf :
         grow_tree(records, "y", {.max_depth = 3, .prune = false, .held_out = 0}).leaves) {
      sizes.push_back(leaf.in_sample.records());
    }
    CHECK(sizes == oracle::plain_tree(records, detail::indices(1000), 50, 3));
  }
}

TEST_CASE("leaves are zones that part the records, with each class's probability", "[zones]") {
  RandomStream random{1};
  Labels ovens, grades;
  List<double> heat;
  for (Index i = 0; i < 6000; ++i) {
    ovens.push_back(Labels{"a", "b", "c", "d"}[i % 4]);
    heat.push_back(static_cast<double>(random.below(100)));
    const Index grade = random.uniform() < 0.15 ? random.below(3) : heat.back() >= 70 ? 2 : i % 2;
    grades.push_back(Labels{"raw", "good", "burnt"}[grade]);
  }
  const Records records{{categorical("oven", ovens), numeric("heat", heat), categorical("grade", grades)}};
  const ZoneTree tree = grow_tree(records, "grade");
  std::map<std::string, std::string> rules;
  for (const ZoneLeaf& leaf : tree.leaves) {
    const Index likeliest = leaf.in_sample.likeliest();
    rules[rule_of(leaf.limits)] = tree.classes[likeliest];
    CHECK(records_in(records, leaf.limits).count() == leaf.in_sample.records() + leaf.held_out.records());
    CHECK(leaf.held_out.probability(likeliest) == near(0.9, 0.04));
  }
  CHECK(tree.held_out_accuracy.value() == near(0.9, 0.03));
  CHECK(tree.held_out.records() == near(1500, 3));
  CHECK(rules.at("oven in {b, d} and heat <= 69") == "good");
  CHECK(rules.at("oven in {a, c} and heat <= 69") == "raw");
  CHECK(table_of(tree, "good").values().col(0).sum() == near(1));
  CHECK(grow_tree(records, class_probability(records, "grade", "burnt")).leaves.count() == 2);
}

TEST_CASE("noise grows no tree, and a measurement is no class", "[zones]") {
  const Records coins =
      oracle::random_records(3, 2000, 6, [](const Point&, RandomStream& r) { return r.below(2) == 0; });
  CHECK(grow_tree(coins, "y").leaves.count() == 1);
  const ZoneTree overgrown = grow_tree(coins, "y", {.min_support = 0.005, .prune = false});
  CHECK(overgrown.accuracy > 0.65);
  CHECK(overgrown.held_out_accuracy.value() == near(0.5, 0.07));
  CHECK_THROWS_WITH(grow_tree(coins, "x0"), mentions("'x0' has over 100 distinct values"));
}

}  // namespace rankwise::test::tree_test
