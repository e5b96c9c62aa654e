// Statements that cannot all hold: which of them conflict, and the least to take back.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/repair.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  rw::Statements said;
  said.prefer("Gala", "Alba").prefer("Coda", "Brio");
  said.weight_between("price", 0.6, 1).certainly();
  const rw::AdditiveProblem problem{cars, rw::Linear{}, said};

  const rw::Conflict conflict = rw::find_conflict(problem).value();
  for (const std::string& statement : conflict.quoted) std::cout << "In conflict: " << statement << '\n';
  const rw::Repairs found = rw::find_repairs(problem);
  for (const std::string& statement : found.repairs[0].quoted) std::cout << "Drop: " << statement << '\n';
}
