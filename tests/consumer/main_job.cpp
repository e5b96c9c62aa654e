// From a table and a statement to a ranking, checked against answers found by hand.
#include <cmath>
#include <iostream>
#include <rankwise/rankwise.hpp>
#include <rankwise/srmp/learn.hpp>

#include "cars.hpp"

int main() try {
  namespace rw = rankwise;
  const rw::Table cars = read_cars();
  rw::Statements said;
  said.prefer("Alba", "Brio");

  // With w the weight of price, Alba is worth w, Brio 1 - w and Coda 0.6. So w is uniform on (0.5, 1), and
  // Alba is first when w > 0.6.
  const rw::Analysis analysis = rw::analyze({cars, rw::Linear{}, said});
  const double first = analysis.smaa.value().rank_acceptability(0, 0);
  std::cout << "Alba is first with probability " << first << '\n';
  const bool is_right = std::abs(first - 0.8) < 0.03 && analysis.robust.value().necessary("Coda", "Brio") &&
                        analysis.order() == rw::List<rw::Index>{0, 2, 1} &&
                        rw::srmp::learn({cars, said, {.profiles = 1}}).consistent.value();
  return is_right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
