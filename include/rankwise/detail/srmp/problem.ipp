#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/models/srmp.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp {

RANKWISE_INLINE Problem::Problem(Table table, const Statements& statements, Shape shape)
    : table_{std::move(table)}, shape_{std::move(shape)} {
  limits::require(table_.columns(), limits::srmp_criteria, "criteria for SRMP");
  constraints_.criteria = static_cast<int>(table_.columns());
  find_levels();
  read_shape();
  for (const Statement& statement : statements) add(statement);
}

RANKWISE_INLINE void Problem::add(const Statement& statement) {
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
    detail::refuse(where, ": ", fault.what());
  }
}

RANKWISE_INLINE void Problem::remove_last() {
  constraints_ = constraints_.without({--constraints_.statements});
  statements_ = statements_.first(constraints_.statements);
}

RANKWISE_INLINE Model Problem::model_of(const Candidate& candidate) const {
  SrmpParameters parameters{table_.criteria(), {}, shape_.known_profiles, {}};
  const int divisor = std::reduce(candidate.weight, std::end(candidate.weight), 0, std::gcd<int, int>);
  for (int j = 0; j < constraints_.criteria; ++j) parameters.weights.push_back(candidate.weight[j] / divisor);
  parameters.order.assign(candidate.height, candidate.height + shape_.profiles);
  for (auto h = static_cast<int>(parameters.profiles.count()); h < shape_.profiles; ++h) {
    List<double>& profile = parameters.profiles.emplace_back();
    for (int j = 0; j < constraints_.criteria; ++j)
      profile.push_back(gain(j, value_at(j, candidate.cut[candidate.step_of(h)].on[j])));
  }
  return Model{std::move(parameters)};
}

RANKWISE_INLINE Candidate Problem::candidate_of(const Model& model) const {
  if (model.criteria().count() != table_.columns() || model.profiles().count() != shape_.profiles) {
    detail::refuse("the previous model has ", model.criteria().count(), " criteria and ",
                   model.profiles().count(), " profiles, not ", table_.columns(), " and ", shape_.profiles);
  }
  Candidate candidate;
  std::ranges::copy(model.order(), candidate.height);
  for (Index own = 0; own < table_.columns(); ++own) {
    const Index j = model.column_of(own, table_);
    candidate.weight[j] = static_cast<int>(model.weights()[own]);
    for (int step = 0; step < shape_.profiles; ++step)
      candidate.cut[step].on[j] = level_of(j, model.profiles()[model.order()[step]][own]);
  }
  return candidate;
}

RANKWISE_INLINE std::optional<Candidate> Problem::target_of(Configuration configuration,
                                                            const std::optional<Model>& previous) const {
  if (configuration != Configuration::closest) return std::nullopt;
  if (!previous) detail::refuse("the closest configuration needs a previous model");
  return candidate_of(*previous);
}

RANKWISE_INLINE List<Index> Problem::broken_by(const Model& model) const {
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
  List<Index> broken = detail::indices(statements_.count());
  std::erase_if(broken, [&](Index i) { return is_broken[i] == 0; });
  return broken;
}

RANKWISE_INLINE Model Problem::checked_model_of(const Candidate& candidate) const {
  Model model = model_of(candidate);
  if (broken_by(model) != constraints_.broken_by(candidate))
    throw SolverError{"an SRMP model failed its check against the statements"};
  return model;
}

RANKWISE_INLINE void Problem::require_statements() const {
  if (statements_.count() == 0)
    detail::refuse("there are no statements to learn from; compare some alternatives, as in \"A > B\"");
}

RANKWISE_INLINE double Problem::gain(Index j, double value) const {
  return table_.criteria()[j].direction == Direction::minimize ? 0 - value : value;
}

RANKWISE_INLINE int Problem::level_of(Index j, double value) const {
  return static_cast<int>(std::ranges::lower_bound(gains_[j], gain(j, value)) - gains_[j].begin());
}

