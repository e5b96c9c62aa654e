#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/write/file_lock.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/remedy_commands.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/output_file.hpp"

namespace rankwise::detail::saved_answers {

inline constexpr std::string_view format = "rankwise-answers";

/// In the order of elicit::Answer, and then a skip.
inline Labels answer_words() { return {"first", "second", "indifferent", "skip"}; }
inline constexpr Index skip_word = 3;

inline constexpr int version_with_rows_only = 1;
inline constexpr int latest_version = 2;

/// One criterion's cells in two made-up alternatives: numbers, or else levels.
struct NamedCells {
  std::string criterion;
  List<double> numbers = {};
  Labels levels = {};

  bool differ() const { return levels.empty() ? numbers[0] != numbers[1] : levels[0] != levels[1]; }
  std::string text(Index side) const { return levels.empty() ? concat(numbers[side]) : levels[side]; }
};

/// A step as the file holds it: by names, which a table may no longer have.
struct NamedStep {
  Labels rows;  ///< The two that are compared, the one that is put in a class, or none in a trade-off.
  std::optional<elicit::Answer> answer;
  List<NamedCells> made_up = {};
  std::optional<std::string> given_class = {};

  std::string side_text(Index side) const {
    if (!rows.empty()) return rows[side];
    Labels cells;
    for (const NamedCells& pair : made_up) {
      if (pair.differ()) cells.push_back(concat(pair.criterion, ": ", pair.text(side)));
    }
    return concat('(', join(cells, ", "), ')');
  }

