#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "rankwise/detail/models/srmp_checks.hpp"
#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/detail/srmp/level_scale.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::srmp::detail {

/// Which value of an alternative's uncertain cells is meant.
enum class Reading { mean, worst, best };

/// What a Problem holds: its input, and the same in levels.
class EncodedProblem {
 public:
  /// Throws if the shape or a statement does not suit SRMP.
  EncodedProblem(Table table, const Statements& statements, Shape shape = {})
      : table_{std::move(table)}, shape_{std::move(shape)} {
    limits::require(table_.columns(), limits::srmp_criteria, "criteria for SRMP");
    table_.require_directions("SRMP");
    if (table_.tree().has_weights()) refuse("SRMP learns its own weights, so take the weight keys out");
    constraints_.criteria = static_cast<int>(table_.columns());
    check_shape();
    find_levels();
    encode_shape();
    for (const Statement& statement : statements) add(statement);
  }

  /// Appends a statement; or throws, and stays as it was.
  void add(const Statement& statement) {
    statements_.add(statement);
    const Index number = constraints_.statements++;
    try {
      for (const Claim& claim : statement.claims)
        std::visit([&](const auto& said) { encode(said, number); }, claim);
      limits::require(constraints_.pairs.count() + constraints_.rows.count(), limits::srmp_claims,
                      "comparisons for SRMP");
    } catch (const InputError& fault) {
      const std::string where = statements_.describe(number);
      remove_last();
      refuse(where, ": ", fault.what());
    }
  }

  /// Takes off the latest statement. There must be one.
  void remove_last() {
    constraints_ = constraints_.without({--constraints_.statements});
    statements_ = statements_.first(constraints_.statements);
  }

  /// The alternatives.
  const Table& table() const { return table_; }
  /// In the order in which they came.
  const Statements& statements() const { return statements_; }
  /// What is known of the model beforehand.
  const Shape& shape() const { return shape_; }
  /// The shape and the statements, in levels.
  const Constraints& constraints() const { return constraints_; }
  /// A row of the table, in levels.
  const Levels& levels(Index alternative, Reading reading = Reading::mean) const {
    if (reading == Reading::mean || worst_.empty()) return levels_[alternative];
    return (reading == Reading::worst ? worst_ : best_)[alternative];
  }
  bool is_uncertain(Index alternative) const {
    return levels(alternative, Reading::worst) != levels(alternative, Reading::best);
  }
  /// A level in its criterion's units.
  double value_at(Index criterion, int level) const { return scales_[criterion].value_at(level); }

  /// The claim that `left` can stand to `right` like this: by their means, or for some values of their cells.
  Pair pair_of(Index left, Sense sense, Index right, bool by_means) const {
    return {levels(left, by_means ? Reading::mean : Reading::best), sense,
            levels(right, by_means ? Reading::mean : Reading::worst)};
  }

  /// A candidate in the criteria's units. Each profile sits on the worst value in the table that reaches it.
  Model model_of(const Candidate& candidate) const {
    SrmpParameters parameters{table_.criteria(), {}, shape_.known_profiles, {}};
    const int divisor = std::reduce(candidate.weight, std::end(candidate.weight), 0, std::gcd<int, int>);
    for (int j = 0; j < constraints_.criteria; ++j)
      parameters.weights.push_back(candidate.weight[j] / divisor);
    parameters.order.assign(candidate.height, candidate.height + shape_.profiles);
    for (auto h = static_cast<int>(parameters.profiles.count()); h < shape_.profiles; ++h) {
      List<double>& profile = parameters.profiles.emplace_back();
      for (int j = 0; j < constraints_.criteria; ++j)
        profile.push_back(value_at(j, candidate.cut[candidate.step_of(h)].on[j]));
    }
    return Model{std::move(parameters)};
  }

  /// A model of this problem's criteria and count of profiles, in levels.
  Candidate candidate_of(const Model& model) const {
    if (model.criteria().count() != table_.columns() || model.profiles().count() != shape_.profiles) {
      refuse("the previous model has ", model.criteria().count(), " criteria and ", model.profiles().count(),
             " profiles, not ", table_.columns(), " and ", shape_.profiles);
    }
    Candidate candidate;
    std::ranges::copy(model.order(), candidate.height);
    for (Index own = 0; own < table_.columns(); ++own) {
      const Index j = model.column_of(own, table_);
      candidate.weight[j] = static_cast<int>(model.weights()[own]);
      for (int step = 0; step < shape_.profiles; ++step)
        candidate.cut[step].on[j] = scales_[j].level_of(model.profiles()[model.order()[step]][own]);
    }
    return candidate;
  }

  /// What a configuration stays close to, if anything.
  std::optional<Candidate> target_of(Configuration configuration,
                                     const std::optional<Model>& previous) const {
    if (configuration != Configuration::closest) {
      if (previous)
        refuse("only the closest configuration uses a previous model, not ", quote(name_of(configuration)));
      return std::nullopt;
    }
    if (!previous) refuse("the closest configuration needs a previous model");
    return candidate_of(*previous);
  }