RANKWISE_INLINE double Problem::value_at(Index j, int level) const {
  const List<double>& gains = gains_[j];
  if (level < gains.count()) return gains[level];
  if (!table_.criteria()[j].scale.levels.empty()) return gains.back() + 1;
  // The next round number, at about a tenth of the spread.
  const double spread = gains.back() - gains.front();
  const double exponent = spread > 0 ? std::floor(std::log10(spread)) - 1 : 0;
  const double unit = std::pow(10.0, std::abs(exponent));
  const double beyond = exponent < 0 ? (std::round(gains.back() * unit) + 1) / unit
                                     : (std::round(gains.back() / unit) + 1) * unit;
  return std::isfinite(beyond) && beyond > gains.back() ? beyond : std::nextafter(gains.back(), infinity);
}

RANKWISE_INLINE void Problem::find_levels() {
  levels_ = List<Levels>(table_.rows());
  List<std::pair<double, Index>> column(table_.rows());
  for (Index j = 0; j < table_.columns(); ++j) {
    for (Index a = 0; a < table_.rows(); ++a) column[a] = {gain(j, table_.values()(a, j)), a};
    std::ranges::sort(column, {}, &std::pair<double, Index>::first);
    List<double>& gains = gains_.emplace_back();
    for (const auto& [value, a] : column) {
      if (gains.empty() || gains.back() != value) gains.push_back(value);
      levels_[a].on[j] = static_cast<int>(gains.count() - 1);
    }
    constraints_.level_count.on[j] = static_cast<int>(gains.count());
  }
}

RANKWISE_INLINE void Problem::read_shape() {
  const auto& [profiles, known_profiles, known_order] = shape_;
  if (profiles < 1) detail::refuse("an SRMP model needs at least one profile, not ", profiles);
  limits::require(profiles, limits::srmp_profiles, "profiles");
  if (!known_profiles.empty() && known_profiles.count() != profiles) {
    detail::refuse("give all ", profiles, " profiles or none, not ", known_profiles.count());
  }
  detail::validate_profiles(table_.criteria(), known_profiles);
  if (!known_order.empty()) detail::validate_profile_order(known_order, profiles);
  constraints_.profiles = profiles;
  constraints_.known_order = known_order;
  for (const List<double>& profile : known_profiles) {
    Levels& cut = constraints_.known_cuts.emplace_back();
    for (Index j = 0; j < profile.count(); ++j) cut.on[j] = level_of(j, profile[j]);
  }
}

RANKWISE_INLINE void Problem::encode(const Comparison& said, Index number) {
  const Names& names = table_.alternatives();
  constraints_.pairs.push_back(
      {levels_[names.index_of(said.left)], said.sense, levels_[names.index_of(said.right)], number});
}

RANKWISE_INLINE void Problem::encode(const WeightRelation& said, Index number) {
  List<double> factors(table_.columns(), -said.number);
  for (const auto& [factor, name] : said.terms) factors[table_.criterion_names().index_of(name)] += factor;
  if (!std::ranges::all_of(factors, [](double factor) { return std::isfinite(factor); }))
    detail::refuse("its numbers must be finite");
  const double largest = std::abs(std::ranges::max(factors, {}, [](double f) { return std::abs(f); }));
  for (int scale = 1; scale <= limits::srmp_weight_factor; ++scale) {
    WeightRow row{{}, said.sense, number};
    Index j = 0;
    for (; j < factors.count(); ++j) {
      const double scaled = largest > 0 ? factors[j] / largest * scale : 0;
      row.factor[j] = static_cast<int>(std::lround(scaled));
      if (std::abs(scaled - row.factor[j]) > 1e-13 * scale) break;
    }
    if (j == factors.count()) return constraints_.rows.push_back(row);
  }
  detail::refuse("SRMP weights are whole numbers, so give this statement's numbers to at most 4 digits");
}

}  // namespace rankwise::srmp
