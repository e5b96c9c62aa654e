#include <rankwise/io/index_matrix_reader.hpp>
#include <rankwise/io/ranking_csv.hpp>
#include <rankwise/io/ranking_json.hpp>
#include <rankwise/io/ranking_text.hpp>
#include <rankwise/io/report_ranking.hpp>
#include <rankwise/ranking/rank_from.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Rank {
  std::optional<std::string> rai_path;
  std::optional<std::string> pwi_path;
  std::string objective = "sum";
  bool in_counts = false;
  bool in_percent = false;
  bool by_program = false;
  RankingOptions options{.keep_ties = false};
  Common common;
  Labels echo;
  std::optional<RankAcceptability> rai;
  std::optional<PairwiseWinning> pwi;

  void add_to(Parser& command) {
    auto* by_rank = command.add_input("--rai", rai_path, "Rank acceptability indices: alternatives by ranks");
    auto* by_pair = command.add_input("--pwi", pwi_path,
                                      "Pairwise winning indices: the chance that the row beats the column");
    auto* counts = command.add_flag("--counts", in_counts, "The numbers say how often each outcome occurred");
    command.add_flag("--percent", in_percent, "The numbers are percent")->excludes(counts);
    command.add_option("--objective", objective, "What to maximise of the chosen probabilities")
        ->one_of({"sum", "product", "min"})
        ->capture_default_str();
    command.add_flag("--ties", options.ties, "Let alternatives share a rank");
    command
        .add_option("--rai-weight", options.rai_weight,
                    "With both matrices, the share of the RAI in the objective")
        ->needs(by_rank, by_pair)
        ->capture_default_str();
    command
        .add_option("--effort", options.effort, "Multiplies the work allowed for proving the ranking optimal")
        ->capture_default_str();
    command.add_flag("--mip", by_program, "Solve the full mixed-integer program: the slow reference");
    common.add_to(command, {"ranking"});
    common.add_report_to(command);
  }

  template <class Indices>
  Indices read(const std::string& path, io::IndexFile<Indices> (*reader)(const io::CsvGrid&, io::IndexUnit)) {
    const auto unit = in_counts    ? io::IndexUnit::counts
                      : in_percent ? io::IndexUnit::percent
                                   : io::IndexUnit::automatic;
    io::IndexFile<Indices> file = reader(io::read_grid(path), unit);
    echo.push_back(io::concat("Read ", io::counted(file.indices.alternatives.count(), "alternative"),
                              " from ", path, " (", io::describe(file), ")."));
    return std::move(file.indices);
  }

  DerivedRanking derive() {
    if (!rai_path && !pwi_path) refuse("give a matrix with --rai or --pwi, or both for the linked model");
    if (rai_path) rai = read(*rai_path, io::read_rank_acceptability);
    if (pwi_path) pwi = read(*pwi_path, io::read_pairwise_winning);
    if (!rai || !pwi) return rai ? rank_from(*rai, options) : rank_from(*pwi, options);
    pwi = at_place(*pwi_path, [&] { return io::in_order_of(rai->alternatives, *pwi); });
    return rank_from(*rai, *pwi, options);
  }

  int run() {
    for (const auto known : {RankingObjective::sum, RankingObjective::product, RankingObjective::min}) {
      if (objective == name_of(known)) options.objective = known;
    }
    if (by_program) options.method = RankingMethod::program;
    options.control = common.control();
    const DerivedRanking best = derive();
    const auto write_text = [&](std::ostream& out) {
      io::write_text(out, best);
      for (const std::string& line : echo) io::write_line(out, line);
    };
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, best); },
                         .text = write_text,
                         .tables = [&] { return io::tables_of(best); },
                         .report = [&] { return io::html_report(best, rai, pwi); }});
  }
};

const Command<Rank> rank_command{"rank",
                                 "Turn rank acceptabilities or pairwise winning indices into one ranking",
                                 "rankwise rank --pwi examples/sites_pwi.csv --objective product --ties"};

}  // namespace
}  // namespace rankwise::cli
