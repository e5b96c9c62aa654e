#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "rankwise/elicit/session.hpp"

/// The saved steps of an interview.
///
///     const auto path = io::answers_path("cars.toml");
///     io::update_answers(path, table, [&](List<elicit::Step>& steps) { steps.push_back({question, answer});
///     });
///
/// Every function that writes takes a lock, which other threads and programs wait for, and the old file stays
/// whole until the new one is. Messages number the steps from 1, skips included. A file is written as version
/// 1 while it holds only pairs of rows, and otherwise as version 2.
namespace rankwise::io {

/// Where the answers to a problem are kept: beside it, as cars.toml.answers.json.
std::filesystem::path answers_path(const std::filesystem::path& problem);

/// The steps of a saved interview, from its JSON. `source` names the text in errors. If steps name
/// alternatives that the table lacks, it throws an InputError that lists them, with the commands that mend
/// the file.
[[nodiscard]] List<elicit::Step> parse_answers(std::string_view text, const Table& table,
                                               const std::string& source = "answers");

/// The same from a file. There are none if it does not exist.
[[nodiscard]] List<elicit::Step> read_answers(const std::filesystem::path& path, const Table& table);

/// The answers in a file as statements that may err, each with the file and its number as its origin.
[[nodiscard]] Statements saved_statements(const std::filesystem::path& path, const Table& table);

/// Replaces all that the file holds. Use update_answers() if someone else may be adding to it.
void save_answers(const std::filesystem::path& path, const List<elicit::Step>& steps, const Table& table);

/// Reads the steps as they are now, lets `change` edit them, and saves them if they differ, all under one
/// lock. So two interviews at once lose none of each other's answers. `change` must not write to the file
/// itself.
void update_answers(const std::filesystem::path& path, const Table& table,
                    const std::function<void(List<elicit::Step>&)>& change);

/// Mends to saved answers, for when the table or the decision maker's mind has changed.
struct AnswerEdits {
  struct Renaming {
    std::string old_name;
    std::string new_name;  ///< It must be in the table.
  };

  List<Index> drop = {};  ///< Steps to delete, by their numbers from 1.
  Labels forget = {};     ///< Every step that names one of these alternatives is deleted.
  List<Renaming> rename = {};
};

/// Makes the edits, and returns a line of text for each step that changed. All numbers and old names refer to
/// the file as it was. If one matches no step, this throws and the file stays as it is.
Labels edit_answers(const std::filesystem::path& path, const Table& table, const AnswerEdits& edits);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/answers_file.ipp"
#endif
