#pragma once

#include <Eigen/Core>

namespace rankwise::detail {

/// A constant in the type that mixes with a Scalar: a plain number, where the Scalar carries derivatives.
template <class Scalar>
auto constant(double number) {
  return static_cast<typename Eigen::NumTraits<Scalar>::Literal>(number);
}

/// A scalar's value, without any derivatives that it carries.
template <class Scalar>
double plain_value(const Scalar& number) {
  if constexpr (requires { number.value(); }) {
    return plain_value(number.value());
  } else {
    return static_cast<double>(number);
  }
}

}  // namespace rankwise::detail
