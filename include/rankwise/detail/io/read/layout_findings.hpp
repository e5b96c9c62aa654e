#pragma once

#include <string>

#include "rankwise/io/arrangement.hpp"

namespace rankwise::detail {

/// What a file's layout seems to be. It is only ever offered to the user: no table is read by a guess.
struct LayoutGuess {
  /// One thing that was seen, and the keys that deal with it.
  struct Finding {
    std::string seen;      ///< Such as "the criteria are in the rows".
    std::string keys;      ///< Lines of TOML, which may be comments, or nothing.
    bool is_open = false;  ///< Whether the user must choose.
  };

  io::Arrangement arrangement;
  List<Finding> findings = {};
  Labels ignore = {};  ///< Codes, results and other columns that are no criteria.
  std::string judge = {};
};

}  // namespace rankwise::detail
