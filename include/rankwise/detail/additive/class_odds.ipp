#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/sorting.hpp"
#include "rankwise/detail/additive/cell_draws.hpp"
#include "rankwise/detail/additive/class_chain.hpp"
#include "rankwise/detail/additive/posterior.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"

namespace rankwise::detail {

/// Sums over the draws of one chain, or of all.
struct ClassSums {
  Matrix probabilities;
  Matrix squares;
  Vector mistaken;  // For each example.
  Vector point;
  Index draws = 0;

  void add(const ClassSums& more) {
    probabilities += more.probabilities;
    squares += more.squares;
    mistaken += more.mistaken;
    point += more.point;
    draws += more.draws;
  }
};

/// Turns a chain's state into each row's class probabilities. Its arguments must outlive it.
class ClassTally {
 public:
  ClassTally(const ClassRegion& classes, const ClassPosterior& posterior)
      : sorting_{classes.sorting()},
        problem_{classes.problem()},
        posterior_{posterior},
        features_{posterior.lift().rows_on_coordinates(problem_.features())},
        offsets_{problem_.features() * posterior.lift().origin()} {
    List<bool> is_stated(problem_.alternatives(), false);
    for (const ClassExample& example : sorting_.examples()) {
      (sorting_.is_doubtful(example.statement) ? is_noisy_ : has_true_examples_) = true;
      if (!sorting_.is_doubtful(example.statement)) is_stated[example.alternative] = true;
    }
    for (Index a = 0; a < problem_.alternatives() && problem_.table().has_distributions(); ++a) {
      CellDraws cells{problem_, a};
      if (cells.count() > 0 && !is_stated[a]) redrawn_.emplace_back(a, std::move(cells));
    }
  }

  ClassSums empty_sums() const {
    const Matrix none = Matrix::Zero(features_.rows(), sorting_.classes().count());
    return {none, none, Vector::Zero(sorting_.examples().count()),
            Vector::Zero(features_.cols() + posterior_.thresholds())};
  }

  /// A fixed model of the cost of one draw.
  double nanoseconds() const {
    return static_cast<double>(features_.size()) / 4 +
           static_cast<double>(4 * features_.rows() * sorting_.classes().count() +
                               redrawn_.count() * (100 + 4 * problem_.parameters()));
  }

  /// A draw that breaks a rank requirement is left out.
  void add(ClassChain& chain, ClassSums& sums) const {
    const Vector point = posterior_.point_at(chain.z());
    const Vector thresholds = point.tail(posterior_.thresholds());
    Vector values = features_ * point.head(features_.cols()) + offsets_;
    for (const RankRow& required : problem_.rank_rows()) {
      const Index rank =
          1 + (values.array() > values[required.alternative] + tolerance::equal_values).count();
      if (rank < required.best || rank > required.worst) return;
    }
    for (Index e = 0; e < sums.mistaken.size() && is_noisy_; ++e) {
      const ClassExample& example = sorting_.examples()[e];
      const double value = values[example.alternative];
      const bool is_outside = (example.worst > 0 && value < thresholds[example.worst - 1]) ||
                              (example.best < thresholds.size() && value >= thresholds[example.best]);
      sums.mistaken[e] += is_outside ? 1 : 0;
    }
    redraw(chain.random(), point, values);
    const Matrix probabilities = probabilities_at(values, thresholds, chain);
    sums.probabilities += probabilities;
    sums.squares += probabilities.cwiseAbs2();
    sums.point += point;
    ++sums.draws;
  }

 private:
  void redraw(RandomStream& random, const Vector& point, Vector& values) const {
    if (redrawn_.empty()) return;
    const Vector theta = posterior_.lift().parameters_at(point.head(features_.cols()));
    const Index joint = random.below(std::max<Index>(1, problem_.table().joint_draws()));
    Vector cells;
    Vector features;
    for (const auto& [a, row] : redrawn_) {
      row.draw(random, joint, cells, features);
      values[a] = features.dot(theta);
    }
  }

