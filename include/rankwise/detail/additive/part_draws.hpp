#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/redrawn_rows.hpp"
#include "rankwise/detail/additive/round_planner.hpp"
#include "rankwise/detail/affine_kernel.hpp"

namespace rankwise::detail {

/// The positions of a vector's entries that are not 0.
inline List<Index> support_of(const Vector& coefficients) {
  List<Index> found = indices(coefficients.size());
  std::erase_if(found, [&](Index k) { return coefficients[k] == 0; });
  return found;
}

/// The alternatives that options ask to be ranked.
inline List<Index> rows_among(const Table& table, const Labels& among) {
  if (among.empty()) return indices(table.rows());
  List<Index> rows;
  for (const std::string& name : among) rows.push_back(table.alternatives().index_of(name));
  return rows;
}

/// Joint draws of several parts of the alternatives' values, each the sum over some parameters. One seed
/// gives the same draws of θ and of the cells whatever the parts are. The set and the watch must outlive it.
class PartDraws {
 public:
  /// One block of draws. `values` has a row for each part and alternative, part by part.
  struct Drawn {
    Index group = 0;
    Index slot = 0;
    LaneMask kept = 0;
    const Lanes<double>* theta = nullptr;
    Block values = {};
    Block scratch = {};
  };

  static constexpr Index most_slots = 64;

  /// `other_nanoseconds` is what the caller spends on each draw.
  PartDraws(const CompatibleSet& set, const SmaaOptions& options, const List<List<Index>>& parts,
            double other_nanoseconds, Watch& watch)
      : problem_{set.problem()},
        rows_{rows_among(problem_.table(), options.among)},
        redrawn_{redrawn_rows(problem_, rows_)},
        options_{for_parameters_alone(options)},
        source_{set, options_, watch, ValueDraws::Keep::parameters_and_cells},
        rounds_{source_, other_nanoseconds + own_nanoseconds(), most_slots, watch},
        parts_of_(problem_.parameters()),
        zeros_{Vector::Zero(rows_.count())} {
    constexpr Index first_stream = 5 * chain_groups;  // The sampler's own come before.
    for (const List<Index>& parameters : parts) {
      RowMatrix features(rows_.count(), parameters.count());
      for (Index i = 0; i < parameters.count(); ++i) {
        parts_of_[parameters[i]].push_back(parts_.count());
        for (Index row = 0; row < rows_.count(); ++row)
          features(row, i) = problem_.features()(rows_[row], parameters[i]);
      }
      parts_.push_back({parameters, std::move(features)});
    }
    for (Index g = 0; g < chain_groups; ++g)
      streams_.emplace_back(options.seed, static_cast<std::uint64_t>(first_stream + g));
  }

  const List<Index>& rows() const { return rows_; }
  bool is_sound() const { return source_.is_sound(); }
  const RoundPlanner& rounds() const { return rounds_; }
  /// The number of draws that the options fix, if they do.
  std::optional<Index> fixed_count() const {
    if (!options_.samples && source_.prior() == Prior::given) return options_.parameter_draws.rows();
    return options_.samples;
  }

  /// Makes a round of draws, as RoundPlanner::run() does. For each block it calls on_row(drawn, row, shifts)
  /// for each row that it redraws, and then on_block(drawn). Blocks of one `group` come one at a time.
  template <class OnRow, class OnBlock>
  Index run(Index kept, Index wanted, const OnRow& on_row, const OnBlock& on_block) {
    const Index made = rounds_.done(kept);
    return rounds_.run(
        kept, wanted, [&](Index group, Index slot, LaneMask counted, const Block& block, Block& memory) {
          Drawn drawn{group, slot, counted, &block[source_.first_parameter()], std::move(memory)};
          write_expected(drawn);
          const JointPositions joint = joint_positions(
              problem_.table(), streams_[group],
              source_.prior() == Prior::given ? std::optional{made + slot * lanes} : std::nullopt);
          for (const RedrawnRow& row : redrawn_) {
            redraw(row, joint, drawn);
            on_row(drawn, row, drawn.scratch);
          }
          on_block(drawn);
          memory = std::move(drawn.values);
        });
  }

 private:
  struct Part {
    List<Index> parameters;
    RowMatrix features;
  };

  SmaaOptions for_parameters_alone(SmaaOptions options) const {
    options.among = {problem_.table().alternatives()[rows_[0]]};
    return options;
  }

  double own_nanoseconds() const {
    double total = 0.1 * static_cast<double>(rows_.count() * problem_.parameters());
    for (const RedrawnRow& row : redrawn_) total += row.nanoseconds();
    return total;
  }

  void write_expected(Drawn& drawn) const {
    drawn.values.resize(parts_.size() * rows_.size());
    for (Index p = 0; p < parts_.count(); ++p) {
      const Part& part = parts_[p];
      drawn.scratch.clear();
      for (const Index k : part.parameters) drawn.scratch.push_back(drawn.theta[k]);
      run_vectorised(options_.simd,
                     AffineKernel{part.features.data(), zeros_.data(), rows_.count(), part.parameters.count(),
                                  drawn.scratch.data(), &drawn.values[p * rows_.count()]});
    }
  }

  void redraw(const RedrawnRow& row, const JointPositions& joint, Drawn& drawn) {
    drawn.scratch.resize(std::max(drawn.scratch.size(), row.parameters().size()));
    row.draw(streams_[drawn.group], joint, drawn.scratch.data());
    for (Index i = 0; i < row.parameters().count(); ++i) {
      const Index k = row.parameters()[i];
      for (const Index p : parts_of_[k])
        add_product(drawn.values[p * rows_.count() + row.position()], drawn.scratch[i], drawn.theta[k]);
    }
  }

  const AdditiveProblem& problem_;
  List<Index> rows_;
  List<RedrawnRow> redrawn_;
  SmaaOptions options_;
  ValueDraws source_;
  RoundPlanner rounds_;
  List<Part> parts_;
  List<List<Index>> parts_of_;
  Vector zeros_;
  List<RandomStream> streams_;
};

}  // namespace rankwise::detail
