#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/draws_reader.hpp"
#include "rankwise/detail/io/read/toml_document.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"
#include "rankwise/detail/io/xmcda/xmcda_statements.hpp"
#include "rankwise/detail/io/xmcda/xmcda_table.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::detail {

RANKWISE_INLINE io::ProblemFile ProblemReader::read(
    const std::optional<std::filesystem::path>& table_override) const {
  check_version();
  for (const auto& [key, node] : toml_.entries(toml_.root(), "")) {
    if (is_top_level(key)) continue;
    toml_.refuse_at(*node, "unknown key ", quote(key),
                    is_criterion(*node) && suggestion(key, top_level_keys_).empty()
                        ? "; a criterion belongs below [criteria]"
                        : suggestion(key, top_level_keys_));
  }
  const io::TableSpec spec = table_spec();
  const std::filesystem::path path = table_override ? *table_override : table_path();
  const auto read_bytes = [&] { return load_(path); };
  const std::string bytes =
      table_override ? read_bytes() : at_place(toml_.origin(*find("table")), read_bytes);
  auto [table, layout] = io::parse_table_file(bytes, spec, path.string());

  if (const auto* node = find("draws")) {
    const std::filesystem::path draws = file_named(*node, "draws");
    const std::string text = at_place(toml_.origin(*node), [&] { return load_(draws); });
    table = io::with_draws(table, {text, draws.string()}, {spec.decimal_mark});
  }

  io::ProblemFile problem{.table = std::move(table), .table_path = path, .layout = std::move(layout)};
  read_settings(problem);
  if (find("model") == nullptr) refuse_segments_without_model(spec);
  if (const auto* node = find("statements")) problem.statements = statements(*node, problem.table);
  return problem;
}

RANKWISE_INLINE bool ProblemReader::is_top_level(const std::string& key) const {
  return std::ranges::find(top_level_keys_, key) != top_level_keys_.end();
}

RANKWISE_INLINE bool ProblemReader::is_criterion(const toml::node& node) {
  return node.is_table() || (node.is_string() && direction_named(node.as_string()->get()));
}

RANKWISE_INLINE void ProblemReader::check_version() const {
  const auto* node = find("version");
  if (node != nullptr && toml_.number(*node, "version") != 1) {
    toml_.refuse_at(*node, "this is a version ", toml_.number(*node, "version"),
                    " file, and this rankwise reads only version 1");
  }
}

RANKWISE_INLINE std::filesystem::path ProblemReader::table_path() const {
  const auto* node = find("table");
  if (node == nullptr) refuse(toml_.source(), ": no table is named; add table = \"FILE.csv\" at the top");
  return file_named(*node, "table");
}

RANKWISE_INLINE std::filesystem::path ProblemReader::file_named(const toml::node& node,
                                                                std::string_view key) const {
  const std::string name = toml_.text(node, key);
  if (name.empty() || name.find('\0') != std::string::npos)
    toml_.refuse_at(node, quote(key), " must name a file");
  return folder_ / std::u8string{name.begin(), name.end()};
}

RANKWISE_INLINE io::TableSpec ProblemReader::table_spec() const {
  io::TableSpec spec{.ignore_origin = toml_.source()};
  if (const auto* node = find("ignore")) {
    spec.ignore = toml_.texts(*node, "ignore");
    spec.ignore_origin = toml_.origin(*node);
  }
  if (const auto* node = find("decimal_mark")) {
    spec.decimal_mark = toml_.choice(*node, "decimal_mark", {".", ","}).front();
  }
  if (const auto* section = find("criteria")) {
    for (const auto& [name, node] : toml_.entries(*section, "criteria"))
      spec.criteria.push_back(column(name, *node));
  }
  return spec;
}

RANKWISE_INLINE io::ColumnSpec ProblemReader::column(const std::string& name, const toml::node& node) const {
  io::ColumnSpec spec{.name = name, .origin = toml_.origin(node)};
  if (!is_criterion(node)) refuse_if_misplaced(name, node);
  if (node.is_table()) {
    for (const auto& [key, value] : toml_.entries(node, name)) read_column_key(key, *value, spec);
  } else {
    spec.direction = direction(node, name);
  }
  at_place(spec.origin, [&] {
    Criterion{name, spec.direction.value_or(Direction::maximize), spec.scale}.validate();
  });
  return spec;
}

RANKWISE_INLINE void ProblemReader::read_column_key(const std::string& key, const toml::node& node,
                                                    io::ColumnSpec& spec) const {
  if (key == "direction") {
    spec.direction = direction(node, spec.name);
  } else if (key == "range") {
    const List<double> ends = toml_.numbers(node, key);
    if (ends.count() != 2) toml_.refuse_at(node, "'range' takes two numbers, as in [0.5, 1200]");
    spec.scale.range = Interval{ends[0], ends[1]};
  } else if (key == "segments") {
    spec.scale.segments = toml_.count(node, key, limits::segments);
  } else if (key == "breakpoints") {
    spec.scale.breakpoints = toml_.numbers(node, key);
  } else if (key == "levels") {
    spec.scale.levels = toml_.texts(node, key);
  } else if (key == "shape") {
    const std::string shape = toml_.choice(node, key, {"any", "concave", "convex"});
    spec.scale.shape = shape == "any" ? Shape::any : shape == "concave" ? Shape::concave : Shape::convex;
  } else if (key == "ordinal") {
    spec.scale.ordinal = toml_.flag(node, key);
  } else {
    refuse_if_misplaced(key, node);
    const Labels known{"direction", "range", "segments", "breakpoints", "levels", "shape", "ordinal"};
    toml_.refuse_at(node, "unknown key ", quote(key), " for criterion ", quote(spec.name), " (it takes ",
                    join(known, ", "), ")", suggestion(key, known));
  }
  if (node.is_array() && node.as_array()->empty()) toml_.refuse_at(node, quote(key), " is empty");
}