  Matrix probabilities_at(const Vector& values, const Vector& thresholds, const ClassChain& chain) const {
    const Index classes = thresholds.size() + 1;
    Matrix found(values.size(), classes);
    found.col(0).setOnes();
    for (Index h = 1; h < classes; ++h) {
      if (is_noisy_) {
        constexpr double far = 60;
        const Eigen::ArrayXf logits =
            (chain.z()[0] * (thresholds[h - 1] - values.array())).min(far).max(-far).cast<float>();
        found.col(h) = (1 + logits.exp()).inverse().cast<double>();
      } else {
        found.col(h) = (values.array() >= thresholds[h - 1] - tolerance::tie).cast<double>();
      }
      found.col(h - 1) -= found.col(h);
    }
    if (!is_noisy_) return found;
    found = (1 - chain.slip_rate()) * found.array().max(0) + chain.slip_rate() / static_cast<double>(classes);
    for (Index e = 0; e < sorting_.examples().count() && has_true_examples_; ++e) {
      const ClassExample& example = sorting_.examples()[e];
      if (sorting_.is_doubtful(example.statement)) continue;
      auto row = found.row(example.alternative);
      row.head(example.worst).setZero();
      row.tail(classes - 1 - example.best).setZero();
      row /= row.sum();
    }
    return found;
  }

  const SortingProblem& sorting_;
  const AdditiveProblem& problem_;
  const ClassPosterior& posterior_;
  RowMatrix features_;
  Vector offsets_;
  List<std::pair<Index, CellDraws>> redrawn_;
  bool is_noisy_ = false;
  bool has_true_examples_ = false;
};

/// Runs independent chains until they agree to the precision. Its arguments must outlive it.
class ClassSampler {
 public:
  ClassSampler(const ClassRegion& classes, const CompatibleSet& set, const ClassOddsOptions& options,
               Watch& watch)
      : classes_{classes},
        options_{options},
        watch_{watch},
        prior_{prior_for(set.problem(), options.prior)},
        posterior_{classes, set, prior_},
        tally_{classes, posterior_},
        sums_(chain_total, tally_.empty_sums()) {
    for (Index c = 0; c < chain_total; ++c)
      chains_.emplace_back(posterior_, RandomStream{options.seed, static_cast<std::uint64_t>(c)},
                           options.simd);
  }

  std::optional<ClassOdds> run() {
    constexpr Index fewest_draws = 64;
    warm_up();
    const Index most = options_.samples ? ceil_div(*options_.samples, chain_total)
                                        : std::max(fewest_draws, affordable_draws());
    Index wanted = options_.samples ? most : fewest_draws;
    for (Index done = 0; done < wanted && watch_.stopped() == Stopped::no;) {
      draw(std::exchange(done, wanted), wanted);
      const double excess = half_width() / options_.precision;
      const double growth = std::clamp(1.1 * excess * excess, 1.2, 4.0);
      if (excess > 1) wanted = std::min(most, static_cast<Index>(growth * static_cast<double>(done)));
    }
    const ClassSums all = total();
    if (all.draws == 0) return std::nullopt;
    ClassOdds odds = summary(all);
    odds.stopped = watch_.stopped();
    if (odds.stopped == Stopped::no && !options_.samples && odds.max_error > options_.precision)
      odds.stopped = Stopped::work_limit;
    return odds;
  }

 private:
  static constexpr Index chain_total = 8;

  template <class Work>
  void on_each_chain(const Work& work) {
    parallel_for(chain_total, watch_.threads(), work);
  }

  Index affordable_draws() const {
    constexpr double nanoseconds_at_default = 4e9;
    constexpr double default_precision = 0.01;
    const double step =
        300 + static_cast<double>(3 * posterior_.sides().rows() + posterior_.margins().rows() +
                                  20 * posterior_.scalars().rows());
    const double one_draw = tally_.nanoseconds() + step * static_cast<double>(posterior_.dimension());
    const double work =
        nanoseconds_at_default * std::max(1.0, std::pow(default_precision / options_.precision, 2));
    return static_cast<Index>(std::min(work / one_draw, static_cast<double>(limits::samples))) / chain_total;
  }

