#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/limits.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// "cars.csv:3", as messages start.
std::string place(std::string_view source, Index line);

using io::at_place;

/// The first line with its end, which is LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7F; }

/// How many bytes at the start are sure to be ASCII. Blocks of a fixed size compile to vector code.
std::size_t ascii_blocks(std::string_view bytes);

/// The number of the line that holds a byte.
Index line_at(std::string_view text, std::size_t byte);

/// A text file's bytes as UTF-8 with composed accents. They are copied only if they must change, so they must
/// outlive this.
class DecodedText {
 public:
  /// The encoding is that of a byte-order mark, or else `stated`, or else UTF-8 if the bytes are valid as
  /// that, or else Windows-1252, which is what Excel's plain CSV has in the West.
  DecodedText(std::string_view bytes, std::string_view source, std::string stated = {});

  std::string_view text() const { return changed_ ? *changed_ : unchanged_; }
  /// Empty for UTF-8.
  const std::string& encoding() const { return encoding_; }

 private:
  std::string_view unchanged_;
  std::optional<std::string> changed_;
  std::string encoding_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

/// A file's bytes. Throws if it is missing, a directory, unreadable or larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, Index max_bytes = limits::file_bytes);

/// The bytes after any byte-order mark. Throws, naming `source` and the line, unless they are UTF-8 text.
std::string_view utf8_text(std::string_view bytes, std::string_view source);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/text_file.ipp"
#endif
