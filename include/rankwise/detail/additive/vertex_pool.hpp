#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/polytope/affine_hull.hpp"
#include "rankwise/detail/polytope/sign_search.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::detail {

/// With few alternatives, rounding the set takes longer than all their programs.
inline std::optional<SignSearch> sign_search_for(const CompatibleSet& set, Index alternatives) {
  constexpr Index most_dimensions = 100;
  if (alternatives <= set.dimension() || set.dimension() > most_dimensions) return std::nullopt;
  return sign_search_over(set.polytope(), set.hull());
}

/// A point on the boundary of a polyhedron and, if it is a vertex, what its edges prove about objectives.
struct Vertex {
  Vector theta;
  std::optional<Matrix> edges = {};
  /// How far along each edge any point of the polyhedron can be. Empty if that is not known.
  Vector reach = {};

  /// The most by which an objective can be lower elsewhere than here.
  double greatest_fall(const Vector& objective) const {
    if (!edges) return infinity;
    const double noise = tolerance::tie * objective.lpNorm<Eigen::Infinity>();
    double fall = 0;
    for (Index e = 0; e < edges->cols(); ++e) {
      const double slope = edges->col(e).dot(objective);
      if (slope >= -noise) continue;
      if (reach.size() == 0) return infinity;
      fall -= slope * reach[e];
    }
    return fall;
  }
};

/// Where the threads of one run pass their vertices on to each other.
struct VertexExchange {
  std::mutex mutex;
  List<std::shared_ptr<const Vertex>> vertices;
};

/// Minimises U(a) − U(b) over one polyhedron for many pairs, and keeps each optimal vertex for the pairs to
/// come. A kept vertex answers a pair as a counter-example, if it is low enough, or as a proof, if its edges
/// do not lead far enough down. Next comes a sign search, if there is one. Only then does the solver run.
class VertexPool {
 public:
  /// θ is the polyhedron's first coordinates. `features` and any exchange must outlive the pool.
  VertexPool(const FeatureRows& features, Polytope polyhedron, VertexExchange* exchange = nullptr,
             std::optional<SignSearch> search = {})
      : features_{features},
        polyhedron_{std::move(polyhedron)},
        solver_{polyhedron_.program()},
        exchange_{exchange},
        search_{std::move(search)},
        capacity_{chunk * std::clamp(most_rows_of_chunks / std::max(features.rows(), features.cols()),
                                     fewest_chunks, most_chunks)},
        keeps_parameters_{features.is_matrix() && features.cols() <= few_parameters &&
                          features.rows() > many_rows},
        gap_terms_(keeps_parameters_ ? features.cols() : 2) {
    for (Index k = 0; k < gap_terms_.count(); ++k) gap_terms_[k].column = k;
  }

  /// The kept vertex where U(a) − U(b) is least, or an early one where it is below `low_enough`.
  struct Lowest {
    Index chunk = -1;
    float gap = std::numeric_limits<float>::infinity();  ///< In single precision.
  };
  Lowest lowest(Index a, Index b, float low_enough) {
    set_gap_terms(a, b);
    Lowest best;
    run_vectorised(SimdWidth::widest,
                   FindLowest{values_, gap_terms_, last_hit_, low_enough, best, gaps_.data()});
    if (best.gap < low_enough) last_hit_ = best.chunk;
    return best;
  }

  /// The minimum of difference · θ; or else a value of it at or below `enough.lower`, or a lower bound above
  /// `enough.upper`. Nothing if rounding defeats the solver, as it can where the polyhedron is all but flat.
  /// A hint must be from the latest call of lowest().
  std::optional<double> minimum(const Vector& difference, Lowest hint, lp::Bounds enough) {
    double known = infinity;
    if (hint.chunk >= 0) {
      const Index row = std::ranges::find(gaps_, hint.gap) - gaps_.begin();
      const Vertex& vertex = *vertices_[hint.chunk * chunk + row];
      known = difference.dot(vertex.theta);
      if (known <= enough.lower) return known;
      const double fall = vertex.greatest_fall(difference);
      if (fall == 0 || known - fall > enough.upper + clearance) return known - fall;
    }
    if (const std::optional<double> found = searched(difference, enough, known)) return found;
    ++programs_;
    const lp::Result least = solver_.optimize(lp::Goal::minimize, lp::terms_of(difference));
    if (!least.optimal()) return std::nullopt;
    if (least.objective() < known - rounding_tolerance)
      share(vertex_at(least.values().head(features_.cols())));
    return least.objective();
  }

