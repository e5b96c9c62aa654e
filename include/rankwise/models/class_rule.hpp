#pragma once

#include <string>
#include <string_view>

#include "rankwise/models/value_function.hpp"

namespace rankwise {

/// A table's rows with their classes under one rule.
struct [[nodiscard]] Classification {
  Labels classes;        ///< From worst to best.
  Vector thresholds;     ///< Where each class but the worst begins.
  Valuation valuation;   ///< The values that were cut.
  List<Index> assigned;  ///< For each row, a position in `classes`.

  /// Throws if the name is unknown.
  const std::string& class_of(std::string_view alternative) const;
};

/// One value function, and the thresholds that cut its values into classes. It sorts any row, seen or new.
///
///     const ClassRule rule{function, {"reject", "fund"}, Vector::Constant(1, 0.6)};
///     std::cout << rule.classify(offers).class_of("Gala");
class ClassRule {
 public:
  /// Throws unless there are two or more distinct classes, and a threshold for each but the first, ascending.
  ClassRule(ValueFunction<> function, Labels classes, Vector thresholds);

  const ValueFunction<>& function() const { return function_; }
  /// From worst to best.
  const Labels& classes() const { return classes_; }
  /// Where each class but the worst begins.
  const Vector& thresholds() const { return thresholds_; }

  /// The position of a value's class. A value that misses a threshold only by rounding reaches it.
  Index class_at(double value) const;
  /// Sorts a table by its expected values. Criteria are matched by name.
  Classification classify(const Table& table) const;

 private:
  ValueFunction<> function_;
  Labels classes_;
  Vector thresholds_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/class_rule.ipp"
#endif
