#pragma once

#include <bit>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise {
namespace limits {

inline constexpr Index toml_nesting = 16;

}  // namespace limits

namespace detail {

constexpr bool is_bare_key_letter(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; }

/// Keeps from toml++ 3.3 what would crash it. Its test for a blank is undefined on most accents, wherever it
/// looks ahead, so it is given the same document in ASCII. It also recurses without limit on the parts of a
/// dotted key, and fails assertions on a stray '}', a section without a name and a malformed date.
/// The other TOML parsers in Debian 12, toml11 3.7 and cpptoml, would need a screen too: deep nesting
/// overflows their stack.
class TomlScreen {
 public:
  /// `text` is valid UTF-8.
  TomlScreen(std::string_view text, std::string_view source) : text_{text}, rest_{text}, source_{source} {}

  /// Every line keeps its number.
  std::string ascii() && {
    while (!rest_.empty()) {
      const char c = rest_.front();
      if (c == '"' || c == '\'') {
        copy_string(c);
      } else if (c == '#') {
        for (; !rest_.empty() && rest_.front() != '\n'; rest_.remove_prefix(1))
          out_ += is_ascii(rest_.front()) ? rest_.front() : '?';
      } else if (!in_key_ && (is_digit(c) || c == '+' || c == '-') &&
                 (out_.empty() || !is_bare_key_letter(out_.back()))) {
        copy_number();
      } else {
        copy_bare(c);
      }
    }
    return std::move(out_);
  }

 private:
  static bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

  template <class... Cause>
  [[noreturn]] void refuse_here(const Cause&... cause) const {
    refuse(place(source_, line_at(text_, text_.size() - rest_.size())), ": ", cause...);
  }

  std::string rest_of_line() const { return quote(trim(rest_.substr(0, rest_.find('\n')))); }

  /// A string in single quotes has no escapes, so all four kinds are written in double quotes.
  void copy_string(char mark) {
    const std::string_view fence = rest_.substr(0, rest_.starts_with(std::string(3, mark)) ? 3 : 1);
    if (out_.ends_with('"')) out_ += ' ';  // Two strings in a row stay two.
    rest_.remove_prefix(fence.size());
    out_.append(fence.size(), '"');
    // A long string may end in quotes of its own.
    const auto at_end = [&] {
      return rest_.starts_with(fence) && (fence.size() == 1 || !rest_.substr(3).starts_with(mark));
    };
    for (int own_quotes = 0; !rest_.empty() && !at_end();) {
      const char c = rest_.front();
      own_quotes = c == mark ? own_quotes + 1 : 0;
      if (own_quotes > 2) refuse_here("too many quotes in a row");
      if (!is_ascii(c)) {
        copy_as_escape();
      } else if (c == '\\' && mark == '"' && rest_.size() > 1) {
        if (!is_ascii(rest_[1]))
          refuse_here("a backslash starts no escape, at ", rest_of_line(), "; write it twice");
        out_ += rest_.substr(0, 2);
        rest_.remove_prefix(2);
      } else {
        if (c == '"' || c == '\\') out_ += '\\';
        out_ += c;
        rest_.remove_prefix(1);
      }
    }
    if (take(rest_, fence)) out_.append(fence.size(), '"');
  }

  void copy_as_escape() {
    const auto byte = [&](int i) { return static_cast<unsigned char>(rest_[static_cast<std::size_t>(i)]); };
    const int length = std::countl_one(byte(0));
    unsigned code = byte(0) & (0x7FU >> length);
    for (int i = 1; i < length; ++i) code = code << 6 | (byte(i) & 0x3FU);
    rest_.remove_prefix(static_cast<std::size_t>(length));
    out_ += code > 0xFFFF ? "\\U" : "\\u";
    for (int shift = code > 0xFFFF ? 28 : 12; shift >= 0; shift -= 4)
      out_ += "0123456789ABCDEF"[code >> shift & 15];
  }

  /// toml++ scans a value up to a blank or one of four signs, through quotes too, and may take it for a date.
  void copy_number() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n\v\f\r,]}#"));
    for (char before = 'e'; const char c : word) {
      if (c == '-' ? before != 'e' && before != 'E' : !is_bare_key_letter(c) && c != '+' && c != '.')
        refuse_here(quote(word), " is not a number, and no key takes a date or a time; put text in quotes");
      before = c;
    }
    out_ += word;
    rest_.remove_prefix(word.size());
    if (rest_.size() > 1 && rest_[0] == ' ' && is_digit(rest_[1]))
      refuse_here("a space stands between digits; write a number without it, and a name in quotes");
  }

  void copy_bare(char c) {
    if (!is_ascii(c)) {
      refuse_here("an accent, a curly quote or a no-break space stands outside quotes, at ", rest_of_line(),
                  "; use plain spaces, and put such a key or text in straight quotes");
    }
    if (c == '[' && open_.empty() && in_key_) require_section_name();
    if (c == '[' || c == '{') open_ += c == '[' ? ']' : '}';
    if (c == ']' || c == '}') {
      if (!open_.ends_with(c)) refuse_here("this '", c, "' does not match the last open bracket");
      open_.pop_back();
    }
    if (c == '.') ++dots_;
    if (c == ',' || c == '=' || c == '\n') dots_ = 0;
    if (c == '=' || c == '}') in_key_ = false;
    if (c == '{' || (c == ',' && open_.ends_with('}')) || (c == '\n' && open_.empty())) in_key_ = true;
    if (std::ssize(open_) + dots_ > limits::toml_nesting)
      refuse_here("nested too deeply (the limit is ", limits::toml_nesting, " levels)");
    out_ += c;
    rest_.remove_prefix(1);
  }

  void require_section_name() const {
    const std::size_t key = rest_.find_first_not_of(" \t", rest_.starts_with("[[") ? 2 : 1);
    const char first = key == std::string_view::npos ? ' ' : rest_[key];
    if (!is_bare_key_letter(first) && first != '"' && first != '\'')
      refuse_here("expected a section's name after '['");
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view source_;
  std::string out_;
  std::string open_;  ///< The closing bracket that each open one awaits.
  Index dots_ = 0;
  bool in_key_ = true;
};

}  // namespace detail
}  // namespace rankwise
