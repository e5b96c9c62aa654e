#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/additive/view.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::zoning {

/// Who is first in each of some draws of θ, when each row is at its least and the others are at their
/// greatest. The view and the draws must outlive it.
class Leaders {
 public:
  /// It covers the first draws, as many as the Control allows.
  Leaders(const View& view, const RowMatrix& thetas, const Control& control) : view_{view}, thetas_{thetas} {
    constexpr Index draws_between_polls = 32;
    Watch watch{control};
    for (Index i = 0; i < thetas.rows(); ++i) {
      if ((i + 1) % draws_between_polls == 0 && !watch.keep_going("sampling", share(i, thetas.rows()))) break;
      const Vector theta = thetas.row(i);
      const Vector greatest = view.is_uncertain() ? Vector{view.greatest() * theta} : view.values_at(theta);
      Top& top = tops_.emplace_back();
      for (Index b = 0; b < greatest.size(); ++b) {
        double value = infinity;
        if (view.has_ceiling(b)) value = greatest[b];
        top.runner_up = std::max(top.runner_up, std::min(top.value, value));
        if (value > top.value) top.row = b;
        top.value = std::max(top.value, value);
      }
    }
    stopped_ = watch.stopped();
  }

  Index count() const { return tops_.count(); }
  Stopped stopped() const { return stopped_; }

  /// By how much a row beats the best of the others in a draw.
  double lead(Index a, Index draw) const {
    const Top& top = tops_[draw];
    if (!view_.has_floor(a)) return -infinity;
    return view_.least().row(a).dot(thetas_.row(draw)) - (top.row == a ? top.runner_up : top.value);
  }
  bool is_first(Index a, Index draw) const {
    if (draw >= count()) return false;
    const Top& top = tops_[draw];
    return (top.row == a || top.runner_up >= top.value - tolerance::tie) && lead(a, draw) >= -tolerance::tie;
  }

 private:
  struct Top {
    Index row = 0;
    double value = -infinity;
    double runner_up = -infinity;
  };

  const View& view_;
  const RowMatrix& thetas_;
  List<Top> tops_;
  Stopped stopped_ = Stopped::no;
};

/// SMAA's draws, by their weights and their winners. The view, which is on expected values, must outlive it.
class WeightDraws {
 public:
  /// `draws` needs all the alternatives' values only if some cells are redrawn.
  WeightDraws(SmaaDraws draws, const View& on_average, const Watch& watch)
      : draws_{std::move(draws)},
        thetas_{draws_.parameters},
        on_average_{on_average, thetas_, watch.remaining(0.3)} {
    if (!draws_.redrawn_cells.empty()) highest_ = draws_.values.rowwise().maxCoeff();
  }
  WeightDraws(const WeightDraws&) = delete;
  WeightDraws& operator=(const WeightDraws&) = delete;

  Index count() const { return on_average_.count(); }
  const Matrix& weights() const { return draws_.weights; }
  const RowMatrix& thetas() const { return thetas_; }
  const Leaders& on_average() const { return on_average_; }
  Prior prior() const { return draws_.prior; }
  Stopped stopped() const { return draws_.stopped != Stopped::no ? draws_.stopped : on_average_.stopped(); }

  /// With the cells as they were drawn.
  bool is_first(Index a, Index draw) const {
    if (draws_.redrawn_cells.empty()) return on_average_.is_first(a, draw);
    return draws_.values(draw, a) >= highest_[draw] - tolerance::tie;
  }

 private:
  SmaaDraws draws_;
  RowMatrix thetas_;
  Leaders on_average_;
  Vector highest_;
};

}  // namespace rankwise::detail::zoning
