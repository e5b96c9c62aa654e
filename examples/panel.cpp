// A panel of three: the joint odds, and who dissents.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/analysis.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}}, {"Brio", {27, 310, 350}}, {"Coda", {39, 540, 470}}}};
  const rw::List<rw::Person> people{{"finance", rw::Statements{}.weight_between("price", 0.7, 1)},
                                    {"sales", rw::Statements{}.more_important("reach", "price")},
                                    {"service", rw::Statements{}.prefer("Coda", "Alba")}};
  const rw::Analysis found = rw::analyze({cars, rw::Linear{}}, {.people = people});
  if (found.smaa)
    std::cout << "Coda is first with probability " << found.smaa->rank_acceptability("Coda", 0) << '\n';
  const rw::Panel panel = found.people.value_or(rw::Panel{});
  for (const rw::MemberResult& member : panel.members) {
    for (const rw::Dissent& pair : member.dissents)
      std::cout << member.name << " prefers " << pair.better << " to " << pair.worse << '\n';
  }
}
