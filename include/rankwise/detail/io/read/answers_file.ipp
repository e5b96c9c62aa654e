#pragma once

#include <algorithm>
#include <filesystem>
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

/// A step as the file holds it: by names, which a table may no longer have.
struct NamedStep {
  std::string first;
  std::string second;
  std::optional<elicit::Answer> answer;

  /// "answer 2 'Alba > Brio'"
  std::string describe(Index number) const {
    if (!answer) return concat("answer ", number, " (a skip of ", quote(first), " and ", quote(second), ")");
    const bool is_reversed = answer == elicit::Answer::second;
    return concat(
        "answer ", number, " ",
        quote(concat(is_reversed ? second : first, answer == elicit::Answer::indifferent ? " ~ " : " > ",
                     is_reversed ? first : second)));
  }
};

inline List<NamedStep> parse(std::string_view text, const std::string& source) {
  List<NamedStep> steps;
  for (const io::JsonValue& saved : io::JsonValue::parse(text, source, format, 1)["answers"].items()) {
    const Index word = saved["answer"].choice(answer_words());
    steps.push_back({saved["first"].text(), saved["second"].text(),
                     word == skip_word ? std::nullopt : std::optional{static_cast<elicit::Answer>(word)}});
  }
  return steps;
}

inline List<NamedStep> load(const std::filesystem::path& path) {
  std::error_code fault;
  if (std::filesystem::status(path, fault).type() == std::filesystem::file_type::not_found) return {};
  return parse(io::read_file(path, limits::json_bytes), path.string());
}

inline void store(const std::filesystem::path& path, const List<NamedStep>& steps) {
  io::write_file(path, [&](std::ostream& out) {
    JsonWriter json{out};
    json.object([&] {
      json.member("format", format)
          .member("version", 1)
          .objects("answers", steps, [&](const NamedStep& step) {
            json.member("first", step.first).member("second", step.second);
            json.member("answer", answer_words()[step.answer ? static_cast<Index>(*step.answer) : skip_word]);
          });
    });
  });
}

inline List<NamedStep> with_names(const List<elicit::Step>& steps, const Table& table) {
  List<NamedStep> named;
  for (const auto& [question, answer] : steps) {
    elicit::require_question(table, question);
    named.push_back({table.alternatives()[question.first], table.alternatives()[question.second], answer});
  }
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
    for (const std::string& name : {steps[i].first, steps[i].second}) {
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

inline List<elicit::Step> with_rows(const List<NamedStep>& named, const Table& table,
                                    const std::string& source) {
  refuse_unknown_names(named, table, source);
  List<elicit::Step> steps;
  for (const NamedStep& step : named) {
    const elicit::Question question{table.alternatives().index_of(step.first),
                                    table.alternatives().index_of(step.second)};
    if (question.first == question.second)
      refuse(source, ": ", step.describe(steps.count() + 1), " compares an alternative with itself");
    steps.push_back({question, step.answer});
  }
  return steps;
}

/// Throws unless each edit has a step to work on.
inline void check_edits(const io::AnswerEdits& edits, const List<NamedStep>& steps) {
  for (const Index number : edits.drop) {
    if (number < 1 || number > steps.count()) refuse("there is no answer ", number, " among ", steps.count());
  }
  Labels named;
  for (const NamedStep& step : steps) named.insert(named.end(), {step.first, step.second});
  Labels edited = edits.forget;
  for (const auto& renaming : edits.rename) edited.push_back(renaming.old_name);
  for (const std::string& name : edited) {
    if (std::ranges::count(named, name) == 0)
      refuse("no answer names ", quote(name), suggestion(name, named));
    if (std::ranges::count(edited, name) > 1) refuse(quote(name), " is given more than once");
  }
}

inline NamedStep renamed(NamedStep step, const io::AnswerEdits& edits, const Table& table) {
  for (std::string* name : {&step.first, &step.second}) {
    const auto found = std::ranges::find(edits.rename, *name, &io::AnswerEdits::Renaming::old_name);
    if (found != edits.rename.end())
      *name = table.alternatives()[table.alternatives().index_of(found->new_name)];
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

RANKWISE_INLINE void save_answers(const std::filesystem::path& path, const List<elicit::Step>& steps,
                                  const Table& table) {
  const detail::FileLock lock{path};
  detail::saved_answers::store(path, detail::saved_answers::with_names(steps, table));
}

RANKWISE_INLINE void update_answers(const std::filesystem::path& path, const Table& table,
                                    const std::function<void(List<elicit::Step>&)>& change) {
  const detail::FileLock lock{path};
  const List<elicit::Step> before = read_answers(path, table);
  List<elicit::Step> after = before;
  change(after);
  if (after != before) detail::saved_answers::store(path, detail::saved_answers::with_names(after, table));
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
      if (std::ranges::count(edits.drop, number) > 0 || is_forgotten(step.first) ||
          is_forgotten(step.second)) {
        changes.push_back("Dropped " + step.describe(number));
        continue;
      }
      const NamedStep& now = kept.emplace_back(renamed(step, edits, table));
      if (now.first == now.second)
        detail::refuse(step.describe(number), " would compare ", detail::quote(now.first), " with itself");
      if (now.first != step.first || now.second != step.second)
        changes.push_back("Kept as " + now.describe(kept.count()));
    }
  });
  if (!changes.empty()) store(path, kept);
  return changes;
}

}  // namespace rankwise::io
