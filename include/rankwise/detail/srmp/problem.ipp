#pragma once

#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp {

RANKWISE_INLINE Problem::Problem(Table table, const Statements& statements, Shape shape)
    : encoded_{std::make_unique<detail::EncodedProblem>(std::move(table), statements, std::move(shape))} {}
RANKWISE_INLINE Problem::Problem(const Problem& other)
    : encoded_{std::make_unique<detail::EncodedProblem>(*other.encoded_)} {}
RANKWISE_INLINE Problem::Problem(Problem&& other) noexcept = default;
RANKWISE_INLINE Problem::~Problem() = default;

RANKWISE_INLINE Problem& Problem::operator=(Problem other) noexcept {
  encoded_ = std::move(other.encoded_);
  return *this;
}

RANKWISE_INLINE void Problem::add(const Statement& statement) { encoded_->add(statement); }

RANKWISE_INLINE void Problem::remove_last() {
  if (statements().count() == 0) detail::refuse("there is no statement to take off");
  encoded_->remove_last();
}

RANKWISE_INLINE const Table& Problem::table() const& { return encoded_->table(); }
RANKWISE_INLINE const Statements& Problem::statements() const& { return encoded_->statements(); }
RANKWISE_INLINE const Shape& Problem::shape() const& { return encoded_->shape(); }

RANKWISE_INLINE List<Index> Problem::broken_by(const Model& model) const {
  return encoded_->broken_by(model);
}

}  // namespace rankwise::srmp