  /// Each window's mean gives the directions of the next, until the density stops rising. Slips wait until
  /// then: far from the mode they would explain every label, and leave nothing to climb.
  void warm_up() {
    constexpr Index longest = 16;
    constexpr Index most_windows = 40;
    Vector centre = chains_[0].z();
    double last = -infinity;
    for (Index window = 0; window < most_windows; ++window) {
      const Index sweeps = std::min(longest, 2 * (window + 2));
      const double density = run_window(sweeps, centre);
      if (window >= 3 && density < last + std::sqrt(static_cast<double>(centre.size())) / 2) break;
      last = density;
    }
    for (ClassChain& chain : chains_) chain.learn_slips();
    run_window(longest, centre);
    run_window(longest, centre);
  }

  /// Moves the centre, and returns the mean logarithm of the density.
  double run_window(Index sweeps, Vector& centre) {
    if (watch_.stopped() != Stopped::no) return -infinity;
    moves_.emplace(posterior_, posterior_.directions_at(centre));
    Matrix means = Matrix::Zero(centre.size(), chain_total);
    Vector densities = Vector::Zero(chain_total);
    on_each_chain([&](Index c) {
      for (Index s = 0; s < sweeps && watch_.keep_going("burn-in", share(s, sweeps)); ++s) {
        chains_[c].sweep(*moves_, coordinates_);
        means.col(c) += chains_[c].z() / chains_[c].z()[0];
        densities[c] += chains_[c].density() / static_cast<double>(sweeps);
      }
    });
    double log_sharpness = 0;
    for (const ClassChain& chain : chains_) log_sharpness += std::log(chain.z()[0]) / chain_total;
    centre = means.rowwise().sum();
    centre *= std::exp(log_sharpness) / centre[0];
    return densities.mean();
  }

  void draw(Index from, Index to) {
    constexpr Index between_polls = 4;
    on_each_chain([&](Index c) {
      for (Index s = from; s < to; ++s) {
        const double fraction = share(c * (to - from) + s - from, chain_total * (to - from));
        if ((s - from) % between_polls == 0 && !watch_.keep_going("sampling", fraction)) return;
        chains_[c].sweep(*moves_, coordinates_);
        tally_.add(chains_[c], sums_[c]);
      }
    });
  }

  ClassSums total() const {
    ClassSums all = tally_.empty_sums();
    for (const ClassSums& sums : sums_) all.add(sums);
    return all;
  }

  static Matrix variances(const ClassSums& all) {
    const auto draws = static_cast<double>(all.draws);
    return (all.squares / draws - (all.probabilities / draws).cwiseAbs2()).cwiseMax(0);
  }

  /// The spread between the chains, pooled over all entries, gives the autocorrelation time.
  double half_width() const {
    constexpr double students_t = 2.365;
    if (std::ranges::any_of(sums_, [](const ClassSums& sums) { return sums.draws == 0; })) return 1;
    const ClassSums all = total();
    const auto draws = static_cast<double>(all.draws);
    const Matrix within = variances(all);
    double between = 0;
    for (const ClassSums& sums : sums_) {
      const auto own = static_cast<double>(sums.draws);
      between +=
          own * (sums.probabilities / own - all.probabilities / draws).squaredNorm() / (chain_total - 1);
    }
    const double inflation = std::max(1.0, between / (within.sum() + tolerance::tie));
    // Where every draw agreed, the rule of three still leaves room for what was never seen.
    return std::min(1.0, std::max(students_t * std::sqrt(within.maxCoeff() * inflation / draws), 3 / draws));
  }

