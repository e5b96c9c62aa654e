#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"

/// All that rankwise asks of ICU. Texts are UTF-8.
namespace rankwise::detail {

/// The encoding that a byte-order mark at the start declares, or nothing.
std::string marked_encoding(std::string_view bytes);

/// Throws if ICU knows no such encoding, or the bytes do not fit it.
std::string converted_to_utf8(std::string_view bytes, const std::string& encoding);

/// A quick test: if it is false, composed() changes nothing.
bool may_compose(std::string_view text);

/// With each accent joined to its letter where Unicode has the two as one character (form NFC).
std::string composed(std::string_view text);

/// The form in which names are compared: composed, and without letter case in any script.
std::string folded(std::string_view text);

/// Like Names::find(), but it also overlooks the case of letters beyond ASCII.
std::optional<Index> find_name(const Names& names, std::string_view name);

/// A text with each of `names` spelled as it is there, where the text has it with letters beyond ASCII in
/// another case. So the statement parser, which needs no ICU, can know "émile" for "Émile".
std::string respelled(std::string text, const Labels& names);

/// The columns that a text takes up on a terminal: two for a wide character, and none for an accent.
Index display_width(std::string_view text);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/unicode.ipp"
#endif
