#pragma once

#include <optional>
#include <string>
#include <variant>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"

namespace rankwise {

/// How a claim's left side stands to its right side: >, >= or =.
enum class Sense { strict, weak, equal };

/// U(left) against U(right).
struct Comparison {
  std::string left;
  Sense sense = Sense::strict;
  std::string right;
};

/// factor × w(criterion). The name may be that of a group.
struct WeightTerm {
  double factor = 1;
  std::string criterion;
};

/// The sum of factor × w(criterion) against a number.
struct WeightRelation {
  List<WeightTerm> terms;
  Sense sense = Sense::weak;
  double number = 0;
  /// Set only for an exact weight, w(criterion) = number: half a unit of the number's last typed digit. Such
  /// weights may miss 1 by the sum of these.
  std::optional<double> rounding = {};
};

/// factor × i(one, other).
struct InteractionTerm {
  double factor = 1;
  std::string one;
  std::string other;
};

/// A WeightRelation whose sum also holds factor × i(one, other): interactions, which only the Choquet model
/// has.
struct InteractionRelation {
  List<InteractionTerm> interactions;
  WeightRelation rest;
};

/// U(a) − U(b) against U(c) − U(d), on all criteria or only on those listed, which may be groups.
/// "A > B on quality" is one too, with B for both c and d.
struct Intensity {
  std::string a;
  std::string b;
  Sense sense = Sense::strict;
  std::string c;
  std::string d;
  Labels criteria = {};
};

/// best <= the alternative's rank <= worst.
struct RankRequirement {
  std::string alternative;
  Index best = 1;
  Index worst = limits::alternatives;
};

/// The alternative belongs to one of the classes from `worst` to `best`, which may be one class.
struct ClassAssignment {
  std::string alternative;
  std::string worst;
  std::string best;
};

/// U(left) against U(right), for two made-up alternatives that are alike on the criteria not listed, and
/// there lie in the middle of the range. Values are in the user's units, and a level is its position.
struct Tradeoff {
  Labels criteria;
  List<double> left;
  Sense sense = Sense::strict;
  List<double> right;
};

/// One link of a statement.
using Claim = std::variant<Comparison, WeightRelation, InteractionRelation, Intensity, RankRequirement,
                           ClassAssignment, Tradeoff>;

}  // namespace rankwise
