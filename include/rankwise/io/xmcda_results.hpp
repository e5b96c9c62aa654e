#pragma once

#include <filesystem>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/xmcda_source.hpp"
#include "rankwise/io/xmcda_writer.hpp"

namespace rankwise::io {

/// Writes each part of an analysis to its own XMCDA 4 file in `folder`, in place of the results of the run
/// before, as write_folder() does.
///
///     io::write_xmcda("results", analysis, *file.xmcda);
///
/// If the problem came from XMCDA, give its `source`, so that the results carry its ids; otherwise the names
/// serve.
void write_xmcda(const std::filesystem::path& folder, const Analysis& analysis,
                 const XmcdaSource& source = {});

/// The same files, to be written later. The analysis must outlive them.
[[nodiscard]] List<NamedFile> xmcda_files(const Analysis& analysis, const XmcdaSource& source = {});

/// The names of all the files that xmcda_files() may give.
[[nodiscard]] Labels xmcda_file_names();

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/xmcda/xmcda_results.ipp"
#endif
