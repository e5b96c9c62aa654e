#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <functional>
#include <list>
#include <optional>
#include <rankwise/io/output_file.hpp>
#include <rankwise/io/wording.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>
#include "rankwise/io/wording.hpp"

// Options and arguments. CLI11 does the work, in parser.cpp alone, because it is slow to compile.
namespace rankwise::cli {

enum ExitStatus { result = 0, failure = 1, bad_input = 2, inconsistent = 3 };

/// All that this run reads and writes. Parser::add_input(), add_output() and ProblemArgument::read() fill it.
io::RunFiles& files();

/// Ends the command with status 2, and the parts as its message.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InputError{io::concat(parts...)};
}

using io::at_place;

/// A decimal number with a point, or "inf". Throws on anything else.
double parse_number(std::string_view typed);

/// What was typed for an option that lists names. A comma may part two names or belong to one, as in
/// "Smith, J.", so only the names that exist can tell.
struct NameList {
  std::vector<std::string> typed;

  bool empty() const { return typed.empty(); }
  Labels among(const Labels& known) const;
  /// Among the headings of a CSV file.
  Labels among_columns_of(const std::string& path) const;
};

/// An option or argument, as Parser describes it. Each call returns it, for the next.
class Option {
 public:
  Option* required() { return set(is_required_, true); }
  Option* type_name(std::string name) { return set(type_name_, std::move(name)); }
  /// The help shows the variable's value as the default.
  Option* capture_default_str() { return set(shows_default_, true); }
  /// Takes exactly this many values.
  Option* expected(int count) { return set(count_, count); }
  /// Takes only these words, in any letter case.
  Option* one_of(Labels words) { return set(words_, std::move(words)); }
  /// Takes only numbers from `least` to `most`.
  Option* within(double least, double most = infinity) { return set(range_, Interval{least, most}); }

  template <std::same_as<Option>... Others>
  Option* needs(const Others*... others) {
    (needs_.push_back(others), ...);
    return this;
  }
  template <std::same_as<Option>... Others>
  Option* excludes(const Others*... others) {
    (excludes_.push_back(others), ...);
    return this;
  }

 private:
  friend class Parser;
  friend class Program;

  template <class Member, class Value>
  Option* set(Member& member, Value value) {
    member = std::move(value);
    return this;
  }

  std::string name_, help_, type_name_, default_;
  bool* flag_ = nullptr;
  std::function<void(const Labels&)> store_;
  int values_each_ = 1;
  std::optional<int> count_;
  bool is_required_ = false, shows_default_ = false, repeats_ = false, takes_many_ = false, is_list_ = false;
  Labels words_;
  std::optional<Interval> range_;
  List<const Option*> needs_, excludes_;
};

/// The options of one command. Each is read into a variable: text, a character, a number, an optional one of
/// these, a tuple of them, or a vector. Whole numbers are decimal, whatever zeros they start with.
class Parser {
 public:
  /// A name that starts with '!' clears the variable.
  Option* add_flag(std::string name, bool& value, std::string help);

  /// A name without dashes is a positional argument. A vector takes all the values that follow.
  template <class Value>
  Option* add_option(std::string name, Value& value, std::string help) {
    Option& option = options_.emplace_back();
    option.name_ = std::move(name);
    option.help_ = std::move(help);
    describe(option, value);
    option.store_ = [&value](const Labels& typed) {
      Index next = 0;
      read(typed, next, value);
    };
    return &option;
  }

  /// An option that takes one value each time, so that it swallows no argument after it.
  template <class Value>
  Option* add_repeated(std::string name, std::vector<Value>& values, std::string help) {
    Option* option = add_option(std::move(name), values, std::move(help));
    return option->set(option->takes_many_, false);
  }

  /// The same, but commas may part several values: numbers, or words of the program's own.
  template <class Value>
  Option* add_list(std::string name, std::vector<Value>& values, std::string help) {
    Option* option = add_repeated(std::move(name), values, std::move(help));
    return option->set(option->is_list_, true);
  }

