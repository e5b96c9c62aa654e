#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/xmcda/xmcda_elements.hpp"

namespace rankwise::limits {

inline constexpr Index xmcda_files = 1'000;

}  // namespace rankwise::limits

namespace rankwise::io {

struct XmcdaOptions {
  /// Tags to pass over, such as "criteriaValues" or "thresholds". Preferences that are not read are otherwise
  /// refused.
  Labels skip = {};
};

/// How XMCDA files were understood.
struct XmcdaSource {
  Index files = 0;
  Labels skipped = {};  ///< Blocks and parameters that were passed over, each kind once.
  /// The files' own ids, in the table's order. The table has their names.
  Labels alternative_ids = {};
  Labels criterion_ids = {};
};

/// "4 XMCDA files, <criteriaFunctions> skipped"
std::string describe(const XmcdaSource& source);

/// Whether a path is a folder, or ends in .xml or .xmcda.
bool is_xmcda(const std::filesystem::path& path);

}  // namespace rankwise::io

namespace rankwise::detail::xmcda {

/// The top-level elements of some files. Readers take those that they know, and any left over is refused.
class Blocks {
 public:
  Blocks(const List<std::filesystem::path>& paths, const io::XmcdaOptions& options);

  /// Those with one of the tags, for which `wanted` holds.
  template <class Wanted>
  List<Element> take(Tags tags, const Wanted& wanted) {
    List<Element> taken;
    List<Element> rest;
    for (const Element& block : left_) (block.is(tags) && wanted(block) ? taken : rest).push_back(block);
    left_ = std::move(rest);
    return taken;
  }
  List<Element> take(Tags tags);

  /// Throws, unless the options say to skip it.
  void pass_over(const Element& element);

  void refuse_rest();

  void note_skipped(const std::string& what);

  const std::string& place() const { return place_; }
  io::XmcdaSource source(const Roster& alternatives, const Roster& criteria) const;

 private:
  bool is_skipped(const Element& element);

  void add_blocks(const io::XmlDocument& file);

  Labels skip_;
  Labels skipped_;
  std::string place_;
  List<std::unique_ptr<io::XmlDocument>> files_;
  List<Element> left_;
};

}  // namespace rankwise::detail::xmcda

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/xmcda/xmcda_blocks.ipp"
#endif
