#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/xml_document.hpp"

namespace rankwise::detail {

/// Calls visit(word) for each run of text between blanks or semicolons.
template <class Visit>
void for_each_word(std::string_view text, const Visit& visit) {
  while (take_blanks(text) || !text.empty()) {
    std::size_t length = 0;
    for (; length < text.size() && text[length] != ';'; ++length) {
      if (std::string_view rest = text.substr(length); !is_visible_ascii(text[length]) && take_blanks(rest))
        break;
    }
    if (length > 0) visit(text.substr(0, length));
    text.remove_prefix(length);
    take(text, ";");
  }
}

/// The numbers in an element of the node `owner`. They may have decimal commas, or a comma after each. One
/// that could be read in two ways, such as 1,500, is refused.
inline List<double> numbers_in(const io::XmlDocument& document, pugi::xml_node element,
                               const std::string& owner) {
  List<double> numbers;
  bool has_point = false;
  bool has_comma = false;
  std::string_view doubtful;
  const std::string text = io::XmlDocument::text(element);
  const auto refuse_word = [&](std::string_view word, std::string_view cause) {
    document.refuse(element, "node ", quote(owner), ": ", quote(word), cause);
  };
  for_each_word(text, [&](std::string_view word) {
    if (word.ends_with(',')) word.remove_suffix(1);
    if (word.empty()) return;
    has_point = has_point || word.find('.') != std::string_view::npos;
    if (const auto plain = number_format::plain_number(word)) return numbers.push_back(*plain);
    const auto [point, comma, unit] = io::number_readings(word);
    const bool is_grouped = word.find(',') != std::string_view::npos;
    const std::optional<double> value = is_grouped ? comma : point;
    if (!value)
      return refuse_word(
          word, " is not a finite number; separate numbers with spaces, and use no thousands separators");
    if (is_grouped && (doubtful.empty() || !point)) doubtful = word;
    has_comma = has_comma || (is_grouped && !point);
    numbers.push_back(*value);
  });
  if (!doubtful.empty() && (has_point || !has_comma)) {
    refuse_word(
        doubtful,
        " may hold a decimal comma or a separator; write decimal points, with spaces between the numbers");
  }
  return numbers;
}

}  // namespace rankwise::detail
