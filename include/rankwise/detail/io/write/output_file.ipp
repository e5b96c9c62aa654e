#pragma once

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <list>
#include <system_error>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/result_folder.hpp"
#include "rankwise/io/output_file.hpp"

namespace rankwise::detail {

/// Absolute, without links or a closing slash, whether or not anything is there.
inline std::filesystem::path resolved_path(const std::filesystem::path& path) {
  std::error_code fault;
  std::filesystem::path found = std::filesystem::absolute(path, fault);
  for (int pass = 0; pass < 2; ++pass) {  // "missing/../link" comes to its link only in the second.
    if (auto resolved = std::filesystem::weakly_canonical(found, fault); !fault) found = std::move(resolved);
  }
  return found.has_filename() ? found : found.parent_path();
}

inline bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  const std::filesystem::path first = resolved_path(one);
  const std::filesystem::path second = resolved_path(other);
  std::error_code fault;
  return first == second || std::filesystem::equivalent(first, second, fault);
}

inline bool is_writable_folder(const std::filesystem::path& path) {
  std::error_code fault;
  return std::filesystem::is_directory(path, fault) && ::access(path.c_str(), W_OK) == 0;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_file(const std::filesystem::path& path, const Writer& write) {
  detail::DraftFile draft{path};
  draft.fill(write);
  draft.put_in_place();
  detail::sync_folder(draft.folder());
}

RANKWISE_INLINE void write_folder(const std::filesystem::path& folder, List<NamedFile> files) {
  RunFiles run;
  run.add_to_folder(folder, std::move(files));
  run.commit();
}

RANKWISE_INLINE void RunFiles::reads(const std::filesystem::path& path) {
  inputs_.push_back(path);
  check();
}

RANKWISE_INLINE void RunFiles::will_write(const std::filesystem::path& path) {
  std::error_code fault;
  if (const auto old = std::filesystem::status(path, fault); exists(old) && !is_regular_file(old))
    detail::refuse(path.string(), ": this is not a regular file; give the name of a file to write");
  const std::filesystem::path above = detail::resolved_path(path).parent_path();
  const bool will_be_made = std::ranges::any_of(folders_, [&](const Folder& folder) {
    return std::ranges::mismatch(above, detail::resolved_path(folder.path)).in1 == above.end();
  });
  if (!path.has_filename() || !(detail::is_writable_folder(above) || will_be_made))
    detail::refuse_unwritable(path);
  for (const File& other : files_) {
    if (detail::is_same_file(path, other.path))
      detail::refuse(path.string(), ": two outputs would go to this file; give each a name of its own");
  }
  files_.push_back({path});
  check();
}

RANKWISE_INLINE void RunFiles::will_fill(const std::filesystem::path& folder, const Labels& names) {
  Labels& all = folder_at(folder).names;
  all.insert(all.end(), names.begin(), names.end());
  check();
}

RANKWISE_INLINE void RunFiles::add(const std::filesystem::path& path, Writer write) {
  const auto waiting = [&] {
    return std::ranges::find_if(files_, [&](const File& file) { return file.path == path && !file.write; });
  };
  if (waiting() == files_.end()) will_write(path);
  waiting()->write = std::move(write);
}

RANKWISE_INLINE void RunFiles::add_to_folder(const std::filesystem::path& folder, List<NamedFile> files) {
  Folder& found = folder_at(folder);
  found.is_added = true;
  for (NamedFile& file : files) {
    found.names.push_back(file.name);
    found.files.push_back(std::move(file));
  }
  check();
}

RANKWISE_INLINE void RunFiles::commit() {
  // Two runs that lock the same folders in one order cannot wait for each other.
  std::ranges::sort(folders_, {}, [](const Folder& folder) { return detail::resolved_path(folder.path); });
  const List<Folder> folders = std::exchange(folders_, {});
  const List<File> files = std::exchange(files_, {});
  std::list<detail::FolderDraft> folder_drafts;
  for (const Folder& folder : folders) {
    if (!folder.is_added) continue;
    detail::FolderDraft& draft = folder_drafts.emplace_back(folder.path);
    for (const NamedFile& file : folder.files) draft.add(file.name, file.write);
    draft.draft_lists();
  }
  std::list<detail::DraftFile> drafts;
  for (const File& file : files) {
    if (file.write) drafts.emplace_back(file.path).fill(file.write);
  }
  for (detail::FolderDraft& draft : folder_drafts) draft.put_in_place();
  for (detail::DraftFile& draft : drafts) {
    draft.put_in_place();
    detail::sync_folder(draft.folder());
  }
}

RANKWISE_INLINE RunFiles::Folder& RunFiles::folder_at(const std::filesystem::path& path) {
  for (Folder& folder : folders_) {
    if (detail::is_same_file(folder.path, path)) return folder;
  }
  std::error_code fault;
  std::filesystem::path nearest = detail::resolved_path(path);
  while (nearest.has_relative_path() && !exists(nearest, fault)) nearest = nearest.parent_path();
  if (!detail::is_writable_folder(nearest))
    detail::refuse(detail::quote(path.string()), " is not a folder that can be written; choose another");
  Folder folder{path};
  for (const auto& entry : detail::earlier_results(detail::resolved_path(path)))
    folder.earlier.push_back(entry.first);
  return folders_.emplace_back(std::move(folder));
}

RANKWISE_INLINE void RunFiles::check() const {
  const auto spare_inputs = [&](const std::filesystem::path& output, std::string_view harm) {
    for (const std::filesystem::path& input : inputs_) {
      if (!detail::is_same_file(input, output)) continue;
      detail::refuse(output.string(), ": this run reads that file",
                     input == output ? "" : " (as " + input.string() + ")", ", and ", harm);
    }
  };
  for (const File& file : files_) spare_inputs(file.path, "would replace it; give the output another name");
  for (const Folder& folder : folders_) {
    for (const std::string& name : folder.earlier)
      spare_inputs(folder.path / name, "would remove it as an earlier run's result; choose another folder");
    for (const std::string& name : folder.names) {
      spare_inputs(folder.path / name, "a result would replace it; choose another folder");
      for (const File& file : files_) {
        if (!detail::is_same_file(file.path, folder.path / name)) continue;
        detail::refuse(file.path.string(), ": a result in ", folder.path.string(),
                       " has this name too; give the output another");
      }
    }
  }
}

RANKWISE_INLINE void require_new_file(const std::filesystem::path& path) {
  std::error_code fault;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, fault)))
    detail::refuse(path.string(),
                   ": this file exists already, and was left as it is; move it away to get a new one");
}

}  // namespace rankwise::io
