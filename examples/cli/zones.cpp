// `zones` and `tree`: the commands that read records.
#include <rankwise/io/decision_terms.hpp>
#include <rankwise/io/records_reader.hpp>
#include <rankwise/io/report_zones.hpp>
#include <rankwise/io/zones_csv.hpp>
#include <rankwise/io/zones_json.hpp>
#include <rankwise/io/zones_text.hpp>
#include <rankwise/zones/aspirations.hpp>
#include <rankwise/zones/find_zones.hpp>
#include <rankwise/zones/tree.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

using NamedNumbers = std::vector<std::string>;

/// Splits each "NAME=NUMBER".
List<std::pair<std::string, double>> split_named_numbers(const NamedNumbers& texts) {
  List<std::pair<std::string, double>> pairs;
  for (const std::string& text : texts) {
    at_place(io::quote(text) + " is not COLUMN=NUMBER", [&] {
      const auto [column, number] = io::parse_setting(text, io::Equals::last);
      pairs.emplace_back(column, io::parse_amount(number));
    });
  }
  return pairs;
}

struct RecordsArgument {
  std::string path;
  NameList inputs, ignore, categorical;
  std::optional<char> decimal_mark;

  void add_to(Parser& command) {
    command.add_input("DATA", path, "A CSV file with a header and a row for each record")->required();
    auto* named =
        command.add_list("--inputs", inputs, "The columns that a zone may limit (default: all others)")
            ->type_name("A,B");
    command.add_list("--ignore", ignore, "Columns that are not inputs")->type_name("A,B")->excludes(named);
    command.add_list("--categorical", categorical, "Columns whose numbers are only labels")->type_name("A,B");
    command.add_option("--decimal-mark", decimal_mark, "'.' or ',', where the numbers leave it open");
  }

  /// Reads the file, makes call(records, inputs), and prints its result.
  template <class Call>
  int run(Labels required, const Common& common, const Call& call) const {
    const Labels named = inputs.among_columns_of(path);
    required.insert(required.end(), named.begin(), named.end());
    const io::RecordsFile file =
        io::read_records(path, {required, named.empty(), ignore.among_columns_of(path),
                                categorical.among_columns_of(path), decimal_mark});
    const auto found = at_place(path, [&] { return call(file.records, named); });
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text =
                             [&](std::ostream& out) {
                               io::write_text(out, found);
                               io::write_text(out, file);
                             },
                         .tables = [&] { return io::tables_of(found); },
                         .report = [&] { return io::html_report(found); }});
  }
};

struct FindZones {
  RecordsArgument data;
  Common common;
  std::string target;
  std::optional<std::string> good, cost;
  std::optional<double> nominal;
  double loss_coefficient = 1;
  bool highest = false, lowest = false, first = false;
  NamedNumbers at_least, at_most, min_widths;
  std::vector<double> densities;
  ZoneOptions options;

  void add_to(Parser& command) {
    data.add_to(command);
    const auto add_pairs = [&](const char* name, NamedNumbers& list, const char* purpose) {
      return command.add_repeated(name, list, purpose)->type_name("COLUMN=NUMBER");
    };
    auto* outcome = command.add_option("--target", target, "The outcome")->type_name("COLUMN");
    command.add_option("--good", good, "Its good value, or a comparison such as '>=90'")
        ->type_name("VALUE")
        ->needs(outcome);
    command.add_flag("--maximize", highest, "Seek its highest mean")->needs(outcome);
    command.add_flag("--minimize", lowest, "Seek its lowest mean")->needs(outcome);
    auto* loss =
        command.add_option("--nominal", nominal, "Seek the least expected Taguchi loss around this value")
            ->needs(outcome);
    command.add_option("--loss-coefficient", loss_coefficient, "The k of k (z - nominal)^2")
        ->capture_default_str()
        ->needs(loss);
    command.add_option("--cost", cost, "An operating cost to add to the loss")
        ->type_name("COLUMN")
        ->needs(outcome);
    add_pairs("--at-least", at_least, "An aspiration level, in place of --target; repeat it")
        ->excludes(outcome);
    add_pairs("--at-most", at_most, "The same, where less is better")->excludes(outcome);
    command.add_option(
        "--min-support", options.min_support,
        "The least share of the records in a zone (default: 0.05, or less where good ones are rare)");
    command.add_option("--min-size", options.min_size, "The least width, as a share of each input's range");
    add_pairs("--min-width", min_widths, "The least width on one input, in its units; repeat it");
    auto* regions =
        command.add_option("--regions", options.regions, "The most distinct regions")->capture_default_str();
    auto* levels =
        command.add_list("--densities", densities, "Densities to reach (default: 0.5,0.6,0.7,0.8,0.9,1)");
    command.add_flag("--first", first, "Find only the first zone")->excludes(regions, levels);
    command
        .add_option("--input-cost", options.input_cost,
                    "The share by which limiting one more input must improve a zone")
        ->capture_default_str();
    command.add_option("--folds", options.folds, "Of the cross-validation; 0 for none")
        ->capture_default_str();
    command.add_option("--effort", options.effort, "Multiplies the restarts")->capture_default_str();
    common.add_to(command, Labels{"rules", "limits", "figures", "zones"});
    common.add_report_to(command);
  }

