#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "rankwise/detail/srmp/pool.hpp"
#include "rankwise/elicit/learner.hpp"

namespace rankwise::srmp::detail {

/// A pool's answers to questions, worked out for 32 models at a time.
class Ballot {
 public:
  /// The problem must outlive it.
  Ballot(const EncodedProblem& problem, const Pool& pool)
      : problem_{problem},
        criteria_{problem.constraints().criteria},
        profiles_{problem.constraints().profiles},
        size_{pool.count()},
        blocks_{ceil_div(size_, lanes)},
        parameters_(blocks_ * (profiles_ + 1) * criteria_),
        slots_(problem.table().rows(), -1),
        answers_(blocks_) {
    // Growing this step by step takes fresh pages from the system each time, for which threads queue.
    supports_.reserve(
        static_cast<std::size_t>(std::min(slots_.count(), most_reserved) * blocks_ * profiles_));
    // Spare lanes weigh nothing, so they are indifferent.
    for (Index i = 0; i < size_; ++i) {
      for (int j = 0; j < criteria_; ++j) {
        parameter(i / lanes, profiles_, j).lane[i % lanes] = pool[i].weight[j];
        for (int step = 0; step < profiles_; ++step)
          parameter(i / lanes, step, j).lane[i % lanes] = pool[i].cut[step].on[j];
      }
    }
  }

  struct Votes {
    int first = 0;
    int second = 0;
    int indifferent = 0;
  };

  Votes votes(elicit::Question question) {
    const Index one = supports_of(question.first);
    const Index other = supports_of(question.second);
    int lead = 0;
    int decided = 0;
    for (Index b = 0; b < blocks_; ++b) {
      Ints signs{};
      for (int step = profiles_ - 1; step >= 0; --step) {
        const Ints& left = supports_[one + b * profiles_ + step];
        const Ints& right = supports_[other + b * profiles_ + step];
        for (int i = 0; i < lanes; ++i) {
          signs.lane[i] = (int{left.lane[i] > right.lane[i]} - int{left.lane[i] < right.lane[i]}) |
                          (signs.lane[i] & -int{left.lane[i] == right.lane[i]});
        }
      }
      for (const int sign : signs.lane) {
        lead += sign;
        decided += sign & 1;
      }
      answers_[b] = signs;
    }
    return {(decided + lead) / 2, (decided - lead) / 2, static_cast<int>(size_) - decided};
  }

  /// The model whose answers on random pairs differ least from those of the others.
  Index medoid(RandomStream& random) {
    List<Ints> distances(blocks_);
    for (int draw = 0; draw < random_pairs; ++draw) {
      const auto cast = draw_disputed(random);
      if (!cast) continue;
      const auto [first, second, indifferent] = *cast;
      // The distance to all answers, less that of an indifferent model.
      const int if_first = indifferent + second - first;
      const int if_second = indifferent + first - second;
      for (Index b = 0; b < blocks_; ++b) {
        const Ints signs = answers_[b];
        Ints& sums = distances[b];
        for (int i = 0; i < lanes; ++i)
          sums.lane[i] += (if_first & -int{signs.lane[i] > 0}) + (if_second & -int{signs.lane[i] < 0});
      }
    }
    return std::ranges::min(indices(size_), {},
                            [&](Index i) { return distances[i / lanes].lane[i % lanes]; });
  }

  /// Of the questions that split the pool most evenly, the one whose answer would remove the most
  /// disagreement on other pairs. Nothing if the pool is unanimous on all.
  std::optional<elicit::Question> most_informative(const List<elicit::Question>& open, RandomStream& random) {
    List<double> order_of(size_ + 1);  // Its sum over the three answers falls as their entropy grows.
    for (Index n = 1; n <= size_; ++n) order_of[n] = static_cast<double>(n) * std::log(share(n, size_));
    List<std::pair<double, Index>> disputed;
    for (Index i = 0; i < open.count(); ++i) {
      const auto [first, second, indifferent] = votes(open[i]);
      const double order = order_of[first] + order_of[second] + order_of[indifferent];
      if (order < 0) disputed.emplace_back(order, i);
    }
    if (disputed.empty()) return std::nullopt;
    List<elicit::Question> shortlist(std::min(disputed.count(), shortlist_size));
    std::ranges::partial_sort(disputed, disputed.begin() + shortlist.count());
    for (Index i = 0; i < shortlist.count(); ++i) shortlist[i] = open[disputed[i].second];
    const List<double> scores = disagreement_removed(shortlist, random);
    return shortlist[std::ranges::max_element(scores) - scores.begin()];
  }

