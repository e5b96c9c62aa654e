#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// The corners of {(w, t): w in a part of the simplex, t >= each plane so far}, kept by the double
/// description method. A convex function that meets the planes' upper envelope at every corner equals it
/// everywhere.
class Envelope {
 public:
  struct Corner {
    Vector point;  ///< The weights, and then the height.
    List<Index> tight;
    bool checked = false;
  };

  /// The planes must lie between 0 and 1 over the simplex.
  explicit Envelope(Index weights) : weights_{weights}, rows_{weights + 2} {
    for (Index j = 0; j < weights; ++j) {
      for (const bool is_lid : {false, true}) {
        Corner& corner = corners.emplace_back(Corner{Vector::Unit(weights + 1, j), indices(weights), is_lid});
        corner.point[weights] = is_lid ? lid : -1;
        corner.tight.erase(corner.tight.begin() + j);
        corner.tight.push_back(weights + (is_lid ? 1 : 0));
      }
    }
  }

  /// Keeps the part where row · (w, t) >= least.
  void cut(const Vector& row, double least) {
    const Index number = rows_++;
    List<double> slack;
    for (const Corner& corner : corners) slack.push_back(row.dot(corner.point) - least);
    List<Corner> kept;
    for (Index out = 0; out < corners.count(); ++out) {
      if (slack[out] >= -tolerance::drift) continue;
      for (Index in = 0; in < corners.count(); ++in) {
        if (slack[in] <= tolerance::drift || !share_an_edge(in, out)) continue;
        const double along = slack[in] / (slack[in] - slack[out]);
        const Vector point = corners[in].point + along * (corners[out].point - corners[in].point);
        kept.emplace_back(Corner{point, shared_, point[weights_] > lid - 0.5}).tight.push_back(number);
      }
    }
    for (Index c = 0; c < corners.count(); ++c) {
      if (std::abs(slack[c]) <= tolerance::drift) corners[c].tight.push_back(number);
      if (slack[c] >= -tolerance::drift) kept.push_back(std::move(corners[c]));
    }
    corners = std::move(kept);
  }

  List<Corner> corners;

 private:
  static constexpr double lid = 2;

  /// They do if no third corner lies on all the faces that they share. Leaves those faces in `shared_`.
  bool share_an_edge(Index a, Index b) {
    shared_.clear();
    std::ranges::set_intersection(corners[a].tight, corners[b].tight, std::back_inserter(shared_));
    if (shared_.count() < weights_ - 1) return false;
    for (Index c = 0; c < corners.count(); ++c) {
      if (c != a && c != b && std::ranges::includes(corners[c].tight, shared_)) return false;
    }
    return true;
  }

  Index weights_;
  Index rows_;
  List<Index> shared_;
};

}  // namespace rankwise::detail