  ClassOdds summary(const ClassSums& all) const {
    const SortingProblem& sorting = classes_.sorting();
    const auto draws = static_cast<double>(all.draws);
    const Vector mean = all.point / draws;
    const Vector theta = posterior_.lift().parameters_at(mean.head(posterior_.lift().coordinates()));
    ClassOdds odds{.alternatives = sorting.table().alternatives(),
                   .probabilities = all.probabilities / draws,
                   .assigned = List<Index>(sorting.table().rows()),
                   .mean = {{classes_.problem().feature_map(), theta},
                            sorting.classes().labels(),
                            mean.tail(posterior_.thresholds())},
                   .values = classes_.problem().features() * theta,
                   .prior = prior_,
                   .seed = options_.seed,
                   .samples = all.draws,
                   .max_error = half_width()};
    for (Index a = 0; a < odds.assigned.count(); ++a) odds.probabilities.row(a).maxCoeff(&odds.assigned[a]);
    name_suspects(all.mistaken / draws, odds);
    Vector disagreement = variances(all).rowwise().sum();
    for (const ClassExample& example : sorting.examples()) {
      if (example.worst == example.best) disagreement[example.alternative] = 0;
    }
    for (const std::string& name : options_.skipped) disagreement[odds.alternatives.index_of(name)] = 0;
    Index next = 0;
    if (disagreement.maxCoeff(&next) > tolerance::clear_gap) odds.next = next;
    return odds;
  }

  void name_suspects(const Vector& mistaken, ClassOdds& odds) const {
    const SortingProblem& sorting = classes_.sorting();
    Vector surprise(mistaken.size());
    Index doubtful = 0;
    for (Index e = 0; const ClassExample& example : sorting.examples()) {
      doubtful += sorting.is_doubtful(example.statement) ? 1 : 0;
      surprise[e++] = -odds.probabilities.row(example.alternative)
                           .segment(example.worst, example.best - example.worst + 1)
                           .sum();
    }
    if (doubtful == 0) return;
    odds.error_rate = mistaken.sum() / static_cast<double>(doubtful);
    for (const Index e : descending_order(surprise)) {
      const ClassExample& example = sorting.examples()[e];
      if (mistaken[e] <= 0.5) continue;
      odds.suspects.push_back({example.statement, example.alternative,
                               sorting.statements().describe(example.statement), mistaken[e]});
    }
  }

  const ClassRegion& classes_;
  const ClassOddsOptions& options_;
  Watch& watch_;
  Prior prior_;
  ClassPosterior posterior_;
  ClassTally tally_;
  List<ClassSums> sums_;
  List<ClassChain> chains_;
  std::optional<ClassMoves> moves_;
  ClassMoves coordinates_{posterior_, posterior_.coordinate_directions()};
};

/// Throws unless the statements that are not doubtful can all hold.
inline void require_true_statements_hold(const ClassRegion& classes, Watch& watch) {
  if (classes.point_in(classes.with_true_examples())) return;
  const SortingProblem& sorting = classes.sorting();
  List<Rows> bundles = classes.bundles(sorting.statements().count());
  for (Index i = 0; i < bundles.count(); ++i) {
    if (sorting.is_doubtful(i)) bundles[i].clear();
  }
  if (auto members = minimal_obstacle(classes.problem(), classes.of_model(), bundles, watch))
    throw InconsistentStatements{{{std::move(*members), sorting.statements()}, watch.stopped()}};
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE std::optional<ClassOdds> class_odds(const SortingProblem& problem,
                                                    const ClassOddsOptions& options, const Control& control) {
  SmaaOptions{.precision = options.precision, .samples = options.samples, .prior = options.prior}.validate();
  for (const std::string& name : options.skipped)
    static_cast<void>(problem.table().alternatives().index_of(name));
  Watch watch{control};
  const AdditiveProblem functions = problem.learning_problem();
  const detail::ClassRegion classes{problem, functions};
  detail::require_true_statements_hold(classes, watch);
  return detail::ClassSampler{classes, CompatibleSet{functions}, options, watch}.run();
}

}  // namespace rankwise
