#include "parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <rankwise/core/version.hpp>
#include <rankwise/io/csv_grid.hpp>

namespace rankwise::cli {
namespace {

struct KnownCommand {
  const char* purpose = nullptr;
  const char* example = nullptr;
  Program::Prepare prepare;
};

std::map<std::string, KnownCommand>& known_commands() {
  static std::map<std::string, KnownCommand> all;
  return all;
}

struct Job {
  const char* title;
  Labels commands;
};

/// The order of --help.
List<Job> jobs() {
  return {{"Set up a problem", {"init", "check", "upgrade", "xmcda"}},
          {"Rank or sort, and say why", {"analyze", "explain", "wins", "sort", "srmp", "rank"}},
          {"Learn preferences, and apply them", {"ask", "voi", "fit", "apply", "predict"}},
          {"Decide under risk", {"decide", "lottery", "utility"}},
          {"Explore records and designs", {"zones", "tree", "pareto", "evolve"}}};
}

/// The file may be far too large to read twice, so only its start is. Its own reader reports any fault.
Labels headings_in(const std::string& path) {
  constexpr std::size_t most_bytes = 1 << 18;
  std::error_code fault;
  if (!std::filesystem::is_regular_file(path, fault)) return {};
  std::ifstream file{path, std::ios::binary};
  std::string start(most_bytes, '\0');
  start.resize(static_cast<std::size_t>(file.read(start.data(), most_bytes).gcount()));
  if (start.size() == most_bytes) start.resize(start.find_last_of("\r\n") + 1);
  try {
    return io::CsvGrid{start, path}.header();
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

io::RunFiles& files() {
  static io::RunFiles all;
  return all;
}

double parse_number(std::string_view typed) {
  const std::string text{typed};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);  // The program stays in the "C" locale.
  const bool is_hexadecimal = text.find_first_of("xX") != std::string::npos;
  if (end == text.c_str() || *end != '\0' || std::isnan(number) || is_hexadecimal)
    refuse(io::quote(typed), " is not a number");
  return number;
}

Labels NameList::among(const Labels& known) const {
  Labels names;
  for (const std::string& list : typed) {
    const Labels more = io::split_names(list, known);
    if (more.empty()) refuse(io::quote(list), " holds no name");
    names.insert(names.end(), more.begin(), more.end());
  }
  return names;
}

Labels NameList::among_columns_of(const std::string& path) const {
  return among(empty() ? Labels{} : headings_in(path));
}

Option* Parser::add_flag(std::string name, bool& value, std::string help) {
  Option& option = options_.emplace_back();
  option.name_ = std::move(name);
  option.help_ = std::move(help);
  option.flag_ = &value;
  return &option;
}

Option* Parser::add_list(std::string name, NameList& names, std::string help) {
  return add_repeated(std::move(name), names.typed, std::move(help))->type_name("A,B");
}

Option* Parser::add_output_folder(std::string name, std::optional<std::string>& path, std::string help,
                                  std::function<Labels()> files) {
  folders_.push_back({&path, std::move(files)});
  return add_option(std::move(name), path, std::move(help))->type_name("DIR");
}

Option* Parser::with_role(Option* option, Labels& paths) {
  option->store_ = [store = std::move(option->store_), &paths](const Labels& typed) {
    store(typed);
    paths.insert(paths.end(), typed.begin(), typed.end());
  };
  return option;
}

/// One command, as CLI11 holds it.
struct Program::Parsing {
  Parsing(CLI::App& program, const std::string& name, const KnownCommand& known)
      : command{program.add_subcommand(name, known.purpose)}, work{known.prepare(parser)} {
    command->footer(io::concat("Example:\n  ", known.example));
    std::map<const Option*, CLI::Option*> added;
    for (const Option& option : parser.options_) added[&option] = add(option);
    for (const Option& option : parser.options_) {
      for (const Option* other : option.needs_) added[&option]->needs(added[other]);
      for (const Option* other : option.excludes_) added[&option]->excludes(added[other]);
    }
  }

  CLI::Option* add(const Option& option) const {
    if (option.flag_ != nullptr) return command->add_flag(option.name_, *option.flag_, option.help_);
    const CLI::callback_t take = [&option](const CLI::results_t& typed) {
      at_place(option.name_, [&] { store(option, typed); });
      return true;
    };
    CLI::Option* added = command->add_option(option.name_, take, option.help_);
    added->type_name(option.type_name_)->type_size(option.values_each_)->required(option.is_required_);
    if (option.count_) {
      added->expected(*option.count_);
    } else if (option.repeats_) {
      added->expected(1, -1);
    }
    added->allow_extra_args(option.takes_many_ && !option.count_);
    if (option.shows_default_) added->default_str(option.default_);
    if (!option.words_.empty()) added->transform(CLI::IsMember(option.words_, CLI::ignore_case));
    return added;
  }

  static void store(const Option& option, Labels typed) {
    if (option.is_list_) typed = NameList{typed}.among({});
    option.store_(typed);
    if (!option.range_) return;
    const auto [least, most] = *option.range_;
    for (const std::string& value : typed) {
      if (option.range_->contains(parse_number(value))) continue;
      refuse("give ", io::in_full(least), most == infinity ? " or more" : " to " + io::in_full(most),
             ", not ", value);
    }
  }

  int run() const {
    for (const std::string& path : parser.inputs_) files().reads(path);
    for (const auto& [path, names] : parser.folders_) {
      if (*path) files().will_fill(**path, names());
    }
    for (const std::string& path : parser.outputs_) files().will_write(path);
    return work();
  }

  CLI::App* command;
  Parser parser;
  std::function<int()> work;
};

void Program::add(const char* name, const char* purpose, const char* example, Prepare prepare) {
  known_commands()[name] = {purpose, example, std::move(prepare)};
}

int Program::run(int argc, char** argv) {
  CLI::App program{"Robust multi-criteria ranking from partial preferences", "rankwise"};
  program.require_subcommand(1);
  program.set_version_flag("--version", std::string{version});
  std::list<Parsing> all;
  auto unlisted = known_commands();
  for (const auto& [title, commands] : jobs()) {
    for (const std::string& name : commands) {
      all.emplace_back(program, name, unlisted.at(name)).command->group(title);
      unlisted.erase(name);
    }
  }
  for (const auto& [name, known] : unlisted) all.emplace_back(program, name, known);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? result : bad_input;
  }
  return std::ranges::find_if(all, [](const Parsing& one) { return one.command->parsed(); })->run();
}

}  // namespace rankwise::cli
