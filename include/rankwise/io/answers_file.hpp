#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/elicit/session.hpp"
#include "rankwise/io/json_document.hpp"
#include "rankwise/io/json_writer.hpp"
#include "rankwise/io/output_file.hpp"

namespace rankwise {
namespace detail {

inline constexpr std::string_view answers_format = "rankwise-answers";
/// In the order of elicit::Answer, and then a skip.
inline Labels answer_words() { return {"first", "second", "indifferent", "skip"}; }

}  // namespace detail

namespace io {

/// Where the answers to a problem are kept: beside it, as cars.toml.answers.json.
inline std::filesystem::path answers_path(const std::filesystem::path& problem) {
  return std::filesystem::path{problem.has_filename() ? problem : problem.parent_path()} += ".answers.json";
}

/// The steps of a saved interview, from its JSON. Throws if one names an alternative that the table lacks.
/// `source` names the text in errors.
inline List<elicit::Step> parse_answers(std::string_view text, const Table& table,
                                        const std::string& source = "answers") {
  List<elicit::Step> steps;
  for (const JsonValue& saved :
       JsonValue::parse(text, source, detail::answers_format, 1)["answers"].items()) {
    const auto row_of = [&](const std::string& name) {
      return detail::at_place(detail::concat(source, ": answer ", steps.count() + 1),
                              [&] { return table.alternatives().index_of(name); });
    };
    const elicit::Question question{row_of(saved["first"].text()), row_of(saved["second"].text())};
    if (question.first == question.second) saved.refuse("compares an alternative with itself");
    const Index word = saved["answer"].choice(detail::answer_words());
    steps.push_back({question, word == 3 ? std::nullopt : std::optional{static_cast<elicit::Answer>(word)}});
  }
  return steps;
}

/// None if the file does not exist.
inline List<elicit::Step> read_answers(const std::filesystem::path& path, const Table& table) {
  std::error_code fault;
  if (std::filesystem::status(path, fault).type() == std::filesystem::file_type::not_found) return {};
  return parse_answers(read_file(path, limits::json_bytes), table, path.string());
}

/// The old file stays whole until the new one is.
inline void save_answers(const std::filesystem::path& path, const List<elicit::Step>& steps,
                         const Table& table) {
  write_file(path, [&](std::ostream& out) {
    JsonWriter json{out};
    json.object([&] {
      json.member("format", detail::answers_format)
          .member("version", 1)
          .objects("answers", steps, [&](const elicit::Step& step) {
            json.member("first", table.alternatives()[step.question.first])
                .member("second", table.alternatives()[step.question.second]);
            json.member("answer", detail::answer_words()[step.answer ? static_cast<int>(*step.answer) : 3]);
          });
    });
  });
}

}  // namespace io
}  // namespace rankwise
