#pragma once

#include <cmath>
#include <functional>

#include "oracles/random_problems.hpp"
#include "rankwise/core/error_model.hpp"

namespace rankwise::oracle {

struct ErringPerson {
  Vector theta;
  double sharpness = infinity;
  double slip_rate = 0;
};

/// Comparisons of random pairs, which may err. `features` has a row for each alternative.
inline Statements erring_comparisons(RandomStream& random, const Table& table, const RowMatrix& features,
                                     const ErringPerson& person, Index count) {
  Statements said;
  for (Index i = 0; i < count; ++i) {
    const Index a = random.below(table.rows());
    const Index b = (a + 1 + random.below(table.rows() - 1)) % table.rows();
    const double gap = features.row(a).dot(person.theta) - features.row(b).dot(person.theta);
    const bool prefers_a = random.uniform() < chance_of_statement(gap, person.sharpness, person.slip_rate);
    said.prefer(table.alternatives()[prefers_a ? a : b], table.alternatives()[prefers_a ? b : a]);
  }
  return said.with_errors_estimated();
}

/// Someone from the default ErrorModel.
inline ErringPerson person_from_prior(RandomStream& random, Vector theta) {
  const ErrorModel model;
  ErringPerson person{std::move(theta)};
  person.sharpness =
      model.least_sharpness * std::pow(model.most_sharpness / model.least_sharpness, random.uniform());
  do {
    person.slip_rate = 1 - std::pow(random.uniform(), 1 / (1 / model.mean_slip_rate - 1));
  } while (person.slip_rate > 0.5);
  return person;
}

}  // namespace rankwise::oracle
