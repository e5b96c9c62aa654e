#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/text.hpp"
#include "rankwise/io/xmcda_source.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string describe(const XmcdaSource& source) {
  return detail::concat(source.files, source.files == 1 ? " XMCDA file" : " XMCDA files",
                        source.skipped.empty() ? "" : ", " + detail::join(source.skipped, ", ") + " skipped",
                        source.taken.empty() ? "" : "; " + detail::join(source.taken, "; "));
}

RANKWISE_INLINE bool is_xmcda(const std::filesystem::path& path) {
  const std::string extension = detail::lowercase(path.extension().string());
  std::error_code fault;
  return extension == ".xml" || extension == ".xmcda" || std::filesystem::is_directory(path, fault);
}

}  // namespace rankwise::io
