#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/typed_text.hpp"

/// Commands that a message offers, ready to be pasted into a shell.
namespace rankwise::detail {

/// What the name of a file of answers adds to that of its problem.
inline constexpr std::string_view answers_suffix = ".answers.json";

/// In single quotes, unless it is plain.
inline std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view{"_-./"}.find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string{text};
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return word + "'";
}

/// "rankwise ask cars.toml", for the file cars.toml.answers.json.
inline std::string ask_command(std::string_view answers_file) {
  if (!answers_file.ends_with(answers_suffix)) return "rankwise ask PROBLEM";
  answers_file.remove_suffix(answers_suffix.size());
  return "rankwise ask " + shell_word(answers_file);
}

}  // namespace rankwise::detail
