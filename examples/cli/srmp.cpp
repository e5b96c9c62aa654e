#include <rankwise/io/dot.hpp>
#include <rankwise/io/ranking_csv.hpp>
#include <rankwise/io/report_srmp.hpp>
#include <rankwise/io/srmp_model.hpp>
#include <rankwise/io/srmp_output.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Srmp {
  ProblemArgument problem;
  Common common;
  std::optional<int> profiles;
  std::vector<std::string> known_profiles;
  std::vector<int> order;
  std::vector<std::string> explain;
  std::optional<std::string> closest;
  std::optional<std::string> model;
  std::optional<std::string> save_path;
  bool centred = false;
  io::TextOptions text;
  srmp::AnalysisOptions options;

  void add_to(Parser& command) {
    problem.add_to(command);
    auto* saved = command.add_input("--model", model, "Apply this saved model, and learn none");
    const auto learning = [&](Option* option) { return option->excludes(saved); };
    learning(command.add_option("--profiles", profiles, "Reference profiles to learn (default: 2)"));
    learning(command.add_flag("--fewest", options.learn.fewest_profiles,
                              "Use the fewest profiles that fit, up to --profiles"));
    learning(command.add_repeated("--profile", known_profiles,
                                  "A known profile, such as 40,0.5,low. Repeat it for each, worst first"))
        ->type_name("VALUES");
    learning(command.add_list("--order", order, "The known order of the profiles, from 0, such as 1,0"));
    auto* middle =
        learning(command.add_flag("--centred", centred, "Return a model in the middle of those that fit"));
    learning(command.add_input("--closest", closest, "Return a model close to this saved one"))
        ->excludes(middle);
    learning(
        command.add_flag("--mip", options.by_mip, "Learn by the mixed-integer program, which is far slower"));
    command.add_flag("--robust", options.robust, "Add what holds in every model that fits, and votes");
    command.add_option("--pool", options.pool, "With --robust: the models that vote")->capture_default_str();
    command.add_repeated("--explain", explain, "Say why the model compares these two as it does")
        ->expected(2)
        ->type_name("NAME");
    command.add_output("--save", save_path, "Save the model as JSON");
    command.add_option("--effort", options.learn.effort, "Multiplies the work allowed for each proof")
        ->capture_default_str();
    add_top_option(command, text);
    common.add_to(command, io::srmp_table_names());
    common.add_report_to(command);
    common.add_dot_to(command, "the Hasse diagram of what --robust finds sure");
  }

  int run() {
    const io::ProblemFile file = problem.read();
    srmp::Shape shape{.known_order = order};
    for (const std::string& typed : known_profiles)
      shape.known_profiles.push_back(io::parse_profile(file.table.criteria(), typed));
    if (model) options.model.emplace(io::read_srmp(*model));
    if (closest) options.learn.previous.emplace(io::read_srmp(*closest));
    const std::size_t implied =
        std::max({order.size(), known_profiles.size(), closest ? options.learn.previous->order().size() : 0});
    shape.profiles = profiles.value_or(implied > 0 ? static_cast<int>(implied) : shape.profiles);
    using Configuration = srmp::Configuration;
    options.learn.configuration = closest   ? Configuration::closest
                                  : centred ? Configuration::centred
                                            : Configuration::first;
    options.learn.seed = common.seed;
    options.learn.control = common.control();
    options.explain = explain;
    if (common.dot) options.robust = true;
    const srmp::Analysis analysis = srmp::analyze({file.table, file.statements, shape}, options);
    if (common.dot && !analysis.robust) refuse("--dot needs a model that restores every statement");
    const auto write_text = [&](std::ostream& out) {
      io::write_text(out, analysis, text.top);
      if (options.robust && !analysis.robust)
        out << "--robust needs a model that restores every statement.\n";
      ProblemArgument::echo(out, file);
    };
    save(save_path, [&](std::ostream& out) { io::write_json(out, analysis.fit.model.parameters()); });
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, analysis); },
                         .text = write_text,
                         .tables = [&] { return io::tables_of(analysis); },
                         .report = [&] { return io::html_report(analysis); },
                         .graph = [&] { return io::to_dot(analysis.robust->necessary); }});
  }
};

const Command<Srmp> srmp_command{
    "srmp", "Learn rules with reference profiles from comparisons, and rank by them",
    "rankwise srmp examples/drone.toml --profiles 2 --robust --explain Land Loiter"};

}  // namespace
}  // namespace rankwise::cli
