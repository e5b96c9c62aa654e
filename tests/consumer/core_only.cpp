// Models, risk and zones, with no package but Eigen.
#include <cmath>
#include <iostream>
#include <rankwise/models/linear.hpp>
#include <rankwise/models/value_function.hpp>
#include <rankwise/risk/lottery.hpp>
#include <rankwise/zones/pareto.hpp>

int main() try {
  namespace rw = rankwise;
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach")},
                       {{"Alba", {20, 300}}, {"Brio", {30, 400}}, {"Coda", {30, 350}}}};
  const rw::ValueFunction<> value{rw::Linear{}.feature_map(cars), Eigen::Vector2d{0.25, 0.75}};
  const rw::risk::Lottery toss{{0.5, 0}, {0.5, 10}};
  std::cout << "Coda is worth " << value({30, 350}) << '\n';
  const bool is_right =
      std::abs(value({30, 350}) - 0.375) < 1e-12 && toss.mean() == 5 && rw::pareto_set(cars).rows() == 2;
  return is_right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
