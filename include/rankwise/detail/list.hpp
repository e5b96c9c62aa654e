#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <numeric>
#include <utility>
#include <vector>

namespace rankwise {

/// The same type as Eigen::Index.
using Index = std::ptrdiff_t;

/// A std::vector that takes signed indices, so that one loop counter serves it and an Eigen matrix.
/// It converts to and from std::vector, and compares equal to one.
template <class T>
class List : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  List() = default;
  List(std::initializer_list<T> items) : Base(items) {}
  List(Base items) : Base(std::move(items)) {}
  explicit List(Index count) : Base(static_cast<std::size_t>(count)) {}
  List(Index count, const T& item) : Base(static_cast<std::size_t>(count), item) {}
  template <class Iterator>
  requires(!std::integral<Iterator>) List(Iterator first, Iterator last) : Base(first, last) {}

  template <std::integral I>
  typename Base::reference operator[](I i) {
    return Base::operator[](static_cast<std::size_t>(i));
  }
  template <std::integral I>
  typename Base::const_reference operator[](I i) const {
    return Base::operator[](static_cast<std::size_t>(i));
  }
  Index count() const { return static_cast<Index>(Base::size()); }
};

namespace detail {

/// 0, 1, ..., count - 1.
inline List<Index> indices(Index count) {
  List<Index> all(count);
  std::iota(all.begin(), all.end(), Index{0});
  return all;
}

constexpr Index ceil_div(Index numerator, Index denominator) {
  return (numerator + denominator - 1) / denominator;
}

constexpr double share(Index part, Index whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace detail
}  // namespace rankwise