  /// "answer 2 'Alba > Brio'"
  std::string describe(Index number) const {
    if (given_class) return concat("answer ", number, " ", quote(concat(rows[0], " in ", *given_class)));
    if (rows.count() == 1) return concat("answer ", number, " (a skip of ", quote(rows[0]), ")");
    if (!answer)
      return concat("answer ", number, " (a skip of ", quote(side_text(0)), " and ", quote(side_text(1)),
                    ")");
    const Index better = answer == elicit::Answer::second ? 1 : 0;
    return concat("answer ", number, " ",
                  quote(concat(side_text(better), answer == elicit::Answer::indifferent ? " ~ " : " > ",
                               side_text(1 - better))));
  }
};

inline NamedCells parse_cells(const io::JsonValue& saved) {
  const bool has_levels = saved.contains("levels");
  const io::JsonValue sides = saved[has_levels ? "levels" : "values"];
  if (sides.items().count() != 2) sides.refuse("must hold two entries, one for each alternative");
  if (has_levels) return {saved["criterion"].text(), {}, sides.texts()};
  return {saved["criterion"].text(), sides.numbers()};
}

inline List<NamedStep> parse(std::string_view text, const std::string& source) {
  List<NamedStep> steps;
  for (const io::JsonValue& saved :
       io::JsonValue::parse(text, source, format, latest_version)["answers"].items()) {
    NamedStep& step = steps.emplace_back();
    if (saved.contains("alternative")) {
      step.rows = {saved["alternative"].text()};
      if (!saved["class"].is_null()) step.given_class = saved["class"].text();
      continue;
    }
    const Index word = saved["answer"].choice(answer_words());
    if (word != skip_word) step.answer = static_cast<elicit::Answer>(word);
    if (!saved.contains("made_up")) {
      step.rows = {saved["first"].text(), saved["second"].text()};
      continue;
    }
    for (const io::JsonValue& cells : saved["made_up"].items()) step.made_up.push_back(parse_cells(cells));
    if (std::ranges::none_of(step.made_up, &NamedCells::differ))
      saved["made_up"].refuse("must differ on some criterion");
  }
  return steps;
}

inline List<NamedStep> load(const std::filesystem::path& path) {
  std::error_code fault;
  if (std::filesystem::status(path, fault).type() == std::filesystem::file_type::not_found) return {};
  return parse(io::read_file(path, limits::json_bytes), path.string());
}

inline void write_step(JsonWriter& json, const NamedStep& step) {
  if (step.rows.count() == 1) {
    json.member("alternative", step.rows[0]).member("class", step.given_class);
    return;
  }
  if (step.rows.empty()) {
    json.objects("made_up", step.made_up, [&](const NamedCells& cells) {
      json.member("criterion", cells.criterion);
      cells.levels.empty() ? json.member("values", cells.numbers) : json.member("levels", cells.levels);
    });
  } else {
    json.member("first", step.rows[0]).member("second", step.rows[1]);
  }
  json.member("answer", answer_words()[step.answer ? static_cast<Index>(*step.answer) : skip_word]);
}

inline void store(const std::filesystem::path& path, const List<NamedStep>& steps) {
  const bool has_rows_only =
      std::ranges::all_of(steps, [](const NamedStep& step) { return step.rows.count() == 2; });
  io::write_file(path, [&](std::ostream& out) {
    JsonWriter json{out};
    json.object([&] {
      json.member("format", format)
          .member("version", has_rows_only ? version_with_rows_only : latest_version)
          .objects("answers", steps, [&](const NamedStep& step) { write_step(json, step); });
    });
  });
}

inline NamedStep with_names(const elicit::Step& step, const Table& table) {
  elicit::require_step(table, step);
  const Names& rows = table.alternatives();
  if (step.sorted) return {{rows[step.sorted->row]}, {}, {}, step.sorted->given};
  if (!step.made_up) return {{rows[step.question.first], rows[step.question.second]}, step.answer};
  NamedStep named{{}, step.answer};
  for (Index j = 0; j < table.columns(); ++j) {
    const Labels& levels = table.criteria()[j].scale.levels;
    NamedCells& cells = named.made_up.emplace_back(NamedCells{table.criterion_names()[j]});
    for (const double value : {step.made_up->first[j], step.made_up->second[j]})
      levels.empty() ? cells.numbers.push_back(value) : cells.levels.push_back(levels[std::lround(value)]);
  }
  return named;
}

inline List<NamedStep> with_names(const List<elicit::Step>& steps, const Table& table) {
  List<NamedStep> named;
  for (const elicit::Step& step : steps) named.push_back(with_names(step, table));
  return named;
}

/// Names each unknown alternative with its first answer, and gives the commands that mend them all.
inline void refuse_unknown_names(const List<NamedStep>& steps, const Table& table,
                                 const std::string& source) {
  constexpr Index most_listed = 10;
  Labels unknown;
  Labels faults;
  std::string rename;
  std::string forget;
  for (Index i = 0; i < steps.count() && unknown.count() < most_listed; ++i) {
    for (const std::string& name : steps[i].rows) {
      if (table.alternatives().find(name) || std::ranges::count(unknown, name) > 0) continue;
      unknown.push_back(name);
      faults.push_back(concat(source, ": ", steps[i].describe(i + 1), ": unknown alternative ", quote(name),
                              suggestion(name, table.alternatives().labels())));
      rename += concat(" --rename ", shell_word(name), " NEW_NAME");
      forget += concat(" --forget ", shell_word(name));
    }
  }
  if (unknown.empty()) return;
  const std::string command = ask_command(source);
  refuse(join(faults, "\n"), "\nIf a row was renamed, keep its answers with:\n  ", command, rename,
         "\nIf it was removed, drop its answers with:\n  ", command, forget);
}

/// One side's cell as the table would hold it, if it still can.
inline std::optional<double> value_in(const Criterion& criterion, const NamedCells& cells, Index side) {
  const Labels& levels = criterion.scale.levels;
  if (levels.empty()) return cells.levels.empty() ? std::optional{cells.numbers[side]} : std::nullopt;
  const auto found = std::ranges::find(levels, cells.text(side));
  if (found == levels.end()) return std::nullopt;
  return static_cast<double>(found - levels.begin());
}

/// What the two sides share need not be in the table any more, and a criterion that was added since lies in
/// the middle of its range for both.
inline elicit::MadeUpPair made_up_pair(const List<NamedCells>& named, const Table& table) {
  elicit::MadeUpPair pair;
  for (Index j = 0; j < table.columns(); ++j) {
    const double middle = std::midpoint(table.range(j).low, table.range(j).high);
    pair.first.push_back(table.criteria()[j].scale.levels.empty() ? middle : std::floor(middle));
  }
  pair.second = pair.first;
  for (const NamedCells& cells : named) {
    if (!cells.differ() && !table.criterion_names().find(cells.criterion)) continue;
    const Index j = table.criterion_names().index_of(cells.criterion);
    for (const Index side : {0, 1}) {
      const std::optional<double> value = value_in(table.criteria()[j], cells, side);
      if (!value && cells.differ())
        refuse(quote(cells.text(side)), " is not a value of ", quote(cells.criterion));
      if (value) (side == 0 ? pair.first : pair.second)[j] = *value;
    }
  }
  return pair;
}

inline elicit::Step with_rows(const NamedStep& named, const Table& table) {
  elicit::Step step{{}, named.answer};
  if (named.rows.empty()) {
    step.made_up = made_up_pair(named.made_up, table);
  } else if (named.rows.count() == 1) {
    step.sorted = {table.alternatives().index_of(named.rows[0]), named.given_class};
  } else {
    step.question = {table.alternatives().index_of(named.rows[0]),
                     table.alternatives().index_of(named.rows[1])};
  }
  return step;
}

inline List<elicit::Step> with_rows(const List<NamedStep>& named, const Table& table,
                                    const std::string& source) {
  refuse_unknown_names(named, table, source);
  List<elicit::Step> steps;
  for (const NamedStep& step : named) {
    const Index number = steps.count() + 1;
    if (step.rows.count() == 2 && step.rows[0] == step.rows[1])
      refuse(source, ": ", step.describe(number), " compares an alternative with itself");
    try {
      elicit::require_step(table, steps.emplace_back(with_rows(step, table)));
    } catch (const InputError& error) {
      refuse(source, ": ", step.describe(number), ": ", error.what(), "\nTo go on without it, run:\n  ",
             ask_command(source), " --drop ", number);
    }
  }
  return steps;
}

/// Throws unless each edit has a step to work on.
inline void check_edits(const io::AnswerEdits& edits, const List<NamedStep>& steps) {
  for (const Index number : edits.drop) {
    if (number < 1 || number > steps.count()) refuse("there is no answer ", number, " among ", steps.count());
  }
  Labels named;
  for (const NamedStep& step : steps) named.insert(named.end(), step.rows.begin(), step.rows.end());
  Labels edited = edits.forget;
  for (const auto& renaming : edits.rename) edited.push_back(renaming.old_name);
  for (const std::string& name : edited) {
    if (std::ranges::count(named, name) == 0)
      refuse("no answer names ", quote(name), suggestion(name, named));
    if (std::ranges::count(edited, name) > 1) refuse(quote(name), " is given more than once");
  }
}

inline NamedStep renamed(NamedStep step, const io::AnswerEdits& edits, const Table& table) {
  for (std::string& name : step.rows) {
    const auto found = std::ranges::find(edits.rename, name, &io::AnswerEdits::Renaming::old_name);
    if (found != edits.rename.end())
      name = table.alternatives()[table.alternatives().index_of(found->new_name)];
  }
  return step;
}

}  // namespace rankwise::detail::saved_answers

