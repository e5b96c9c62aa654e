// A taste for balance that no weighted sum can express, and the interaction that it implies.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/check.hpp>
#include <rankwise/core/statement_parser.hpp>
#include <rankwise/models/choquet.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table pupils{{rw::maximize("maths"), rw::maximize("prose")},
                         {{"Even", {14, 14}}, {"Sums", {20, 10}}, {"Words", {10, 20}}}};
  const rw::Statements said = rw::Statements{}.prefer("Even", "Sums").prefer("Even", "Words");
  if (rw::find_conflict({pupils, rw::Linear{}, said})) std::cout << "No weighted sum fits\n";

  const rw::CompatibleSet set{{pupils, rw::Choquet{}, said}};
  const rw::Verdict verdict = rw::check(set, rw::parse_statement("i(maths, prose) > 0", pupils));
  if (verdict.necessary.value()) std::cout << "Maths and prose must reinforce each other\n";
}
