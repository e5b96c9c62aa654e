#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "rankwise/detail/io/read/faults.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/xmcda/xmcda_elements.hpp"
#include "rankwise/io/xmcda_source.hpp"

namespace rankwise::detail::xmcda {

/// A file itself, or the XML files directly in a folder, by name.
inline List<std::filesystem::path> files_at(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code fault;
  if (!fs::is_directory(path, fault)) return {path};
  List<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator{path, fault}) {
    if (!entry.is_directory() && io::is_xmcda(entry.path()) &&
        !entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path());
  }
  if (fault) refuse(path.string(), ": ", fault.message());
  if (files.empty()) refuse(path.string(), ": this is a directory, and it holds no XMCDA files (.xml)");
  std::ranges::sort(files);
  return files;
}

/// The top-level elements of some files. Readers take those that they know, and any left over is refused.
class Blocks {
 public:
  Blocks(const List<std::filesystem::path>& paths, const io::XmcdaOptions& options) {
    for (const std::string& tag : options.skip) skip_.push_back(lowercase(tag));
    Index bytes = 0;
    Labels places;
    for (const std::filesystem::path& path : paths) {
      places.push_back(path.string());
      for (const std::filesystem::path& file : files_at(path)) {
        if (std::ranges::count(skip_, lowercase(file.filename().string())) > 0) {
          note_skipped(file.filename().string());
          paths_.push_back(file);
          continue;
        }
        const std::string text = io::read_file(file, limits::xml_bytes);
        at_place(path.string(), [&] {
          limits::require(files_.count() + 1, limits::xmcda_files, "XMCDA files");
          limits::require(bytes += std::ssize(text), limits::xml_bytes, "bytes of XMCDA");
        });
        paths_.push_back(file);
        add_blocks(*files_.emplace_back(std::make_unique<io::XmlDocument>(text, file.string())));
      }
    }
    if (paths.empty()) refuse("no XMCDA file is given");
    place_ = join(places, ", ");
  }

  /// Those with one of the tags, for which `wanted` holds.
  template <class Wanted>
  List<Element> take(Tags tags, const Wanted& wanted) {
    List<Element> taken;
    List<Element> rest;
    for (const Element& block : left_) (block.is(tags) && wanted(block) ? taken : rest).push_back(block);
    left_ = std::move(rest);
    return taken;
  }
  List<Element> take(Tags tags) {
    return take(tags, [](const Element&) { return true; });
  }

  /// Throws, unless the options say to skip it.
  void pass_over(const Element& element) {
    if (is_skipped(element)) return;
    const std::string_view hint =
        element.is({"alternativesvalues"})
            ? "if it holds ranks, with 1 the best, give it mcdaConcept=\"ranking\"; otherwise "
        : element.is({"alternativesmatrix", "alternativessetsmatrix", "alternativescomparisons"})
            ? "if it holds comparisons, give it mcdaConcept=\"strict\", \"weak\" or \"indifference\"; "
              "otherwise "
        : element.is({"criteriavalues"}) ? "if it holds weights or RORUTA's settings, give it "
                                           "mcdaConcept=\"weights\", \"characteristicPoints\" or "
                                           "\"preferenceDirection\"; otherwise "
                                         : "";
    element.refuse(element.shown(), " may carry preferences, and rankwise does not read it; ", hint,
                   "remove it, or convert the files with rankwise xmcda --skip ", element.node.name());
  }

  /// Runs read() on a block. If that throws and the options say to skip such blocks, it gives false instead.
  template <class Read>
  bool try_reading(const Element& block, const Read& read) {
    try {
      read();
      return true;
    } catch (const InputError&) {
      if (!is_skipped(block)) throw;
      return false;
    }
  }

  void refuse_rest() {
    Faults faults;
    for (const Element& block : std::exchange(left_, {})) faults.attempt([&] { pass_over(block); });
    faults.refuse_any();
  }

  void note_taken(std::string what) { taken_.push_back(std::move(what)); }
  bool has_version_2() const { return has_version_2_; }

  void note_skipped(const std::string& what) {
    constexpr Index most_noted = 20;
    if (skipped_.count() < most_noted && std::ranges::count(skipped_, what) == 0) skipped_.push_back(what);
  }

  const List<std::filesystem::path>& paths() const { return paths_; }
  const std::string& place() const { return place_; }
  io::XmcdaSource source(const Roster& alternatives, const Roster& criteria) const {
    return {files_.count(), skipped_, alternatives.ids(), criteria.ids(), taken_};
  }

 private:
  bool is_skipped(const Element& element) {
    if (std::ranges::count(skip_, element.tag()) == 0) return false;
    note_skipped(concat('<', element.node.name(), "> in ",
                        std::filesystem::path{element.file->source()}.filename().string()));
    return true;
  }

  void add_blocks(const io::XmlDocument& file) {
    const Element root{&file, file.root()};
    if (!root.is({"xmcda"})) root.refuse("this is not XMCDA: its root is ", root.shown(), ", not <xmcda>");
    for (const pugi::xml_attribute attribute : root.node.attributes())
      has_version_2_ |= std::string_view{attribute.value()}.find("XMCDA-2.") != std::string_view::npos;
    for (const Element& block : root.parts()) {
      if (block.attribute("id").starts_with(result_mark)) {
        note_skipped("earlier results");
      } else if (!block.is({"projectreference", "methodmessages", "programexecutionresult"}) &&
                 !block.parts().empty()) {
        left_.push_back(block);
      }
    }
  }

  Labels skip_;
  Labels skipped_;
  Labels taken_;
  bool has_version_2_ = false;
  std::string place_;
  List<std::unique_ptr<io::XmlDocument>> files_;
  List<std::filesystem::path> paths_;
  List<Element> left_;
};

}  // namespace rankwise::detail::xmcda
