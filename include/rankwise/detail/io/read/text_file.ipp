#pragma once

#include <algorithm>
#include <cwchar>
#include <filesystem>
#include <fstream>
#include <locale>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise::detail {

RANKWISE_INLINE std::string place(std::string_view source, Index line) { return concat(source, ':', line); }

RANKWISE_INLINE std::string_view take_line(std::string_view& text) {
  constexpr std::size_t stretch = 256;  // Or a file with no LF would be searched to its end for each line.
  std::size_t end = 0;
  for (std::size_t plain = stretch; plain == stretch; end += plain) {
    std::string_view ahead = text.substr(end, stretch);
    ahead = ahead.substr(0, ahead.find('\n'));
    plain = std::min(ahead.find('\r'), ahead.size());
  }
  const std::string_view line = text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

RANKWISE_INLINE std::size_t ascii_blocks(std::string_view bytes) {
  constexpr std::size_t block = 64;
  std::size_t done = 0;
  for (; done + block <= bytes.size(); done += block) {
    unsigned char all = 0;
    for (std::size_t i = 0; i < block; ++i) all |= static_cast<unsigned char>(bytes[done + i]);
    if (all >= 0x80) break;
  }
  return done;
}

RANKWISE_INLINE Index line_at(std::string_view text, std::size_t byte) {
  Index line = 0;
  for (text = text.substr(0, byte + 1); !text.empty(); take_line(text)) ++line;
  return line;
}

/// How many bytes at the start are valid UTF-8.
inline std::size_t utf8_length(std::string_view bytes) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* first = reinterpret_cast<const char8_t*>(bytes.data());
  std::mbstate_t state{};
  const std::size_t plain = ascii_blocks(bytes);
  return plain +
         static_cast<std::size_t>(utf8.length(state, first + plain, first + bytes.size(), bytes.size()));
}

RANKWISE_INLINE DecodedText::DecodedText(std::string_view bytes, std::string_view source, std::string stated)
    : encoding_{marked_encoding(bytes)} {
  at_place(source, [&] { limits::require(std::ssize(bytes), limits::file_bytes, "bytes"); });
  if (encoding_.empty()) encoding_ = std::move(stated);
  if (encoding_.empty() && utf8_length(bytes) < bytes.size()) encoding_ = "Windows-1252";
  if (lowercase(encoding_) == "utf-8") encoding_.clear();
  if (!encoding_.empty())
    bytes = changed_.emplace(at_place(source, [&] { return converted_to_utf8(bytes, encoding_); }));
  unchanged_ = io::utf8_text(bytes, source);
  if (changed_ || may_compose(unchanged_.substr(ascii_blocks(unchanged_)))) changed_ = composed(unchanged_);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string read_file(const std::filesystem::path& path, Index max_bytes) {
  namespace fs = std::filesystem;
  const auto require_size = [&](auto bytes) {
    if (static_cast<Index>(bytes) > max_bytes) {
      detail::refuse(path.string(), ": the file is too large (the limit is ", max_bytes, " bytes)");
    }
  };
  std::error_code fault;
  const fs::file_status status = fs::status(path, fault);
  if (status.type() == fs::file_type::not_found) detail::refuse(path.string(), ": no such file");
  if (fs::is_directory(status)) detail::refuse(path.string(), ": this is a directory, not a file");

  std::string bytes;
  if (const auto size = fs::file_size(path, fault); !fault) {  // A pipe has no size.
    require_size(size);
    bytes.reserve(size);
  }
  std::ifstream file{path, std::ios::binary};
  for (std::string block(1 << 16, '\0'); file;) {
    file.read(block.data(), std::ssize(block));
    require_size(std::ssize(bytes) + file.gcount());
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
  }
  if (!file.eof()) detail::refuse(path.string(), ": the file cannot be read; check its permissions");
  return bytes;
}

RANKWISE_INLINE std::string_view utf8_text(std::string_view bytes, std::string_view source) {
  detail::at_place(source, [&] { limits::require(std::ssize(bytes), limits::file_bytes, "bytes"); });
  detail::take(bytes, "\uFEFF");
  const std::size_t valid = detail::utf8_length(bytes);
  if (const std::size_t bad = std::min(valid, bytes.find('\0')); bad < bytes.size()) {
    detail::refuse(
        detail::place(source, detail::line_at(bytes, bad)),
        ": this is not UTF-8 text (it may be binary, or UTF-16 with no byte-order mark); save it as "
        "\"CSV UTF-8\" from a spreadsheet, or as UTF-8 from an editor");
  }
  return bytes;
}

}  // namespace rankwise::io