  /// The statements that a model breaks, from 0. It uses the model's own comparison, on the table's values.
  List<Index> broken_by(const Model& model) const {
    const RowMatrix values = model.aligned(table_);
    int weight[limits::srmp_criteria] = {};
    for (Index own = 0; own < model.weights().count(); ++own)
      weight[model.column_of(own, table_)] = static_cast<int>(model.weights()[own]);
    List<char> is_broken(statements_.count());
    for (const WeightRow& row : constraints_.rows) {
      if (!row.holds(weight)) is_broken[row.statement] = 1;
    }
    for (Index i = 0; i < statements_.count(); ++i) {
      for (const Claim& claim : statements_[i].claims) {
        const auto* said = std::get_if<Comparison>(&claim);
        if (said == nullptr) continue;
        const auto outcome = model.compare(values.row(table_.alternatives().index_of(said->left)),
                                           values.row(table_.alternatives().index_of(said->right)));
        if (!satisfies(int{outcome > 0} - int{outcome < 0}, said->sense)) is_broken[i] = 1;
      }
    }
    List<Index> broken = indices(statements_.count());
    std::erase_if(broken, [&](Index i) { return is_broken[i] == 0; });
    return broken;
  }

  /// model_of(), after checking that it breaks no statement that the candidate keeps.
  Model checked_model_of(const Candidate& candidate) const {
    Model model = model_of(candidate);
    if (broken_by(model) != constraints_.broken_by(candidate))
      throw SolverError{"an SRMP model failed its check against the statements"};
    return model;
  }

  /// Throws if there are no statements.
  void require_statements() const {
    if (statements_.count() == 0)
      refuse("there are no statements to learn from; compare some alternatives, as in \"A > B\"");
  }

 private:
  void find_levels() {
    levels_ = List<Levels>(table_.rows());
    for (Index j = 0; j < table_.columns(); ++j) {
      const LevelScale& scale = scales_.emplace_back(table_, j, shape_.known_profiles);
      for (Index a = 0; a < table_.rows(); ++a) levels_[a].on[j] = scale.level_of(table_.values()(a, j));
      constraints_.level_count.on[j] = scale.count();
    }
    if (!table_.has_distributions()) return;
    worst_ = best_ = levels_;
    for (const auto& [place, cell] : table_.uncertain_cells()) {
      const auto [a, j] = place;
      if (cell.is_redrawn()) std::tie(worst_[a].on[j], best_[a].on[j]) = scales_[j].ends_of(cell);
    }
  }

  void check_shape() const {
    const auto& [profiles, known_profiles, known_order] = shape_;
    if (profiles < 1) refuse("an SRMP model needs at least one profile, not ", profiles);
    limits::require(profiles, limits::srmp_profiles, "profiles");
    if (!known_profiles.empty() && known_profiles.count() != profiles) {
      refuse("give all ", profiles, " profiles or none, not ", known_profiles.count());
    }
    validate_profiles(table_.criteria(), known_profiles);
    if (!known_order.empty()) validate_profile_order(known_order, profiles);
  }

  void encode_shape() {
    constraints_.profiles = shape_.profiles;
    constraints_.known_order = shape_.known_order;
    for (const List<double>& profile : shape_.known_profiles) {
      Levels& cut = constraints_.known_cuts.emplace_back();
      for (Index j = 0; j < profile.count(); ++j) cut.on[j] = scales_[j].level_of(profile[j]);
    }
  }

  void encode(const Comparison& said, Index number) {
    const Names& names = table_.alternatives();
    constraints_.pairs.push_back(
        {levels_[names.index_of(said.left)], said.sense, levels_[names.index_of(said.right)], number});
  }

  /// A weight in a statement is a share of the total, so the number moves into each factor.
  void encode(const WeightRelation& said, Index number) {
    List<double> factors(table_.columns(), -said.number);
    for (const auto& [factor, name] : said.terms) factors[table_.criterion_names().index_of(name)] += factor;
    if (!std::ranges::all_of(factors, [](double factor) { return std::isfinite(factor); }))
      refuse("its numbers must be finite");
    const double largest = std::abs(std::ranges::max(factors, {}, [](double f) { return std::abs(f); }));
    for (int scale = 1; scale <= limits::srmp_weight_factor; ++scale) {
      WeightRow row{{}, said.sense, number};
      Index j = 0;
      for (; j < factors.count(); ++j) {
        const double scaled = largest > 0 ? factors[j] / largest * scale : 0;
        row.factor[j] = static_cast<int>(std::lround(scaled));
        if (std::abs(scaled - row.factor[j]) > tolerance::sum_noise * scale) break;
      }
      if (j == factors.count()) return constraints_.rows.push_back(row);
    }
    refuse("SRMP weights are whole numbers, so give this statement's numbers to at most 4 digits");
  }

  template <class Other>
  void encode(const Other& /*claim*/, Index /*number*/) {
    refuse(
        "an SRMP model cannot express this; it takes comparisons of two alternatives (>, >=, ~) and "
        "statements on weights");
  }

  Table table_;
  Statements statements_;
  Shape shape_;
  List<LevelScale> scales_;
  List<Levels> levels_;
  List<Levels> worst_;  // This and best_ are empty unless some cell is a distribution.
  List<Levels> best_;
  Constraints constraints_;
};

}  // namespace rankwise::srmp::detail