  /// The same for a user's names, which may hold commas.
  Option* add_list(std::string name, NameList& names, std::string help);

  /// A file that the command reads, or several. No output may then replace it.
  template <class Path>
  Option* add_input(std::string name, Path& path, std::string help) {
    return with_role(add_option(std::move(name), path, std::move(help)), inputs_)->type_name("FILE");
  }

  /// A file that the command writes. It is checked against the inputs before the command runs.
  template <class Path>
  Option* add_output(std::string name, Path& path, std::string help) {
    return with_role(add_option(std::move(name), path, std::move(help)), outputs_)->type_name("FILE");
  }

  /// A folder of results. `files` gives the names of those that the run may write, once the options are read.
  Option* add_output_folder(std::string name, std::optional<std::string>& path, std::string help,
                            std::function<Labels()> files);

 private:
  friend class Program;

  /// Has the option's values copied to `paths` too.
  static Option* with_role(Option* option, Labels& paths);

  template <class Value>
  static void describe(Option& option, const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      describe(option, typename Value::value_type{});
      option.default_ = value ? io::concat(*value) : "";
    } else if constexpr (requires { std::tuple_size<Value>::value; }) {
      option.values_each_ = std::tuple_size_v<Value>;
    } else if constexpr (std::is_arithmetic_v<Value> || std::same_as<Value, std::string>) {
      option.type_name_ = std::floating_point<Value>                           ? "NUMBER"
                          : std::integral<Value> && !std::same_as<Value, char> ? "N"
                                                                               : "TEXT";
      option.default_ = io::concat(value);
    } else {
      describe(option, typename Value::value_type{});
      option.repeats_ = option.takes_many_ = true;
    }
  }

  template <class Value>
  static void read(const Labels& typed, Index& next, Value& value) {
    if (next == typed.count()) refuse("a value is missing");
    if constexpr (std::same_as<Value, std::string>) {
      value = typed[next++];
    } else if constexpr (std::same_as<Value, char>) {
      if (typed[next].size() != 1) refuse(io::quote(typed[next]), " is not one character");
      value = typed[next++].front();
    } else if constexpr (std::floating_point<Value>) {
      value = parse_number(typed[next++]);
    } else if constexpr (std::integral<Value>) {
      read_whole(typed[next++], value);
    } else if constexpr (requires { value.has_value(); }) {
      read(typed, next, value.emplace());
    } else if constexpr (requires { std::tuple_size<Value>::value; }) {
      std::apply([&](auto&... parts) { (read(typed, next, parts), ...); }, value);
    } else {
      value.clear();
      while (next < typed.count()) read(typed, next, value.emplace_back());
    }
  }

  template <class Whole>
  static void read_whole(const std::string& typed, Whole& value) {
    const char* const last = typed.data() + typed.size();
    const auto [end, fault] = std::from_chars(typed.data() + (typed.starts_with('+') ? 1 : 0), last, value);
    if (fault == std::errc::result_out_of_range) refuse(io::quote(typed), " is too large");
    if (fault != std::errc{} || end != last)
      refuse(io::quote(typed), " is not a whole number", std::is_signed_v<Whole> ? "" : " of 0 or more");
  }

  struct OutputFolder {
    const std::optional<std::string>* path;
    std::function<Labels()> files;
  };

  std::list<Option> options_;
  Labels inputs_, outputs_;
  List<OutputFolder> folders_;
};

/// All the commands.
class Program {
 public:
  /// Describes a command's options to the parser, and gives what runs it and returns its exit status.
  using Prepare = std::function<std::function<int()>(Parser&)>;

  static void add(const char* name, const char* purpose, const char* example, Prepare prepare);

  /// Parses the arguments, checks the files that they name, runs the command, and returns its exit status.
  static int run(int argc, char** argv);

 private:
  struct Parsing;
};

}  // namespace rankwise::cli
