// Sorting into classes: possible classes, held-out loss on real tables, and many labelled rows.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <rankwise/additive/sorting.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/models/linear.hpp>
#include <rankwise/models/piecewise_linear.hpp>
#include <tuple>

#include "harness.hpp"
#include "oracles/labelled_tables.hpp"

namespace rankwise::bench::classes {

/// Rows on ten criteria, labelled by a concave sum with noise.
SortingProblem many_labels(Index rows, std::uint64_t seed) {
  constexpr Index columns = 10;
  RandomStream random{seed};
  List<Criterion> criteria;
  for (Index j = 0; j < columns; ++j) criteria.push_back(maximize(io::concat("c", j)));
  const Labels names = io::numerals(rows);
  const Labels classes{"low", "middle", "high"};
  Matrix values(rows, columns);
  Statements labels;
  for (Index a = 0; a < rows; ++a) {
    for (Index j = 0; j < columns; ++j) values(a, j) = random.uniform();
    const double value = values.row(a).cwiseSqrt().mean() + 0.02 * random.normal();
    labels.add(labelled_as(names[a], classes[value < 0.63 ? 0 : value < 0.7 ? 1 : 2]));
  }
  return {Table{criteria, names, values}, General{}, classes, labels};
}

void time_sorting(const Settings& settings) {
  for (const Index rows : {1'000, 3'000, 10'000}) {
    const Timing timing =
        measure([&](int) { std::ignore = sort_into_classes(many_labels(rows, settings.seed)); }, false);
    report(io::concat("sort ", rows, " labelled rows x 10, general"), timing);
  }
  const char* folder = std::getenv("RANKWISE_CASES");
  if (folder == nullptr) return;
  const oracle::TextTable esl{std::filesystem::path{folder} / "sorting" / "esl_199.csv"};
  const SortingProblem problem = oracle::esl_problem(esl);
  time_alone("possible classes of esl_199", [&] { std::ignore = possible_classes(problem); });
}

std::uint64_t first_of_split_mix(std::uint64_t seed) {
  std::uint64_t x = seed + 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EB;
  return x ^ (x >> 31U);
}

/// Sums over the held-out rows of some splits.
struct HeldOut {
  static constexpr Index bins = 10;

  double loss = 0;
  double auc = 0;
  Index splits = 0;
  Vector excess = Vector::Zero(bins);  // Of the assigned class's probability over its frequency.
  double rows = 0;

  /// The AUC is the share of pairs from different classes that the expected class puts in order.
  void add(const ClassOdds& odds, const List<Index>& labels, const List<Index>& tested) {
    const Index classes = odds.probabilities.cols();
    const Vector expected =
        odds.probabilities * Vector::LinSpaced(classes, 0, static_cast<double>(classes - 1));
    double in_order = 0;
    double pairs = 0;
    for (const Index a : tested) {
      const double is_right = odds.assigned[a] == labels[a] ? 1 : 0;
      const double claimed = odds.probabilities(a, odds.assigned[a]);
      loss += (1 - is_right) / static_cast<double>(tested.count());
      excess[std::min(bins - 1, static_cast<Index>(claimed * bins))] += claimed - is_right;
      ++rows;
      for (const Index b : tested) {
        if (labels[a] <= labels[b]) continue;
        in_order += expected[a] > expected[b] ? 1 : expected[a] == expected[b] ? 0.5 : 0;
        ++pairs;
      }
    }
    auc += in_order / pairs;
    ++splits;
  }

  Vector means() const {
    return Eigen::Vector3d{loss / static_cast<double>(splits), auc / static_cast<double>(splits),
                           excess.cwiseAbs().sum() / rows};
  }
};

Vector held_out(const std::filesystem::path& folder, const std::string& name, Index percent, Index splits) {
  const oracle::TextTable directions{folder / "directions.csv"};
  const oracle::TextTable text{folder / (name + ".csv")};
  List<Criterion> criteria;
  for (Index r = 0; r < directions.rows(); ++r) {
    if (directions(r, "set") == name)
      criteria.push_back({directions(r, "criterion"),
                          directions(r, "direction") == "max" ? Direction::maximize : Direction::minimize});
  }
  const Table table = text.table(criteria);
  List<Index> labels;
  for (Index a = 0; a < table.rows(); ++a) labels.push_back(std::stoi(text(a, "class")));
  const Labels classes = io::numerals(1 + std::ranges::max(labels));
  HeldOut sums;
  for (Index split = 0; split < splits; ++split) {
    List<Index> order = detail::indices(table.rows());
    std::ranges::sort(order, {}, [&](Index a) {
      return first_of_split_mix(static_cast<std::uint64_t>((split << 32) + a));
    });
    const Index trained = table.rows() * percent / 100;
    Statements said;
    for (Index k = 0; k < trained; ++k)
      said.add(labelled_as(table.alternatives()[order[k]], classes[labels[order[k]]]));
    // More draws would move the loss by far less than the splits do.
    const ClassOdds odds = class_odds({table, General{}, classes, said}, {.samples = 800}).value();
    sums.add(odds, labels, {order.begin() + trained, order.end()});
  }
  return sums.means();
}

/// RANKWISE_SPLITS sets how many of the splits are run.
void score_real_tables(const Settings& /*settings*/) {
  const char* cases = std::getenv("RANKWISE_CASES");
  if (cases == nullptr) return;
  const char* wanted = std::getenv("RANKWISE_SPLITS");
  const Index splits = wanted != nullptr ? std::stoi(wanted) : 10;
  const auto print = [](const std::string& name, Index percent, const Vector& means) {
    std::cout << name << ", trained on " << percent << "%: loss " << io::fixed(means[0], 4) << ", AUC "
              << io::fixed(means[1]) << ", calibration error " << io::fixed(means[2]) << '\n'
              << std::flush;
  };
  const std::filesystem::path folder = std::filesystem::path{cases} / "monotone";
  for (const Index percent : {20, 80}) {
    Vector all = Vector::Zero(3);
    for (const char* name : {"dbs", "cpu", "bcc", "mpg", "esl", "mmg", "era", "lev", "cev"}) {
      const Vector means = held_out(folder, name, percent, splits);
      print(name, percent, means);
      all += means / 9;
    }
    print("the nine", percent, all);
    for (const char* name : {"asa", "swd"})
      print(name, percent, held_out(folder, name, percent, std::max<Index>(1, splits / 5)));
  }
}

const Suite timed{"classes", time_sorting};
const Suite scored{"held-out", score_real_tables};

}  // namespace rankwise::bench::classes
