#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/io/output_file.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::filesystem::path make_folder(std::filesystem::path folder) {
  std::error_code fault;
  std::filesystem::create_directories(folder, fault);
  if (fault) detail::refuse(folder.string(), ": ", fault.message());
  return folder;
}

RANKWISE_INLINE void require_new_file(const std::filesystem::path& path) {
  std::error_code fault;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, fault)))
    detail::refuse(path.string(),
                   ": this file exists already, and was left as it is; move it away to get a new one");
}

}  // namespace rankwise::io
