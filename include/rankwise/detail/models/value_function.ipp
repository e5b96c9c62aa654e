#pragma once

#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise {

RANKWISE_INLINE Valuation::Valuation(ValueFunction<> chosen, const Table& table)
    : function{std::move(chosen)},
      weights{function.weights()},
      contributions{function.contributions_in(table)},
      values{contributions.rowwise().sum()},
      ranking{ValueFunction<>::ranking_by(table, values)} {}

RANKWISE_INLINE double Valuation::weight_of(std::string_view criterion) const {
  return weights[Names{"criterion", function.criteria()}.index_of(criterion)];
}

RANKWISE_INLINE double Valuation::contribution_of(std::string_view alternative,
                                                  std::string_view criterion) const {
  return contributions(Names{"alternative", ranking.alternatives}.index_of(alternative),
                       Names{"criterion", function.criteria()}.index_of(criterion));
}

RANKWISE_INLINE double Valuation::value_of(std::string_view alternative) const {
  return values[Names{"alternative", ranking.alternatives}.index_of(alternative)];
}

}  // namespace rankwise
