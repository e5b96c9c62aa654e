#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>

#include "rankwise/additive/next_question.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/detail/additive/answer_judge.hpp"
#include "rankwise/detail/additive/stored_draws.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/elicit/learner.hpp"

namespace rankwise::detail {

/// Sampled values, grouped by who holds the first place that the samples disagree on.
class QuestionScorer {
 public:
  /// `values` has a row for each alternative and a column for each sample.
  QuestionScorer(const RowMatrix& values, Index top)
      : samples_{values.cols()}, means_{values.rowwise().mean()}, remoteness_(values.rows()) {
    List<Index> holder(samples_);
    List<bool> is_placed(values.rows(), false);
    Eigen::RowVectorXd held;
    for (Index place = 0; place < std::min(top, values.rows()) && !is_open_; ++place) {
      held.setConstant(samples_, -infinity);
      for (Index a = 0; a < values.rows(); ++a) {
        for (Index s = 0; s < samples_ && !is_placed[a]; ++s) {
          if (values(a, s) <= held[s]) continue;
          held[s] = values(a, s);
          holder[s] = a;
        }
      }
      is_open_ = std::ranges::count(holder, holder[0]) < samples_;
      is_placed[holder[0]] = true;
    }
    for (Index a = 0; a < values.rows(); ++a) remoteness_[a] = (values.row(a) - held).cwiseAbs().minCoeff();
    // Every answer is part of the whole ranking, so then it tells its own entropy.
    about_ranking_ = top >= values.rows() - 1 && values.rows() > 2;
    if (about_ranking_) std::ranges::fill(holder, 0);
    group(values, holder);
    for (Index k = 0; k <= samples_; ++k)
      x_log_x_.push_back(k == 0 ? 0 : static_cast<double>(k) * std::log2(static_cast<double>(k)));
  }

  bool is_open() const { return is_open_; }
  const Vector& means() const { return means_; }
  /// How near an alternative ever comes to the open place. Small is near.
  double remoteness(Index a) const { return remoteness_[a]; }

  /// The mutual information between the answer and the holder of the open place.
  InformativeQuestion score(Index a, Index b) const {
    const Block* mine = &blocks_[a * ends_.back()];
    const Block* theirs = &blocks_[b * ends_.back()];
    Index wins = 0;
    double given_holder = 0;
    for (Index g = 0, at = 0; g < ends_.count(); ++g) {
      int lanes_won[width] = {};
      for (; at < ends_[g]; ++at) {
        for (int l = 0; l < width; ++l) lanes_won[l] += mine[at].lane[l] > theirs[at].lane[l] ? 1 : 0;
      }
      const Index won = std::accumulate(lanes_won, lanes_won + width, 0);
      wins += won;
      given_holder += entropy(won, sizes_[g]);
    }
    const double bits = entropy(wins, samples_) - (about_ranking_ ? 0 : given_holder);
    return {a, b, share(wins, samples_), bits / static_cast<double>(samples_)};
  }

 private:
  static constexpr int width = 8;
  struct Block {
    float lane[width];
  };

  /// Of a split, times its size.
  double entropy(Index part, Index whole) const {
    return x_log_x_[whole] - x_log_x_[part] - x_log_x_[whole - part];
  }

  /// Each group fills whole blocks. The padding is 0 for everyone, so no one wins there.
  void group(const RowMatrix& values, const List<Index>& holder) {
    List<List<Index>> members(values.rows());
    for (Index s = 0; s < samples_; ++s) members[holder[s]].push_back(s);
    std::erase_if(members, [](const List<Index>& group) { return group.empty(); });
    for (const List<Index>& group : members) {
      sizes_.push_back(group.count());
      ends_.push_back((ends_.empty() ? 0 : ends_.back()) + ceil_div(group.count(), width));
    }
    blocks_ = List<Block>(values.rows() * ends_.back());
    for (Index a = 0; a < values.rows(); ++a) {
      for (Index g = 0; g < members.count(); ++g) {
        Block* const first = &blocks_[a * ends_.back() + (g == 0 ? 0 : ends_[g - 1])];
        for (Index k = 0; k < sizes_[g]; ++k)
          first[k / width].lane[k % width] = static_cast<float>(values(a, members[g][k]));
      }
    }
  }

