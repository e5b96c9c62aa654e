#pragma once

#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/random.hpp"

namespace rankwise::detail {

/// Redraws an alternative's distributions. Its lotteries keep their expected marginal value.
class CellDraws {
 public:
  CellDraws(const AdditiveProblem& problem, Index alternative)
      : map_{problem.feature_map()}, means_{problem.table().values().row(alternative)} {
    for (Index j = 0; j < means_.size(); ++j) {
      const UncertainValue* cell = problem.table().uncertain(alternative, j);
      if (cell != nullptr && cell->is_redrawn()) redrawn_.emplace_back(j, cell);
      lotteries_.push_back(cell != nullptr && !cell->is_redrawn() ? cell : nullptr);
      any_lottery_ = any_lottery_ || lotteries_.back() != nullptr;
    }
  }

  Index count() const { return redrawn_.count(); }

  /// Writes one draw of the cells, and the features that go with it. Both vectors keep their memory.
  void draw(RandomStream& random, Index joint, Vector& cells, Vector& features) const {
    cells = means_;
    for (const auto& [j, cell] : redrawn_) cells[j] = cell->draw(random, joint);
    features.resize(map_.parameters());
    if (!any_lottery_) return map_.write(cells, features.data());
    features = map_.expected(cells, [&](Index j) { return lotteries_[j]; });
  }

 private:
  const FeatureMap<>& map_;
  Vector means_;
  List<std::pair<Index, const UncertainValue*>> redrawn_;
  List<const UncertainValue*> lotteries_;
  bool any_lottery_ = false;
};

}  // namespace rankwise::detail
