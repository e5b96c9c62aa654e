#pragma once

#include <filesystem>
#include <fstream>
#include <ostream>
#include <random>
#include <system_error>

#include "rankwise/core/error.hpp"

namespace rankwise::io {

/// Calls write(stream) on a file beside `path`, which takes its place only once it is complete. So a full
/// disk or a kill never leaves half a file where a good one was.
template <class Write>
void write_file(const std::filesystem::path& path, const Write& write) {
  namespace fs = std::filesystem;
  std::error_code fault;
  const fs::file_status old = fs::status(path, fault);
  if (fs::exists(old) && !fs::is_regular_file(old))
    detail::refuse(path.string(), ": this is not a regular file");
  const fs::path target =
      fs::exists(old) ? fs::canonical(path, fault) : path;  // A link keeps pointing at it.
  struct Draft {
    fs::path path;
    ~Draft() {
      std::error_code ignored;
      fs::remove(path, ignored);
    }
  };
  const Draft draft{detail::concat(target.string(), '.', std::random_device{}(), ".tmp")};
  std::ofstream file{draft.path, std::ios::binary};
  if (!file)
    detail::refuse(path.string(), ": cannot be written; check that its folder exists and is writable");
  write(static_cast<std::ostream&>(file));
  file.close();
  if (!file) throw Error{path.string() + ": writing failed; the disk may be full"};
  if (fs::exists(old)) fs::permissions(draft.path, old.permissions(), fault);
  fs::rename(draft.path, target, fault);
  if (fault) throw Error{path.string() + ": " + fault.message()};
}

}  // namespace rankwise::io
