#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rankwise/core/names.hpp"

namespace rankwise::io {

/// What upgrade() did to a file.
struct [[nodiscard]] Upgrade {
  std::filesystem::path path = {};
  Labels changes = {};                ///< In words. There are none if the file was left alone.
  std::filesystem::path backup = {};  ///< Where the file as it was is kept, if it changed.
};

/// Rewrites a stored file for this release, with its meaning unchanged.
///
///     std::cout << io::describe(io::upgrade("tender.toml"));
///
/// Only a problem file that states exact weights without a scale on every criterion needs it. It gets the
/// line `ranges = "observed"`, which says what 0.1.0 assumed. Every other byte is kept, and the old file is
/// first copied to a new name that ends in .bak. Any other file is left alone, so a second call changes
/// nothing.
///
/// A problem file is read with its table, or with `table_override`, and a saved JSON file is checked for its
/// format and version. If that fails, this throws an InputError and writes nothing.
Upgrade upgrade(const std::filesystem::path& path,
                const std::optional<std::filesystem::path>& table_override = {});

/// A few lines that say what was done.
std::string describe(const Upgrade& done);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/upgrade.ipp"
#endif
