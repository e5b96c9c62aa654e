#pragma once

#include <filesystem>
#include <fstream>
#include <ostream>

#include "rankwise/detail/io/write/output_file.hpp"

namespace rankwise::io {

/// Calls write(stream) on a file beside `path`, which takes its place only once it is complete and on the
/// disk. So a full disk, a kill or a power cut never leaves half a file where a good one was.
template <class Write>
void write_file(const std::filesystem::path& path, const Write& write) {
  detail::DraftFile draft{path};
  std::ofstream file{draft.path(), std::ios::binary};
  try {
    file.exceptions(std::ios::badbit | std::ios::failbit);
    write(static_cast<std::ostream&>(file));
    file.close();
  } catch (const std::ios::failure&) {
    draft.fail();
  }
  draft.put_in_place();
}

/// Makes a folder, and those above it, where they are missing.
std::filesystem::path make_folder(std::filesystem::path folder);

/// Throws if anything is at the path. It guards files that people edit afterwards.
void require_new_file(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/output_file.ipp"
#endif
