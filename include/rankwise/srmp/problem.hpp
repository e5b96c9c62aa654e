#pragma once

#include <memory>

#include "rankwise/core/statements.hpp"
#include "rankwise/srmp/shape.hpp"

namespace rankwise::srmp {

namespace detail {
class EncodedProblem;
}

/// A table, what was said about it, and the shape of the SRMP model to learn. The statements may conflict.
///
///     const srmp::Problem problem{table, Statements{}.prefer("Land", "Loiter"), {.profiles = 2}};
///
/// A statement compares alternatives as their table shows them on average, so a model meets it or breaks it
/// at the means of any uncertain cells. The accessors of a temporary problem return copies.
class Problem {
 public:
  /// Throws if the shape or a statement does not suit SRMP.
  Problem(Table table, const Statements& statements, Shape shape = {});
  Problem(const Problem& other);
  Problem(Problem&& other) noexcept;
  Problem& operator=(Problem other) noexcept;
  ~Problem();

  /// Appends a statement; or throws, and stays as it was.
  void add(const Statement& statement);

  /// Takes off the latest statement. Throws if there is none.
  void remove_last();

  /// The alternatives.
  const Table& table() const&;
  Table table() const&& { return table(); }
  /// In the order in which they came.
  const Statements& statements() const&;
  Statements statements() const&& { return statements(); }
  /// What is known of the model beforehand.
  const Shape& shape() const&;
  Shape shape() const&& { return shape(); }

  /// The statements that a model breaks, from 0. It uses the model's own comparison, on the table's values.
  List<Index> broken_by(const Model& model) const;

  /// The problem in whole numbers, for the library's own searches.
  const detail::EncodedProblem& encoded() const& { return *encoded_; }
  void encoded() const&& = delete;

 private:
  std::unique_ptr<detail::EncodedProblem> encoded_;
};

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/problem.ipp"
#endif