  std::int64_t programs_solved() const { return programs_; }

 private:
  /// Vertices are kept in chunks of this many, so that one pair is compared at all of them at once.
  static constexpr Index chunk = 64;
  static constexpr Index fewest_chunks = 4;
  static constexpr Index most_chunks = 64;
  /// It holds the pool to about 128 MB.
  static constexpr Index most_rows_of_chunks = Index{1} << 19;
  /// The sign search starts once there is a vertex for each so many pairs.
  static constexpr Index pairs_for_a_vertex = 4000;
  static constexpr Index points_for_one_kept = 4;
  /// An edge that leaves a side more slowly than this gives no useful bound on its length.
  static constexpr double least_useful_rate = 1e-6;
  /// How far past a level a value must be, unless a program found it.
  static constexpr double clearance = tolerance::clear_gap;
  /// With more parameters, two pairs hardly ever have optima close together, and edges cost more than they
  /// save.
  static constexpr Index most_parameters_for_edges = 24;
  /// The values of many rows miss the cache, so with few parameters it is quicker to work each gap out.
  static constexpr Index few_parameters = 16;
  static constexpr Index many_rows = 1500;
  using Chunk = Eigen::Array<float, chunk, Eigen::Dynamic>;

  /// A column of a chunk, and what it is multiplied by in a pair's gap.
  struct GapTerm {
    Index column = 0;
    float factor = 0;
  };

  void set_gap_terms(Index a, Index b) {
    if (!keeps_parameters_) {
      gap_terms_[0] = {a, 1};
      gap_terms_[1] = {b, -1};
      return;
    }
    const RowMatrix& rows = features_.matrix();
    const double* const upper = &rows.coeffRef(a, 0);
    const double* const lower = &rows.coeffRef(b, 0);
    for (GapTerm& term : gap_terms_)
      term.factor = static_cast<float>(upper[term.column] - lower[term.column]);
  }

