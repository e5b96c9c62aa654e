#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
#include <map>
#include <string>
#include <string_view>

#include "rankwise/detail/io/write/draft_file.hpp"
#include "rankwise/detail/list.hpp"

// A folder of results lists its own files in a hidden one, each with a fingerprint of its contents. So a
// later run can remove exactly those, and never takes a user's file or edit for one of them.
namespace rankwise::detail {

inline constexpr std::string_view result_list_name = ".rankwise-results";
inline constexpr std::string_view result_list_heading =
    "# rankwise wrote the files below. Its next run into this folder replaces or removes them.";

/// A file's size and a hash of its bytes. It tells an edited file from an untouched one, and is no seal.
inline std::string file_fingerprint(const std::filesystem::path& path) {
  constexpr std::uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
  constexpr Index word_size = sizeof(std::uint64_t);
  std::ifstream file{path, std::ios::binary};
  List<std::uint64_t> words(8192);
  std::uint64_t hash = 0;
  std::int64_t size = 0;
  while (file) {
    std::ranges::fill(words, 0);
    file.read(reinterpret_cast<char*>(words.data()), words.count() * word_size);
    size += file.gcount();
    for (Index k = 0; k * word_size < file.gcount(); ++k)
      hash = std::rotl((hash ^ words[k]) * odd_multiplier, 29);
  }
  return concat(size, '-', hash);
}

/// Fingerprints by file name. A run that was killed leaves two for a name: the old and the new.
using ResultList = std::multimap<std::string, std::string>;

inline bool is_plain_file_name(std::string_view name) {
  return !name.empty() && name.front() != '.' && name.find_first_of("/\n") == std::string_view::npos;
}

inline ResultList read_result_list(const std::filesystem::path& folder) {
  ResultList list;
  std::error_code fault;
  const std::filesystem::path path = folder / result_list_name;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path, fault))) return list;
  std::ifstream file;
  if (std::filesystem::is_regular_file(std::filesystem::symlink_status(path, fault))) file.open(path);
  std::string line;
  if (!std::getline(file, line) || trim(line) != result_list_heading)
    refuse(path.string(), ": this is not a list of results by rankwise; move it, or choose another folder");
  while (std::getline(file, line)) {
    const std::size_t space = line.find(' ');
    const std::string_view name = trim(std::string_view{line}.substr(space + 1));
    if (space != std::string::npos && is_plain_file_name(name)) list.emplace(name, line.substr(0, space));
  }
  return list;
}

/// Those entries of the folder's list whose files are there. Throws if one of them has been edited.
inline ResultList earlier_results(const std::filesystem::path& folder) {
  const ResultList listed = read_result_list(folder);
  ResultList found;
  for (const auto& entry : listed) {
    const std::filesystem::path path = folder / entry.first;
    std::error_code fault;
    const std::filesystem::file_status status = std::filesystem::symlink_status(path, fault);
    if (!std::filesystem::exists(status) || found.contains(entry.first)) continue;
    const ResultList::value_type now{entry.first,
                                     std::filesystem::is_regular_file(status) ? file_fingerprint(path) : ""};
    if (std::ranges::find(listed, now) == listed.end()) {
      refuse(path.string(), ": this result of an earlier run has been changed since, and a new run would ",
             "replace or remove it; rename it, or choose another folder");
    }
    found.insert(now);
  }
  return found;
}

/// Makes a folder where it is missing, and keeps other runs out of it meanwhile. What it made is removed
/// again if it stays empty.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder) {
    std::error_code fault;
    for (auto above = folder; !above.empty() && !std::filesystem::exists(above, fault) && !fault;
         above = above.parent_path()) {
      made_.push_back(above);
    }
    std::filesystem::create_directories(folder, fault);
    if (fault) refuse(folder.string(), ": ", fault.message());
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    ::flock(descriptor_, LOCK_EX);  // A file system without locks still gets its results.
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() {
    ::close(descriptor_);
    for (const std::filesystem::path& path : made_) ::rmdir(path.c_str());
  }

 private:
  List<std::filesystem::path> made_;
  int descriptor_ = -1;
};

/// The next results of a folder, complete on the disk before any of them takes its place.
class FolderDraft {
 public:
  explicit FolderDraft(const std::filesystem::path& folder)
      : folder_{folder}, lock_{folder}, earlier_{earlier_results(folder)} {}

  void add(const std::string& name, const std::function<void(std::ostream&)>& write) {
    if (!is_plain_file_name(name) || next_.contains(name))
      refuse(quote(name), " cannot name a result: each needs a plain file name of its own");
    std::error_code fault;
    if (!earlier_.contains(name) && exists(std::filesystem::symlink_status(folder_ / name, fault))) {
      refuse((folder_ / name).string(), ": a result would replace this file, which is not listed as an ",
             "earlier result; move it away, or choose another folder");
    }
    const DraftFile& draft = drafts_.emplace_back(folder_ / name);
    draft.fill(write);
    next_.emplace(name, file_fingerprint(draft.path()));
  }

  /// Call it after the last add().
  void draft_lists() {
    ResultList both = earlier_;
    both.insert(next_.begin(), next_.end());
    draft_list(drafts_.emplace_front(folder_ / result_list_name), both);
    if (both != next_) draft_list(drafts_.emplace_back(folder_ / result_list_name), next_);
  }

  /// The list names the files of both runs meanwhile, so that after a kill the next run still knows them all.
  void put_in_place() {
    for (const auto& [name, fingerprint] : earlier_) {
      std::error_code fault;
      if (!next_.contains(name)) std::filesystem::remove(folder_ / name, fault);
      if (fault) throw Error{concat((folder_ / name).string(), ": removing failed (", fault.message(), ')')};
    }
    for (DraftFile& draft : drafts_) draft.put_in_place();
    sync_folder(folder_);
  }

 private:
  static void draft_list(const DraftFile& draft, const ResultList& list) {
    draft.fill([&](std::ostream& out) {
      out << result_list_heading << '\n';
      for (const auto& [name, fingerprint] : list) out << fingerprint << ' ' << name << '\n';
    });
  }

  std::filesystem::path folder_;
  FolderLock lock_;
  ResultList earlier_;
  ResultList next_;
  std::list<DraftFile> drafts_;
};

}  // namespace rankwise::detail