RANKWISE_INLINE Direction ProblemReader::direction(const toml::node& node,
                                                   const std::string& criterion) const {
  const auto named = node.is_string() ? direction_named(node.as_string()->get()) : std::nullopt;
  if (!named) {
    toml_.refuse_at(node, "the direction of ", quote(criterion), " must be \"min\" or \"max\"",
                    node.is_array() ? "; write levels as { levels = [...] }" : "");
  }
  return *named;
}

RANKWISE_INLINE void ProblemReader::refuse_if_misplaced(const std::string& key,
                                                        const toml::node& node) const {
  if (is_top_level(key)) {
    toml_.refuse_at(node, quote(key), " stands below [criteria] and so counts as part of it; move it above");
  }
}

RANKWISE_INLINE void ProblemReader::read_settings(io::ProblemFile& problem) const {
  if (const auto* node = find("model")) {
    problem.model = toml_.choice(*node, "model", {"linear", "piecewise", "general", "choquet"});
  }
  if (const auto* node = find("segments"))
    problem.segments = toml_.count(*node, "segments", limits::segments);
  if (const auto* node = find("prior")) problem.prior = toml_.choice(*node, "prior", {"uniform", "weights"});
  if (const auto* node = find("strictly_monotone")) {
    problem.strictly_monotone = toml_.flag(*node, "strictly_monotone");
  }
  if (const auto* node = find("indifference")) {
    problem.indifference = toml_.number(*node, "indifference");
    if (problem.indifference < 0 || problem.indifference >= 1)
      toml_.refuse_at(*node, "'indifference' must be from 0 to below 1");
  }
  if (const auto* node = find("min_margin")) {
    problem.min_margin = toml_.number(*node, "min_margin");
    if (problem.min_margin < 0) toml_.refuse_at(*node, "'min_margin' cannot be negative");
  }
}

RANKWISE_INLINE void ProblemReader::refuse_segments_without_model(const io::TableSpec& spec) const {
  constexpr std::string_view cause =
      ": segments, breakpoints or a shape are given, but no model; add model = \"piecewise\" at the top to "
      "use them, or model = \"linear\" to ignore them";
  if (const auto* node = find("segments")) refuse(toml_.origin(*node), cause);
  for (const io::ColumnSpec& criterion : spec.criteria) {
    if (criterion.scale.segments || criterion.scale.breakpoints.count() > 2 ||
        criterion.scale.shape != Shape::any)
      refuse(criterion.origin, cause);
  }
}

RANKWISE_INLINE Statements ProblemReader::statements(const toml::node& node, const Table& table) const {
  const List<const toml::node*> items = toml_.items(node, "statements");
  at_place(toml_.origin(node), [&] { limits::require(items.count(), limits::statements, "statements"); });
  Statements said;
  for (const toml::node* item : items) {
    const std::string text = toml_.text(*item, "statements");
    const std::string origin = toml_.origin(*item);
    Statement statement = at_place(concat(origin, ": statement ", said.count() + 1, " ", quote(text)),
                                   [&] { return parse_statement(text, table); });
    statement.origin = origin;
    said.add(std::move(statement));
  }
  return said;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE ProblemFile with_saved_answers(ProblemFile problem, const std::filesystem::path& path) {
  const std::filesystem::path saved = answers_path(path);
  for (Index number = 1; const auto& [question, answer] : read_answers(saved, problem.table)) {
    if (answer) {
      Statement statement = elicit::statement_of(problem.table, question, *answer);
      statement.origin = detail::concat(saved.string(), ", answer ", number);
      problem.statements.add(std::move(statement));
      ++problem.answers;
    }
    ++number;
  }
  return problem;
}

RANKWISE_INLINE ProblemFile read_xmcda(const List<std::filesystem::path>& paths,
                                       const XmcdaOptions& options) {
  using namespace detail::xmcda;
  Blocks blocks{paths, options};
  TableReader reader{blocks};
  ProblemFile problem{.table = reader.table(blocks.place()),
                      .statements = StatementReader{reader.alternatives()}.read(blocks),
                      .model = reader.model(),
                      .strictly_monotone = asks_strict_monotonicity(blocks),
                      .table_path = blocks.place()};
  blocks.refuse_rest();
  problem.xmcda = blocks.source(reader.alternatives(), reader.criteria());
  return problem;
}

RANKWISE_INLINE ProblemFile read_problem(const std::filesystem::path& path,
                                         const std::optional<std::filesystem::path>& table_override) {
  if (detail::lowercase(path.extension().string()) == ".toml") {
    const detail::ProblemReader reader{read_file(path, limits::toml_bytes), path,
                                       [](const std::filesystem::path& named) { return read_file(named); }};
    return with_saved_answers(reader.read(table_override), path);
  }
  if (table_override) {
    detail::refuse(path.string(), ": only a problem file (.toml) can be given another table");
  }
  if (is_xmcda(path)) return with_saved_answers(read_xmcda({path}), path);
  auto [table, layout] = read_table_file(path);
  return with_saved_answers({.table = std::move(table), .table_path = path, .layout = std::move(layout)},
                            path);
}

}  // namespace rankwise::io