  Index samples_;
  Vector means_;
  Vector remoteness_;
  bool is_open_ = false;
  bool about_ranking_ = false;
  List<Index> sizes_;
  List<Index> ends_;
  List<Block> blocks_;
  List<double> x_log_x_;
};

/// Each alternative's value under sampled functions, or under one function if none could be sampled.
inline RowMatrix sampled_values(const CompatibleSet& set, const QuestionOptions& options, Watch& watch) {
  const AdditiveProblem& problem = set.problem();
  const SmaaOptions sampling{.samples = options.samples, .seed = options.seed, .prior = options.prior};
  sampling.validate();
  ValueDraws source{set, sampling, watch, ValueDraws::Keep::expected_values};
  const StoredDraws stored = store_draws(source, indices(problem.alternatives()), options.samples, watch);
  if (stored.count() > 0)
    return stored.draws.topLeftCorner(stored.count(), problem.alternatives()).transpose();
  const Vector inside = problem.feature_rows() * set.interior();
  RowMatrix values(problem.alternatives(), 1);
  for (Index a = 0; a < values.rows(); ++a) values(a, 0) = inside[set.tie_leader(a)];
  return values;
}

/// Of the allowed pairs, or else of all, those that come nearest to the open place. The others say little of
/// it.
inline List<elicit::Question> promising_pairs(const QuestionScorer& scorer,
                                              const List<elicit::Question>* allowed) {
  constexpr Index most = 1'500;
  List<elicit::Question> pairs = allowed != nullptr ? *allowed : List<elicit::Question>{};
  if (allowed == nullptr) {
    List<Index> nearest = indices(scorer.means().size());
    std::ranges::stable_sort(nearest, {}, [&](Index a) { return scorer.remoteness(a); });
    for (Index i = 1; i < nearest.count() && pairs.count() < most; ++i) {
      for (Index j = 0; j < i; ++j) pairs.push_back({nearest[j], nearest[i]});
    }
  } else if (pairs.count() > most) {
    const auto nearness = [&](elicit::Question pair) {
      return std::tuple{std::max(scorer.remoteness(pair.first), scorer.remoteness(pair.second)), pair.first,
                        pair.second};
    };
    std::ranges::nth_element(pairs, pairs.begin() + most, {}, nearness);
    pairs.resize(most);
    std::ranges::sort(pairs, {}, nearness);
  }
  return pairs;
}

inline std::optional<InformativeQuestion> best_question(const CompatibleSet& set,
                                                        const List<elicit::Question>* allowed,
                                                        const QuestionOptions& options) {
  if (options.top < 1) refuse("the number of places to settle must be at least 1, not ", options.top);
  require_pairwise_size(set.problem().alternatives());
  Watch watch{options.control};
  const QuestionScorer scorer{sampled_values(set, options, watch), options.top};
  std::optional<InformativeQuestion> best;
  for (const auto& [first, second] :
       scorer.is_open() ? promising_pairs(scorer, allowed) : List<elicit::Question>{}) {
    const InformativeQuestion found = scorer.score(first, second);
    if (found.information > (best ? best->information : 0) + tolerance::tie) best = found;
  }
  if (best) return best;
  BitMatrix may_ask{allowed != nullptr ? scorer.means().size() : 0};
  for (Index k = 0; allowed != nullptr && k < allowed->count(); ++k)
    may_ask.set((*allowed)[k].first, (*allowed)[k].second);
  const List<Index> order = descending_order(scorer.means());
  AnswerJudge judge{set};
  // While each is necessarily as good as the next, so it is as all those that follow.
  auto chain_end = order.begin();
  const bool has_many_pairs = allowed == nullptr || allowed->count() > order.count();
  while (has_many_pairs && chain_end + 1 != order.end() && watch.keep_going("choosing a question", 0) &&
         !judge.can_be(chain_end[1], Sense::strict, *chain_end))
    ++chain_end;
  for (auto leader = order.begin(); leader != order.end(); ++leader) {
    for (auto rival = std::max(leader, chain_end) + 1; rival != order.end(); ++rival) {
      if (allowed != nullptr && !may_ask(*leader, *rival) && !may_ask(*rival, *leader)) continue;
      if (!watch.keep_going("choosing a question", 0) ||
          (judge.can_be(*rival, Sense::strict, *leader) && judge.can_be(*leader, Sense::strict, *rival)))
        return scorer.score(*leader, *rival);
    }
  }
  return std::nullopt;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE std::optional<InformativeQuestion> next_question(const CompatibleSet& set,
                                                                 const QuestionOptions& options) {
  return detail::best_question(set, nullptr, options);
}

RANKWISE_INLINE std::optional<InformativeQuestion> next_question_among(const CompatibleSet& set,
                                                                       const List<elicit::Question>& allowed,
                                                                       const QuestionOptions& options) {
  const Index count = set.problem().alternatives();
  for (const auto& [first, second] : allowed) {
    if (std::min(first, second) < 0 || std::max(first, second) >= count)
      detail::refuse("a question names the rows ", first, " and ", second, ", but the table has ", count);
  }
  return detail::best_question(set, &allowed, options);
}

}  // namespace rankwise
