#pragma once

#include <stdexcept>

#include "rankwise/detail/refuse.hpp"

namespace rankwise {

/// The base of everything that the library throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The input is wrong or too large. The message names the file, line or label, and the cause.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A numerical method gave up on valid input. No result is returned in its place.
class SolverError : public Error {
 public:
  using Error::Error;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/error.ipp"
#endif
