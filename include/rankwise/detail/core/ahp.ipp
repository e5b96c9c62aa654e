#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/core/ahp.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// For each two names, the logarithms of the ratios that were stated of them.
using StatedRatios = std::map<std::string, std::map<std::string, List<double>>>;

inline void note_stated_ratio(const Claim& claim, StatedRatios& stated, Labels& in_order) {
  const auto* relation = std::get_if<WeightRelation>(&claim);
  if (relation == nullptr || relation->sense != Sense::equal || relation->terms.count() != 2) return;
  const WeightTerm& one = relation->terms[0];
  const WeightTerm& other = relation->terms[1];
  if (relation->number != 0 || one.factor * other.factor >= 0 || one.criterion == other.criterion) return;
  for (const std::string& name : {one.criterion, other.criterion}) {
    if (!stated.contains(name)) in_order.push_back(name);
  }
  const double logarithm = std::log(-other.factor / one.factor);
  stated[one.criterion][other.criterion].push_back(logarithm);
  stated[other.criterion][one.criterion].push_back(-logarithm);
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE RatioMatrix::RatioMatrix(Labels names, const List<List<double>>& rows)
    : names_{std::move(names)}, ratios_{Matrix::Ones(names_.count(), names_.count())} {
  using detail::quote;
  using detail::refuse;
  constexpr double typed_reciprocal = 0.15;  // So that 0.1 may stand for a ninth.
  const Index count = names_.count();
  if (count < 2) refuse("a matrix of ratios needs at least two names");
  if (rows.count() != count) refuse("the matrix has ", rows.count(), " rows for ", count, " names");
  for (Index i = 0; i < count; ++i) {
    if (std::ranges::count(names_, names_[i]) > 1) refuse(quote(names_[i]), " is listed twice");
    if (rows[i].count() != count)
      refuse("the row of ", quote(names_[i]), " has ", rows[i].count(), " ratios for ", count, " names");
    for (Index k = 0; k <= i; ++k) {
      const double lower = rows[i][k];
      const double upper = rows[k][i];
      const std::string pair = detail::concat(quote(names_[k]), " to ", quote(names_[i]));
      if (!(lower > 0 && upper > 0 && std::isfinite(lower + upper)))
        refuse("the ratio of ", pair, ", and its opposite, must be numbers above 0");
      if (i == k && lower != 1)
        refuse("the ratio of ", quote(names_[i]), " to itself must be 1, not ", lower);
      if (std::abs(lower * upper - 1) > typed_reciprocal)
        refuse("the ratio of ", pair, " is ", upper, ", so its opposite must be 1 over that, not ", lower);
      ratios_(k, i) = upper >= lower ? upper : 1 / lower;
      ratios_(i, k) = upper >= lower ? 1 / upper : lower;
    }
  }
}

RANKWISE_INLINE List<RatioMatrix> RatioMatrix::among(const Statements& said) {
  detail::StatedRatios stated;
  Labels in_order;
  for (const Statement& statement : said) {
    for (const Claim& claim : statement.claims) detail::note_stated_ratio(claim, stated, in_order);
  }
  List<RatioMatrix> found;
  for (const std::string& first : in_order) {
    Labels names = in_order;
    std::erase_if(names,
                  [&](const std::string& name) { return name != first && !stated[first].contains(name); });
    const auto meets_all = [&](const std::string& name) {
      return std::ranges::all_of(
          names, [&](const auto& other) { return other == name || stated[name].contains(other); });
    };
    const auto is_listed = [&](const RatioMatrix& matrix) { return matrix.names() == names; };
    if (names.count() < 3 || std::ranges::any_of(found, is_listed) || !std::ranges::all_of(names, meets_all))
      continue;
    List<List<double>> rows(names.count(), List<double>(names.count(), 1.0));
    for (Index i = 0; i < names.count(); ++i) {
      for (Index k = 0; k < names.count(); ++k) {
        if (k == i) continue;
        const List<double>& logarithms = stated[names[i]][names[k]];
        for (const double each : logarithms)
          rows[i][k] *= std::exp(each / static_cast<double>(logarithms.count()));
      }
    }
    found.emplace_back(std::move(names), rows);
  }
  return found;
}

RANKWISE_INLINE Statements RatioMatrix::statements() const {
  Statements said;
  for (Index i = 0; i < names_.count(); ++i) {
    for (Index k = i + 1; k < names_.count(); ++k) {
      const Index more = ratios_(i, k) >= 1 ? i : k;
      const Index less = i + k - more;
      said.weight_ratio(names_[more], ratios_(more, less), names_[less], Sense::equal);
    }
  }
  return said.with_errors_estimated();
}

RANKWISE_INLINE Vector RatioMatrix::weights() const {
  constexpr Index power_steps = 500;
  Vector shares = Vector::Ones(names_.count());
  for (Index step = 0; step < power_steps; ++step) {
    // Adding the vector itself damps the rotation that a cyclic matrix would keep up.
    Vector next = Vector::Zero(shares.size());
    for (Index k = 0; k < shares.size(); ++k) next += shares[k] * ratios_.col(k);
    shares = next / next.sum() + shares / shares.sum();
  }
  return shares / shares.sum();
}

RANKWISE_INLINE double RatioMatrix::consistency_ratio() const {
  // Saaty's random indices, from 3 names on. They level off.
  constexpr double random_index[] = {0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45,
                                     1.49, 1.51, 1.54, 1.56, 1.57, 1.59};
  const Index count = names_.count();
  if (count < 3) return 0;
  const Vector shares = weights();
  double eigenvalue = 0;
  for (Index k = 0; k < count; ++k) eigenvalue += shares[k] * ratios_.col(k).sum();
  const auto size = static_cast<double>(count);
  return std::max(0.0, eigenvalue - size) / (size - 1) /
         random_index[std::min<Index>(count - 3, std::ssize(random_index) - 1)];
}

}  // namespace rankwise
