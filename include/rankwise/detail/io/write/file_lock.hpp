#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "rankwise/core/error.hpp"

namespace rankwise::detail {

/// Keeps other threads and programs that take the same lock waiting, for as long as it lives. A guarded file
/// is replaced on each save, so the lock is on a second file beside it. The system frees it if the holder is
/// killed.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& guarded) {
    std::error_code fault;
    path_ = std::filesystem::weakly_canonical(guarded, fault);  // All links to a file share its lock.
    if (fault) path_ = guarded;
    path_ += ".lock";
    while (!acquire(guarded)) ::close(descriptor_);
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() {
    ::unlink(path_.c_str());
    ::close(descriptor_);
  }

 private:
  /// False if the last holder removed the lock's file while this waited for it.
  bool acquire(const std::filesystem::path& guarded) {
    descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) {
      refuse(guarded.string(), ": cannot be written (", std::generic_category().message(errno),
             "); check that its folder exists and is writable");
    }
    if (::flock(descriptor_, LOCK_EX) != 0) {
      const int cause = errno;
      if (cause == EINTR) return false;
      ::close(descriptor_);
      throw Error{
          concat(guarded.string(), ": cannot be locked (", std::generic_category().message(cause), ")")};
    }
    struct stat held {};
    struct stat named {};
    return ::fstat(descriptor_, &held) == 0 && ::stat(path_.c_str(), &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
  }

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace rankwise::detail
