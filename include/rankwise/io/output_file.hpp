#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

#include "rankwise/core/names.hpp"

// Writing files without losing any.
//
//     io::RunFiles files;
//     files.reads("bids.csv");
//     files.will_write("bids.html");  // Throws now if that is bids.csv under another name.
//     const Analysis analysis = analyze(problem);
//     files.add("bids.html", [&](std::ostream& out) { out << page; });
//     files.add_to_folder("results", io::csv_files(io::tables_of(analysis)));
//     files.commit();
namespace rankwise::io {

/// Writes the contents of a file.
using Writer = std::function<void(std::ostream&)>;

/// A file of a folder of results.
struct NamedFile {
  std::string name;
  Writer write;
};

/// Calls write(stream) on a file beside `path`, which takes its place only once it is complete and on the
/// disk. So a full disk, a kill or a power cut never leaves half a file where a good one was.
void write_file(const std::filesystem::path& path, const Writer& write);

/// Makes `files` the results in `folder`, which is made if it is missing. The results of the run before are
/// removed, and all other files stay. A hidden file, `.rankwise-results`, tells the two apart.
///
/// Throws InputError, and changes nothing, if one of those other files has the name of a new result, or if an
/// earlier result has been edited since.
void write_folder(const std::filesystem::path& folder, List<NamedFile> files);

/// All the files that one run reads and writes. The calls that declare them throw InputError as soon as an
/// output would replace or remove an input, by any path or link, so make them before the work.
class RunFiles {
 public:
  void reads(const std::filesystem::path& path);
  const List<std::filesystem::path>& inputs() const { return inputs_; }

  /// Also throws if the file cannot be written, or is another output too. If its folder is one that the run
  /// will make, call will_fill() first.
  void will_write(const std::filesystem::path& path);

  /// `names` are those of the files that the run may put in this folder of results.
  void will_fill(const std::filesystem::path& folder, const Labels& names);

  /// These keep the writers for commit(), and make the same checks for what was not declared.
  void add(const std::filesystem::path& path, Writer write);
  void add_to_folder(const std::filesystem::path& folder, List<NamedFile> files);

  /// Writes all that was added, as write_file() and write_folder() do. No file takes its place before all are
  /// complete, so a refusal or a full disk leaves everything as it was.
  void commit();

 private:
  struct File {
    std::filesystem::path path;
    Writer write = {};
  };
  struct Folder {
    std::filesystem::path path;
    Labels names = {};
    Labels earlier = {};
    bool is_added = false;
    List<NamedFile> files = {};
  };

  Folder& folder_at(const std::filesystem::path& path);
  void check() const;

  List<std::filesystem::path> inputs_;
  List<File> files_;
  List<Folder> folders_;
};

/// Throws if anything is at the path. It guards files that people edit afterwards.
void require_new_file(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/output_file.ipp"
#endif