 private:
  using Ints = Lanes<int>;
  static constexpr int random_pairs = 2000;
  static constexpr Index most_reserved = 1000;  // Alternatives whose supports have room from the start.
  static constexpr Index shortlist_size = 32;

  /// How much of the pool's disagreement on random pairs each question's answer would remove: the sum of
  /// squares between its groups of models, less a constant.
  List<double> disagreement_removed(const List<elicit::Question>& questions, RandomStream& random) {
    using Probes = Lanes<std::int16_t>;
    constexpr int rounds = 8;
    List<Probes> by_model(size_ * rounds);
    for (int probe = 0, draw = 0; probe < rounds * lanes && draw < random_pairs; ++draw) {
      if (!draw_disputed(random)) continue;
      for (Index i = 0; i < size_; ++i)
        by_model[i * rounds + probe / lanes].lane[probe % lanes] = static_cast<std::int16_t>(answer(i));
      ++probe;
    }
    List<double> scores;
    for (const elicit::Question question : questions) {
      const auto [first, second, indifferent] = votes(question);
      const int sizes[] = {second, indifferent, first};
      double& score = scores.emplace_back();
      for (int round = 0; round < rounds; ++round) {
        Probes sums[3] = {};
        for (Index i = 0; i < size_; ++i) {
          const Probes own = by_model[i * rounds + round];
          Probes& sum = sums[answer(i) + 1];
          for (int p = 0; p < lanes; ++p) sum.lane[p] = static_cast<std::int16_t>(sum.lane[p] + own.lane[p]);
        }
        for (int group = 0; group < 3; ++group) {
          Index squares = 0;
          for (const Index sum : sums[group].lane) squares += sum * sum;
          score += share(squares, std::max(sizes[group], 1));
        }
      }
    }
    return scores;
  }

  int answer(Index model) const { return answers_[model / lanes].lane[model % lanes]; }

  /// Takes the votes on a random pair, and returns them unless they are unanimous.
  std::optional<Votes> draw_disputed(RandomStream& random) {
    const Votes cast = votes({random.below(slots_.count()), random.below(slots_.count())});
    return std::max({cast.first, cast.second, cast.indifferent}) < size_ ? std::optional{cast} : std::nullopt;
  }

  /// The cuts of each step, then the weights.
  Ints& parameter(Index block, int step, int j) {
    return parameters_[(block * (profiles_ + 1) + step) * criteria_ + j];
  }

  Index supports_of(Index alternative) {
    if (slots_[alternative] >= 0) return slots_[alternative];
    slots_[alternative] = supports_.count();
    for (Index b = 0; b < blocks_; ++b) {
      for (int step = 0; step < profiles_; ++step) {
        Ints sums{};
        for (int j = 0; j < criteria_; ++j) {
          const int level = problem_.levels(alternative).on[j];
          const Ints& cuts = parameter(b, step, j);
          const Ints& weights = parameter(b, profiles_, j);
          for (int i = 0; i < lanes; ++i) sums.lane[i] += weights.lane[i] & -int{level >= cuts.lane[i]};
        }
        supports_.push_back(sums);
      }
    }
    return slots_[alternative];
  }

  const EncodedProblem& problem_;
  int criteria_;
  int profiles_;
  Index size_;
  Index blocks_;
  List<Ints> parameters_;
  List<Index> slots_;  // Where an alternative's supports start, once they are known.
  List<Ints> supports_;
  List<Ints> answers_;  // To the latest question: 1, 0 or -1.
};

}  // namespace rankwise::srmp::detail
