#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/models/class_rule.hpp"

/// Saved rules: a saved value function with the members "classes" and "thresholds" added.
///
///     io::save_class_rule("rule.json", utadis(problem).rule);
///     const Classification sorted = io::load_class_rule("rule.json").classify(offers);
namespace rankwise::io {

/// Throws if the function bends between its breakpoints, since the file could not hold it.
void write_class_rule(std::ostream& out, const ClassRule& rule);

/// An earlier file is replaced only once the new one is complete.
void save_class_rule(const std::filesystem::path& path, const ClassRule& rule);

/// Nothing for a saved function that has no classes. `source` names the text in errors.
std::optional<ClassRule> parse_class_rule(std::string_view text, const std::string& source = "rule");

/// The same for a file.
std::optional<ClassRule> find_class_rule(const std::filesystem::path& path);

/// A faulty file, or one without classes, throws an InputError that names it and the cause.
ClassRule load_class_rule(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/class_rule_file.ipp"
#endif
