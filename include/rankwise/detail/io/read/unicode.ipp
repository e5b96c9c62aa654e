#pragma once

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/unicode.hpp"

namespace rankwise::detail::icu_calls {

inline constexpr UChar32 replacement_character = 0xFFFD;

inline std::int32_t length_of(const auto& text) { return static_cast<std::int32_t>(text.size()); }

inline bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// ICU's functions say how much room they need when they are given none.
template <class Text, class Call>
Text result_of(const Call& call) {
  UErrorCode status = U_ZERO_ERROR;
  Text out(static_cast<std::size_t>(call(nullptr, 0, &status)), 0);
  if (status == U_BUFFER_OVERFLOW_ERROR) status = U_ZERO_ERROR;
  call(out.data(), length_of(out), &status);
  if (status > U_ZERO_ERROR) refuse("the text cannot be decoded (", u_errorName(status), ')');
  return out;
}

inline std::u16string to_utf16(std::string_view text) {
  return result_of<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    std::int32_t length = 0;
    u_strFromUTF8WithSub(out, room, &length, text.data(), length_of(text), replacement_character, nullptr,
                         status);
    return length;
  });
}

inline std::string to_utf8(const std::u16string& text) {
  return result_of<std::string>([&](char* out, std::int32_t room, UErrorCode* status) {
    std::int32_t length = 0;
    u_strToUTF8(out, room, &length, text.data(), length_of(text), status);
    return length;
  });
}

inline std::u16string to_nfc(const std::u16string& text) {
  return result_of<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    return unorm2_normalize(unorm2_getNFCInstance(status), text.data(), length_of(text), out, room, status);
  });
}

}  // namespace rankwise::detail::icu_calls

namespace rankwise::detail {

RANKWISE_INLINE std::string marked_encoding(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name = ucnv_detectUnicodeSignature(bytes.data(), icu_calls::length_of(bytes), nullptr, &status);
  // UTF-7's mark is plain ASCII, with which a cell may start.
  return name != nullptr && static_cast<unsigned char>(bytes[0]) != '+' ? name : "";
}

RANKWISE_INLINE std::string converted_to_utf8(std::string_view bytes, const std::string& encoding) {
  UErrorCode opened = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, decltype(&ucnv_close)> converter{ucnv_open(encoding.c_str(), &opened),
                                                                     ucnv_close};
  if (!converter) refuse("there is no encoding ", quote(encoding), "; names are like \"windows-1250\"");
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &opened);
  return icu_calls::result_of<std::string>([&](char* out, std::int32_t room, UErrorCode* status) {
    return ucnv_toAlgorithmic(UCNV_UTF8, converter.get(), out, room, bytes.data(),
                              icu_calls::length_of(bytes), status);
  });
}

RANKWISE_INLINE bool may_compose(std::string_view text) {
  constexpr unsigned char lead_of_first_accent = 0xCC;  // Nothing below U+0300 ever changes.
  return std::ranges::any_of(text, [](unsigned char c) { return c >= lead_of_first_accent; });
}

RANKWISE_INLINE std::string composed(std::string_view text) {
  using namespace icu_calls;
  return may_compose(text) ? to_utf8(to_nfc(to_utf16(text))) : std::string{text};
}

RANKWISE_INLINE std::string folded(std::string_view text) {
  using namespace icu_calls;
  if (is_ascii(text)) return lowercase(text);
  const std::u16string wide = to_utf16(text);
  return to_utf8(to_nfc(result_of<std::u16string>([&](char16_t* out, std::int32_t room, UErrorCode* status) {
    return u_strFoldCase(out, room, wide.data(), length_of(wide), U_FOLD_CASE_DEFAULT, status);
  })));
}

RANKWISE_INLINE std::optional<Index> find_name(const Names& names, std::string_view name) {
  std::optional<Index> found = names.find(name);
  if (found || icu_calls::is_ascii(name)) return found;
  const std::string wanted = folded(name);
  for (Index i = 0; i < names.count(); ++i) {
    if (folded(names[i]) != wanted) continue;
    if (found) return std::nullopt;
    found = i;
  }
  return found;
}

RANKWISE_INLINE std::string respelled(std::string text, const Labels& names) {
  if (icu_calls::is_ascii(text)) return text;
  const std::string whole = folded(text);
  for (const std::string& name : names) {
    const std::string wanted = icu_calls::is_ascii(name) ? "" : folded(name);
    if (wanted.empty() || whole.find(wanted) == std::string::npos) continue;
    for (std::size_t at = 0; at + name.size() <= text.size(); ++at) {
      const std::string typed = text.substr(at, name.size());
      if (folded(typed) == wanted && std::ranges::count(names, typed) == 0)
        text.replace(at, name.size(), name);
    }
  }
  return text;
}

RANKWISE_INLINE Index display_width(std::string_view text) {
  if (icu_calls::is_ascii(text)) return std::ssize(text);
  const std::u16string wide = icu_calls::to_nfc(icu_calls::to_utf16(text));
  Index width = 0;
  for (std::size_t at = 0; at < wide.size();) {
    UChar32 c = wide[at++];
    if (U16_IS_LEAD(c)) c = U16_GET_SUPPLEMENTARY(c, wide[at++]);
    const std::int8_t kind = u_charType(c);
    if (kind == U_NON_SPACING_MARK || kind == U_ENCLOSING_MARK || kind == U_FORMAT_CHAR) continue;
    const std::int32_t breadth = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    width += breadth == U_EA_WIDE || breadth == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

}  // namespace rankwise::detail
