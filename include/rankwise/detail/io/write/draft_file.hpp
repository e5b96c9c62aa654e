#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <system_error>

#include "rankwise/core/error.hpp"

namespace rankwise::detail {

[[noreturn]] inline void refuse_unwritable(const std::filesystem::path& path) {
  refuse(path.string(), ": cannot be written; check that its folder exists and is writable");
}

/// Makes a folder's renamings last. If this fails, a power cut brings back the old files, whole.
inline void sync_folder(const std::filesystem::path& path) {
  if (const int folder = ::open(path.c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    ::fsync(folder);
    ::close(folder);
  }
}

/// A new file beside the one that it is to replace. It is removed unless it has done so.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path) : name_{path.string()} {
    namespace fs = std::filesystem;
    std::error_code fault;
    if (const fs::file_status old = fs::status(path, fault); fs::exists(old)) {
      if (!fs::is_regular_file(old)) refuse(name_, ": this is not a regular file");
      old_mode_ = static_cast<mode_t>(old.permissions());
    }
    target_ = old_mode_ ? fs::canonical(path) : fs::absolute(path, fault);  // A link keeps pointing at it.
    path_ = folder() / concat("rankwise-", std::random_device{}(), ".tmp");
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old_mode_ ? 0600 : 0666);
    if (descriptor_ >= 0) return;
    if (errno == ENOSPC || errno == EDQUOT) fail();
    refuse_unwritable(path);
  }
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile() {
    ::close(descriptor_);
    if (!is_in_place_) ::unlink(path_.c_str());
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path folder() const { return target_.parent_path(); }

  /// The data reaches the disk too, or a power cut could leave the name on an empty file.
  void fill(const std::function<void(std::ostream&)>& write) const {
    std::ofstream file{path_, std::ios::binary};
    try {
      file.exceptions(std::ios::badbit | std::ios::failbit);
      write(file);
      file.close();
    } catch (const std::ios::failure&) {
      fail();
    }
    if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();  // EINVAL: the file system has no fsync.
  }

  void put_in_place() {
    if (old_mode_) ::fchmod(descriptor_, *old_mode_);
    if (::rename(path_.c_str(), target_.c_str()) != 0) fail();
    is_in_place_ = true;
  }

 private:
  /// With the cause that errno holds.
  [[noreturn]] void fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw Error{
        concat(name_, ": writing failed (", cause, old_mode_ ? "); the earlier file is unchanged" : ")")};
  }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path path_;
  std::optional<mode_t> old_mode_;
  int descriptor_ = -1;
  bool is_in_place_ = false;
};

}  // namespace rankwise::detail
