#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/table.hpp"

namespace rankwise::srmp::detail {

/// The values that a profile can tell apart on one criterion, worst first. A level is a position among them.
///
/// They are the column's values, and the ends of its uncertain cells. A number beyond all the others stands
/// for an infinite end: no profile that matters lies further out.
class LevelScale {
 public:
  LevelScale(const Table& table, Index criterion, const List<List<double>>& known_profiles)
      : is_cost_{table.criteria()[criterion].direction == Direction::minimize},
        has_named_levels_{!table.criteria()[criterion].scale.levels.empty()} {
    for (Index a = 0; a < table.rows(); ++a) gains_.push_back(gain(table.values()(a, criterion)));
    for (const auto& [place, cell] : table.uncertain_cells()) {
      if (place.second != criterion || !cell.is_redrawn()) continue;
      gains_.insert(gains_.end(), {gain(cell.support().low), gain(cell.support().high)});
    }
    if (gains_.count() > table.rows()) {
      for (const List<double>& profile : known_profiles) gains_.push_back(gain(profile[criterion]));
    }
    std::ranges::sort(gains_);
    gains_.erase(std::unique(gains_.begin(), gains_.end()), gains_.end());
    const double least = gains_[std::isinf(gains_.front()) ? 1 : 0];
    const double most = gains_[gains_.count() - (std::isinf(gains_.back()) ? 2 : 1)];
    if (std::isinf(gains_.front())) gains_.front() = 0 - round_beyond(-least, most - least);
    if (std::isinf(gains_.back())) gains_.back() = round_beyond(most, most - least);
  }

  int count() const { return static_cast<int>(gains_.count()); }

  /// The least level that reaches a profile with this value, or count() if none does.
  int level_of(double value) const {
    return static_cast<int>(std::ranges::lower_bound(gains_, gain(value)) - gains_.begin());
  }

  /// The levels of a cell's worst end and of its best.
  std::pair<int, int> ends_of(const UncertainValue& cell) const {
    const int low = std::min(level_of(cell.support().low), count() - 1);
    const int high = std::min(level_of(cell.support().high), count() - 1);
    return {std::min(low, high), std::max(low, high)};
  }

  /// In the criterion's units. Level count() gives a value that nothing in the column reaches.
  double value_at(int level) const {
    if (level < count()) return gain(gains_[level]);
    const double most = gains_.back();
    return gain(has_named_levels_ ? most + 1 : round_beyond(most, most - gains_.front()));
  }

 private:
  /// Turns a cost into a gain, and back.
  double gain(double value) const { return is_cost_ ? 0 - value : value; }

  /// The next round number above `most`, at about a tenth of the spread.
  static double round_beyond(double most, double spread) {
    const double exponent = spread > 0 ? std::floor(std::log10(spread)) - 1 : 0;
    const double unit = std::pow(10.0, std::abs(exponent));
    const double beyond =
        exponent < 0 ? (std::round(most * unit) + 1) / unit : (std::round(most / unit) + 1) * unit;
    return std::isfinite(beyond) && beyond > most ? beyond : std::nextafter(most, infinity);
  }

  bool is_cost_;
  bool has_named_levels_;
  List<double> gains_;
};

}  // namespace rankwise::srmp::detail