  struct FindLowest {
    const List<Chunk>& chunks;
    const List<GapTerm>& terms;
    Index first;
    float low_enough;
    Lowest& best;
    float* best_gaps;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Floats = typename V::Floats;
      constexpr int vectors = chunk / V::floats;
      for (Index k = 0; k < chunks.count() && best.gap >= low_enough; ++k) {
        const Index c = first + k < chunks.count() ? first + k : first + k - chunks.count();
        Floats gaps[vectors] = {};
        for (const auto& [column, factor] : terms) {
          const float* const numbers = chunks[c].data() + column * chunk;
#pragma GCC unroll 16
          for (int v = 0; v < vectors; ++v) {
            Floats some;
            load(some, numbers + Index{v} * V::floats);
            gaps[v] += factor * some;
          }
        }
        Floats least = gaps[0];
#pragma GCC unroll 16
        for (int v = 1; v < vectors; ++v) least = gaps[v] < least ? gaps[v] : least;
        Vectors16::Floats parts[V::floats / 4];
        load(parts, &least);
        for (const Vectors16::Floats& part : parts) parts[0] = part < parts[0] ? part : parts[0];
        const float gap = std::min(std::min(parts[0][0], parts[0][1]), std::min(parts[0][2], parts[0][3]));
        if (gap >= best.gap) continue;
        best = {c, gap};
        store(best_gaps, gaps);
      }
    }
  };

  std::optional<double> searched(const Vector& difference, lp::Bounds enough, double known) {
    // Only programs give vertices with edges, and the more pairs there are, the more those save.
    if (!search_ ||
        std::max<std::int64_t>(programs_, kept_) < features_.rows() * features_.rows() / pairs_for_a_vertex)
      return std::nullopt;
    const lp::Bounds levels{enough.lower - clearance, enough.upper + clearance};
    auto found = search_->search(difference, levels, known > levels.upper ? 1 : 0.5);
    if (!found) return std::nullopt;
    // Keeping a point costs more than finding it, and the next few would be much like it.
    if (found->point.size() > 0 && points_found_++ % points_for_one_kept == 0)
      share({std::move(found->point)});
    return found->value;
  }

  Vertex vertex_at(Vector theta) {
    if (features_.cols() > most_parameters_for_edges) return {std::move(theta)};
    Vertex vertex{std::move(theta), solver_.edges().topRows(features_.cols())};
    // Each side's depth takes a program, which pays only once the pairs have taken as many.
    const List<LinearConstraint>& sides = polyhedron_.inequalities();
    if (polyhedron_.coordinates() > features_.cols() || programs_ < sides.count()) return vertex;
    while (depths_.count() < sides.count()) {
      const LinearConstraint& side = sides[depths_.count()];
      const lp::Result farthest = solver_.optimize(lp::Goal::minimize, side.terms);
      depths_.push_back(farthest.optimal() ? side.value - farthest.objective() : infinity);
    }
    // If no edge leads towards a side, none can be followed past that side's depth.
    vertex.reach = Vector::Constant(vertex.edges->cols(), infinity);
    for (Index i = 0; i < sides.count(); ++i) {
      if (sides[i].slack(vertex.theta) > rounding_tolerance) continue;
      const Vector rates = along(sides[i].terms, *vertex.edges);
      if (rates.size() == 0 || rates.maxCoeff() > tolerance::tie) continue;
      for (Index e = 0; e < rates.size(); ++e) {
        if (rates[e] < -least_useful_rate)
          vertex.reach[e] = std::min(vertex.reach[e], depths_[i] / -rates[e]);
      }
    }
    return vertex;
  }

  void share(Vertex found) {
    List<std::shared_ptr<const Vertex>> news{std::make_shared<const Vertex>(std::move(found))};
    if (exchange_ != nullptr && taken_ < capacity_) {
      const std::lock_guard lock{exchange_->mutex};
      exchange_->vertices.push_back(news[0]);
      news.assign(exchange_->vertices.begin() + std::exchange(taken_, exchange_->vertices.count()),
                  exchange_->vertices.end());
    }
    for (auto& vertex : news) keep(std::move(vertex));
  }

  void keep(std::shared_ptr<const Vertex> vertex) {
    const Index slot = kept_++ % capacity_;  // When the pool is full, the oldest makes way.
    const Vector values = keeps_parameters_ ? vertex->theta : features_ * vertex->theta;
    const bool starts_chunk = slot / chunk == values_.count();
    Chunk& rows = starts_chunk ? values_.emplace_back(chunk, values.size()) : values_[slot / chunk];
    for (Index a = 0; a < values.size(); ++a) {  // The unused rows of a chunk repeat its first.
      std::fill_n(&rows(slot % chunk, a), starts_chunk ? chunk : 1, static_cast<float>(values[a]));
    }
    (slot == vertices_.count() ? vertices_.emplace_back() : vertices_[slot]) = std::move(vertex);
  }

  const FeatureRows& features_;
  Polytope polyhedron_;
  lp::Solver solver_;
  VertexExchange* exchange_;
  std::optional<SignSearch> search_;
  Index capacity_;
  bool keeps_parameters_;
  List<GapTerm> gap_terms_;
  List<double> depths_;
  List<std::shared_ptr<const Vertex>> vertices_;
  List<Chunk> values_;               // Each alternative's value at each vertex, or else its θ.
  std::array<float, chunk> gaps_{};  // In the chunk that lowest() last gave.
  Index last_hit_ = 0;               // Neighbouring pairs tend to fail in the same chunk.
  Index kept_ = 0;
  Index taken_ = 0;
  std::int64_t programs_ = 0;
  Index points_found_ = 0;
};

}  // namespace rankwise::detail
