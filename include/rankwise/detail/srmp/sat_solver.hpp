#pragma once

#include <algorithm>
#include <cadical.hpp>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <limits>
#include <memory>

#include "rankwise/detail/work_budget.hpp"

namespace rankwise::srmp::detail {

using rankwise::detail::WorkBudget;

enum class Truth { no, yes, unknown };

/// CaDiCaL, silent and within a WorkBudget. A literal is a variable's number, negated for "not".
class SatSolver {
 public:
  /// A literal that always holds.
  static constexpr int always = 1;

  SatSolver() {
    solver_->set("quiet", 1);
    // These pay off in one long solve. Here solves are many and short, and any variable may return in a later
    // one.
    solver_->set("elim", 0);
    solver_->set("lucky", 0);
    solver_->set("walk", 0);
    // CaDiCaL 3 would add variables of its own among ours. Older versions ignore the option.
    solver_->set("factor", 0);
    solver_->add(always);
    solver_->add(0);
  }

  /// The first of `count` new variables.
  int add_variables(int count = 1) { return (variables_ += count) - count + 1; }

  void add(std::initializer_list<int> clause) { add<std::initializer_list<int>>(clause); }
  template <class Clause>
  void add(const Clause& clause) {
    if (std::ranges::find(clause, always) != clause.end()) return;
    for (const int literal : clause) {
      if (literal != -always) solver_->add(literal);
    }
    solver_->add(0);
    ++clauses_;
  }
  Index clauses() const { return clauses_; }

  Truth solve(const List<int>& assumed, WorkBudget& budget) {
    budget.spend(call_cost);
    if (!budget.keep_going()) return Truth::unknown;
    declare(*solver_, variables_);
    for (const int literal : assumed) solver_->assume(literal);
    solver_->limit("conflicts",
                   static_cast<int>(std::min<std::int64_t>(budget.left(), std::numeric_limits<int>::max())));
    Hooks hooks{*solver_, budget};
    const int status = solver_->solve();
    if (hooks.failure) std::rethrow_exception(hooks.failure);
    return status == satisfiable ? Truth::yes : status == unsatisfiable ? Truth::no : Truth::unknown;
  }

  /// After `yes`, and before the next clause.
  bool holds(int literal) { return (solver_->val(std::abs(literal)) > 0) == (literal > 0); }

  /// After `no`, and before the next clause: assumptions that cannot hold together.
  List<int> core(List<int> assumed) {
    std::erase_if(assumed, [&](int literal) { return !solver_->failed(literal); });
    return assumed;
  }

 private:
  static constexpr std::int64_t call_cost = 10;  // In conflicts, which are the units of work.
  static constexpr int satisfiable = 10;
  static constexpr int unsatisfiable = 20;

  /// Makes the variables known that no clause has named yet. The call was `reserve` in older versions.
  template <class Solver>
  static void declare(Solver& solver, int variables) {
    if constexpr (requires { solver.resize(variables); }) {
      solver.resize(variables);
    } else {
      solver.reserve(variables);
    }
  }

  /// Charges each learned clause, and polls the clock and the caller, whose exception must not cross CaDiCaL.
  struct Hooks : CaDiCaL::Terminator, CaDiCaL::Learner {
    Hooks(CaDiCaL::Solver& host, WorkBudget& given) : solver{host}, budget{given} {
      solver.connect_terminator(this);
      solver.connect_learner(this);
    }
    Hooks(const Hooks&) = delete;
    Hooks& operator=(const Hooks&) = delete;
    ~Hooks() override {
      solver.disconnect_learner();
      solver.disconnect_terminator();
    }

    bool learning(int /*size*/) override {
      budget.spend(1);
      return false;
    }
    void learn(int /*literal*/) override {}
    bool terminate() override try { return !budget.keep_going(); } catch (...) {
      failure = std::current_exception();
      return true;
    }

    CaDiCaL::Solver& solver;
    WorkBudget& budget;
    std::exception_ptr failure;
  };

  std::unique_ptr<CaDiCaL::Solver> solver_ = std::make_unique<CaDiCaL::Solver>();
  int variables_ = always;
  Index clauses_ = 0;
};

}  // namespace rankwise::srmp::detail
