#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/models/general.hpp"

namespace rankwise {

/// The statement that an alternative belongs to a class, as "Coda in fund" spells it.
Statement in_class(const std::string& alternative, const std::string& name);
/// The same for a range of classes: "Faro in reject..reserve".
Statement in_class(const std::string& alternative, const std::string& worst, const std::string& best);

/// An example that may be mistaken, such as a real label: see Statement::may_err.
Statement labelled_as(const std::string& alternative, const std::string& name);

/// An alternative that is said to lie in the classes from `worst` to `best`, which count from 0.
struct ClassExample {
  Index alternative = 0;
  Index worst = 0;
  Index best = 0;
  Index statement = 0;
};

/// A table to sort into ordered classes. Thresholds cut the value scale, and an alternative is in the class
/// whose threshold is the highest that its value reaches.
///
///     const SortingProblem problem{bids, Linear{}, {"reject", "reserve", "fund"},
///                                  Statements{}.add(in_class("Coda", "fund")).prefer("Alba", "Brio")};
class SortingProblem {
 public:
  /// `classes` run from worst to best. Throws an InputError for fewer than two, for an example with an
  /// unknown name or a reversed range, and for whatever an AdditiveProblem refuses.
  template <AdditiveModel Model>
  SortingProblem(Table table, const Model& model, Labels classes, Statements statements = {},
                 ProblemOptions options = {})
      : table_{std::move(table)},
        statements_{std::move(statements)},
        options_{options},
        is_general_{std::same_as<Model, General>},
        build_{[model, options](const Table& rows, Statements said) {
          return AdditiveProblem{rows, model, std::move(said), options};
        }} {
    if constexpr (requires { model.name; }) model_name_ = model.name;
    if constexpr (requires { model.scores_depend_on_all_rows; })
      scores_depend_on_all_rows_ = model.scores_depend_on_all_rows;
    take_examples(std::move(classes));
  }

  const Table& table() const { return table_; }
  /// As the model gives them: see AdditiveModel.
  const std::string& model_name() const { return model_name_; }
  bool scores_depend_on_all_rows() const { return scores_depend_on_all_rows_; }
  const Names& classes() const { return classes_; }

  const Statements& statements() const { return statements_; }
  const List<ClassExample>& examples() const { return examples_; }
  /// Whether a statement is evidence that may be mistaken. A rank requirement never is.
  bool is_doubtful(Index statement) const { return is_doubtful_[statement]; }
  bool has_doubtful_statements() const;
  /// The same table, model and classes under other statements.
  SortingProblem with(Statements statements) const;
  /// The same problem, in which each statement may err unless it is marked as certain.
  SortingProblem with_errors_estimated() const;

  /// The functions that meet all statements but the examples. The general model is cut only where that
  /// matters: at the values that statements name. There is none if real labels would cut it so often that
  /// exact results were out of reach.
  std::optional<AdditiveProblem> exact_problem() const;
  /// Whether the marginal functions of that problem may take any monotone course between their breakpoints.
  bool is_free_between_breakpoints() const;
  /// The functions that meet the statements which are neither examples nor doubtful. To learn from doubtful
  /// examples, the general model is cut at a few of their values.
  AdditiveProblem learning_problem() const;

 private:
  void take_examples(Labels classes);

  Statements without_examples(bool keeps_doubtful) const;
  List<List<double>> named_values(const Statements& said) const;

  Table table_;
  Statements statements_;
  ProblemOptions options_;
  bool is_general_;
  std::function<AdditiveProblem(const Table&, Statements)> build_;
  std::string model_name_ = "custom";
  bool scores_depend_on_all_rows_ = false;
  Names classes_;
  List<ClassExample> examples_;
  List<bool> is_doubtful_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/sorting_problem.ipp"
#endif
