#pragma once

/// Every tolerance of the library, from the finest to the coarsest. Each is for quantities scaled to about 1,
/// or is a share of the quantity's size. None stands in for "strictly". The public `rounding_tolerance`,
/// 1e-9, lies in the middle: it is what a solved program can be trusted to.
namespace rankwise::detail::tolerance {

// What arithmetic in double precision leaves.

/// Added to a divisor that may be 0. It leaves room to multiply the quotient by 1e18.
inline constexpr double least_divisor = 1e-290;
/// A few units in the last place: the error of one operation. A coefficient this small can only wreck a
/// pivot.
inline constexpr double last_digits = 1e-15;
/// What a few operations leave of a 0, as in the difference of two equal features.
inline constexpr double noise = 1e-14;
/// The error of a long sum, a dual value or a change of basis. A smaller gain is no gain, or searches would
/// cycle.
inline constexpr double sum_noise = 1e-13;
/// Two values, probabilities or scores that were computed in different ways are equal within this.
inline constexpr double tie = 1e-12;
/// The same after a chain of such steps, such as a walk, an upper envelope or Newton's method run to its end.
inline constexpr double drift = 1e-11;
/// Values of one function tie within this. It is below what a program resolves, so a proved gap is never
/// hidden.
inline constexpr double equal_values = 1e-10;

// What the linear programs resolve.

/// What a solver's back end is asked for first, so that its answer passes the checks below.
inline constexpr double simplex = 1e-10;
/// A program's solution may miss a row by this.
inline constexpr double feasibility = 2e-9;
/// A proved optimum may lie this far from its bound.
inline constexpr double optimality = 1e-8;
/// A product such as share × count is this near to the whole number that it stands for.
inline constexpr double whole_count = 1e-9;
/// A step that must take a program off its last optimum: ten times what it resolves.
inline constexpr double solver_step = 1e-8;
/// A gap or slack that no rounding in a program explains. It is also what GLPK enforces rows to by default.
inline constexpr double clear_gap = 1e-7;
/// What branch and bound can be trusted to in a row or a bound, as it solves its nodes to `clear_gap`.
inline constexpr double integer_program = 1e-6;

// What single precision and the user's own numbers resolve.

/// A point that the user computed, or that was stored in single precision, may miss a row by this.
inline constexpr double given_point = 1e-6;
/// The share of a chord that a walk in single precision keeps from each facet, for each square root of an
/// axis.
inline constexpr double facet_clearance = 2e-6;
/// A gap computed in single precision has its sign beyond this.
inline constexpr float single_precision_gap = 1e-5F;
/// Typed probabilities may miss 1 by this, as three of 0.33 do.
inline constexpr double typed_probabilities = 0.0101;

}  // namespace rankwise::detail::tolerance