namespace rankwise::io {

RANKWISE_INLINE std::filesystem::path answers_path(const std::filesystem::path& problem) {
  return std::filesystem::path{problem.has_filename() ? problem : problem.parent_path()} +=
         detail::answers_suffix;
}

RANKWISE_INLINE List<elicit::Step> parse_answers(std::string_view text, const Table& table,
                                                 const std::string& source) {
  return detail::saved_answers::with_rows(detail::saved_answers::parse(text, source), table, source);
}

RANKWISE_INLINE List<elicit::Step> read_answers(const std::filesystem::path& path, const Table& table) {
  return detail::saved_answers::with_rows(detail::saved_answers::load(path), table, path.string());
}

RANKWISE_INLINE Statements saved_statements(const std::filesystem::path& path, const Table& table) {
  const List<elicit::Step> steps = read_answers(path, table);
  Statements said;
  for (Index i = 0; i < steps.count(); ++i) {
    if (steps[i].is_skip()) continue;
    Statement statement = elicit::evidence_of(table, steps[i]);
    statement.origin = detail::concat(path.string(), ", answer ", i + 1);
    said.add(std::move(statement));
  }
  return said;
}

RANKWISE_INLINE void save_answers(const std::filesystem::path& path, const List<elicit::Step>& steps,
                                  const Table& table) {
  const detail::FileLock lock{path};
  detail::saved_answers::store(path, detail::saved_answers::with_names(steps, table));
}

RANKWISE_INLINE void update_answers(const std::filesystem::path& path, const Table& table,
                                    const std::function<void(List<elicit::Step>&)>& change) {
  using namespace detail::saved_answers;
  const detail::FileLock lock{path};
  List<NamedStep> named = load(path);
  const List<elicit::Step> before = with_rows(named, table, path.string());
  List<elicit::Step> after = before;
  change(after);
  if (after == before) return;
  // Steps that stay are saved as they were read, with any cells that this table lacks.
  named.erase(named.begin() + (std::ranges::mismatch(before, after).in1 - before.begin()), named.end());
  while (named.count() < after.count()) named.push_back(with_names(after[named.count()], table));
  store(path, named);
}

RANKWISE_INLINE Labels edit_answers(const std::filesystem::path& path, const Table& table,
                                    const AnswerEdits& edits) {
  using namespace detail::saved_answers;
  const detail::FileLock lock{path};
  const List<NamedStep> steps = load(path);
  List<NamedStep> kept;
  Labels changes;
  detail::at_place(path.string(), [&] {
    check_edits(edits, steps);
    const auto is_forgotten = [&](const std::string& name) {
      return std::ranges::count(edits.forget, name) > 0;
    };
    for (Index number = 1; number <= steps.count(); ++number) {
      const NamedStep& step = steps[number - 1];
      if (std::ranges::count(edits.drop, number) > 0 || std::ranges::any_of(step.rows, is_forgotten)) {
        changes.push_back("Dropped " + step.describe(number));
        continue;
      }
      const NamedStep& now = kept.emplace_back(renamed(step, edits, table));
      if (now.rows.count() == 2 && now.rows[0] == now.rows[1])
        detail::refuse(step.describe(number), " would compare ", detail::quote(now.rows[0]), " with itself");
      if (now.rows != step.rows) changes.push_back("Kept as " + now.describe(kept.count()));
    }
  });
  if (!changes.empty()) store(path, kept);
  return changes;
}

}  // namespace rankwise::io
