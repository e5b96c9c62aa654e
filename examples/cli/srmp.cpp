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
  std::optional<std::string> save;
  bool centred = false;
  io::TextOptions text;
  srmp::AnalysisOptions options;

  void add_to(CLI::App& command) {
    problem.add_to(command);
    auto* saved =
        command.add_option("--model", model, "Apply this saved model, and learn none")->type_name("FILE");
    const auto learning = [&](CLI::Option* option) { return option->excludes(saved); };
    learning(command.add_option("--profiles", profiles, "Reference profiles to learn (default: 2)"));
    learning(command.add_flag("--fewest", options.learn.fewest_profiles,
                              "Use the fewest profiles that fit, up to --profiles"));
    learning(add_repeated(command, "--profile", known_profiles,
                          "A known profile, such as 40,0.5,low. Repeat it for each, worst first"))
        ->type_name("VALUES");
    learning(add_list(command, "--order", order, "The known order of the profiles, from 0, such as 1,0"));
    auto* middle =
        learning(command.add_flag("--centred", centred, "Return a model in the middle of those that fit"));
    learning(command.add_option("--closest", closest, "Return a model close to this saved one"))
        ->type_name("FILE")
        ->excludes(middle);
    learning(
        command.add_flag("--mip", options.by_mip, "Learn by the mixed-integer program, which is far slower"));
    command.add_flag("--robust", options.robust, "Add what holds in every model that fits, and votes");
    command.add_option("--pool", options.pool, "Models that vote")->capture_default_str();
    command.add_option("--explain", explain, "Say why the model compares these two as it does")
        ->expected(2)
        ->allow_extra_args(false)
        ->type_name("NAME");
    command.add_option("--save", save, "Save the model as JSON")->type_name("FILE");
    command.add_option("--effort", options.learn.effort, "Multiplies the work allowed for each proof")
        ->capture_default_str();
    add_top_option(command, text);
    common.add_to(command);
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
    common.emit([&](std::ostream& out) { io::write_json(out, analysis); },
                [&](std::ostream& out) {
                  io::write_text(out, analysis, text.top);
                  if (options.robust && !analysis.robust)
                    out << "--robust needs a model that restores every statement.\n";
                  ProblemArgument::echo(out, file);
                },
                [&](const std::string& folder) { io::write_csv(folder, analysis); });
    if (save) io::save_srmp(*save, analysis.fit.model.parameters());
    Common::save(common.report, [&] { return io::html_report(analysis); });
    if (common.dot && !analysis.robust) detail::refuse("--dot needs a model that restores every statement");
    Common::save(common.dot, [&] { return io::to_dot(analysis.robust->necessary); });
    return result;
  }
};

const Command<Srmp> srmp_command{
    "srmp", "Learn rules with reference profiles from comparisons, and rank by them",
    "rankwise srmp examples/drone.toml --profiles 2 --robust --explain Land Loiter"};

}  // namespace
}  // namespace rankwise::cli
