#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/elicit/session.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/output_file.hpp"

namespace rankwise::detail {

inline constexpr std::string_view answers_format = "rankwise-answers";
/// In the order of elicit::Answer, and then a skip.
inline Labels answer_words() { return {"first", "second", "indifferent", "skip"}; }

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::filesystem::path answers_path(const std::filesystem::path& problem) {
  return std::filesystem::path{problem.has_filename() ? problem : problem.parent_path()} += ".answers.json";
}

RANKWISE_INLINE List<elicit::Step> parse_answers(std::string_view text, const Table& table,
                                                 const std::string& source) {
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

RANKWISE_INLINE List<elicit::Step> read_answers(const std::filesystem::path& path, const Table& table) {
  std::error_code fault;
  if (std::filesystem::status(path, fault).type() == std::filesystem::file_type::not_found) return {};
  return parse_answers(read_file(path, limits::json_bytes), table, path.string());
}

RANKWISE_INLINE void save_answers(const std::filesystem::path& path, const List<elicit::Step>& steps,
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

}  // namespace rankwise::io