  ZoneScore score(const Records& records) const {
    ZoneScore own = good      ? class_probability(records, target, *good)
                    : nominal ? taguchi_loss(records, target, *nominal, loss_coefficient)
                              : mean_of(records, target, highest ? Direction::maximize : Direction::minimize);
    return cost ? total_cost(records, *cost, std::move(own)) : std::move(own);
  }

  int run() {
    for (const auto& [input, width] : split_named_numbers(min_widths)) options.min_widths[input] = width;
    if (!densities.empty()) options.densities = densities;
    if (first) options.regions = 1;
    options.trade_off = !first;
    options.seed = common.seed;
    const auto settled = [&](const Labels& inputs) {
      options.inputs = inputs;
      options.control = common.control();
      return options;
    };

    List<Aspiration> levels;
    for (const auto& [column, level] : split_named_numbers(at_least))
      levels.push_back(aspire_at_least(column, level));
    for (const auto& [column, level] : split_named_numbers(at_most))
      levels.push_back(aspire_at_most(column, level));
    Labels outcomes;
    for (const Aspiration& level : levels) outcomes.push_back(level.column);
    if (!levels.empty()) {
      return data.run(outcomes, common, [&](const Records& records, const Labels& inputs) {
        return meet_aspirations(records, levels, settled(inputs));
      });
    }
    if (int{good.has_value()} + int{nominal.has_value()} + int{highest} + int{lowest} != 1) {
      refuse(
          "give --target with one of --good, --maximize, --minimize and --nominal, or levels with --at-least "
          "and --at-most");
    }
    if (!densities.empty() && !good)
      refuse("--densities are shares of good records, so they need --good, --at-least or --at-most");
    outcomes.push_back(target);
    if (cost) outcomes.push_back(*cost);
    return data.run(outcomes, common, [&](const Records& records, const Labels& inputs) {
      return find_zones(records, score(records), settled(inputs));
    });
  }
};

struct GrowTree {
  RecordsArgument data;
  Common common;
  std::string target;
  std::optional<std::string> good;
  ZoneTreeOptions options;

  void add_to(Parser& command) {
    data.add_to(command);
    command.add_option("--target", target, "The column of classes")->type_name("COLUMN")->required();
    command.add_option("--good", good, "Part only this value, or a comparison such as '>=90', from the rest")
        ->type_name("VALUE");
    command.add_option("--min-support", options.min_support, "The least share of the records in a leaf")
        ->capture_default_str();
    command.add_option("--max-depth", options.max_depth, "The most splits above a leaf")
        ->capture_default_str();
    command.add_flag("!--no-prune", options.prune, "Keep the splits that luck could explain");
    command.add_option("--held-out", options.held_out, "The share of the records kept to judge the leaves")
        ->capture_default_str();
    common.add_to(command, Labels{"rules", "limits", "counts", "held_out_counts"});
    common.add_report_to(command);
  }

  int run() {
    return data.run({target}, common, [&](const Records& records, const Labels& inputs) {
      options.inputs = inputs;
      options.seed = common.seed;
      options.control = common.control();
      return good ? grow_tree(records, class_probability(records, target, *good), options)
                  : grow_tree(records, target, options);
    });
  }
};

const Command<FindZones> zones_command{
    "zones", "Find boxes of inputs in which an outcome is good",
    "rankwise zones examples/bakes.csv --target grade --good good --inputs heat,minutes,flour"};
const Command<GrowTree> tree_command{
    "tree", "Part the inputs into zones with a classification tree",
    "rankwise tree examples/bakes.csv --target grade --ignore moisture,cost"};

}  // namespace
}  // namespace rankwise::cli
