// Incremental SRMP elicitation, after Khannoussi et al. (DA2PL 2018): docs/studies.md describes it.
#include <array>
#include <ctime>
#include <rankwise/elicit/simulated.hpp>
#include <rankwise/io/charts.hpp>
#include <rankwise/io/text_table.hpp>
#include <rankwise/srmp/learner.hpp>

#include "oracles/srmp_instances.hpp"
#include "shards.hpp"
#include "srmp_study_tau.hpp"

namespace rankwise::study::srmp_study {

constexpr Index questions = 100;
constexpr Index test_alternatives = 5000;
constexpr Index alternatives = 500;
constexpr Index allowed_pairs = 2000;
constexpr Index values = 1'000'000;
constexpr Index configurations = 3;
constexpr Index cells = 6 * configurations;
constexpr std::array targets{0.8, 0.9, 0.95, 0.99};

struct Size {
  int criteria;
  int profiles;

  std::string name() const { return detail::concat(criteria, 'x', profiles); }
};
constexpr std::array sizes{Size{3, 2}, Size{7, 2}, Size{5, 3}};

srmp::Rule rule_of(Index cell) { return static_cast<srmp::Rule>(cell / configurations); }
srmp::Configuration configuration_of(Index cell) {
  return static_cast<srmp::Configuration>(cell % configurations);
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// τ after each question, then the CPU time. A repeat meets the same decision maker and data in every cell.
Record interview(Size size, const Task& task) {
  const double start = thread_seconds();
  RandomStream random{task.seed, static_cast<std::uint64_t>(task.repeat)};
  const Table table = oracle::srmp_table(random, alternatives, size.criteria, values);
  const Table test = oracle::srmp_table(random, test_alternatives, size.criteria, values);
  const srmp::Model hidden = oracle::srmp_model(random, table.criteria(), size.profiles, values);
  const SrmpTau tau{test, hidden.rank(test)};
  elicit::SimulatedDecisionMaker answer{hidden.rank(table).ranks};
  const List<elicit::Question> allowed = oracle::undominated_pairs(random, table, allowed_pairs);
  elicit::Session session{srmp::Learner{{table, {}, {size.profiles}},
                                        {.rule = rule_of(task.cell),
                                         .configuration = configuration_of(task.cell),
                                         .skip_certain = false,
                                         .seed = random.bits()}},
                          allowed};
  Record taus;
  SrmpParameters last;
  while (taus.count() < questions) {
    const auto question = session.next_question();
    if (!question || !session.tell(*question, answer(*question))) throw Error{"a true answer was refused"};
    const srmp::Model model = session.learner().unrounded_model();
    const bool is_unchanged =
        last.weights == model.weights() && last.profiles == model.profiles() && last.order == model.order();
    taus.push_back(is_unchanged ? taus.back() : tau(model));
    last = model.parameters();
  }
  taus.push_back(thread_seconds() - start);
  return taus;
}

void report(Size size, const List<Record>& records, const Settings& settings) {
  const auto runs = static_cast<double>(settings.repeats);
  Matrix mean = Matrix::Zero(questions + 1, cells);
  Matrix square = mean;
  for (Index task = 0; task < records.count(); ++task) {
    for (Index q = 0; q <= questions; ++q) {
      mean(q, task / settings.repeats) += records[task][q] / runs;
      square(q, task / settings.repeats) += records[task][q] * records[task][q] / runs;
    }
  }
  const Matrix error = ((square - mean.cwiseAbs2()).cwiseMax(0) / std::max(runs - 1, 1.0)).cwiseSqrt();
  const auto needed = [&](Index cell, Index target) {
    for (Index q = 0; q < questions; ++q) {
      if (mean(q, cell) >= targets.begin()[target]) return static_cast<double>(q + 1);
    }
    return std::nan("");
  };

  Labels names;
  Labels levels;
  Labels header{"Rule", "Model", "τ at 10", "25", "50", "100", "± at 25"};
  for (const double target : targets) header.push_back("To " + levels.emplace_back(detail::concat(target)));
  header.emplace_back("CPU s");
  io::LabelledTable table{"", header};
  table.align("ll");
  for (Index cell = 0; cell < cells; ++cell) {
    Labels row{std::string{name_of(rule_of(cell))}, std::string{name_of(configuration_of(cell))}};
    names.push_back(detail::join(row, " "));
    for (const Index q : {10, 25, 50, 100}) row.push_back(io::fixed(mean(q - 1, cell)));
    row.push_back(io::fixed(error(24, cell)));
    for (Index t = 0; t < levels.count(); ++t)
      row.push_back(std::isnan(needed(cell, t)) ? "-" : io::fixed(needed(cell, t), 0));
    row.push_back(io::fixed(runs * mean(questions, cell), 1));
    table.add({row.begin(), row.end()});
  }
  std::cout << size.criteria << " criteria, " << size.profiles << " profiles, " << settings.repeats
            << " runs. Mean τ, its standard error, and the questions to each mean τ:\n"
            << table << "The source's five rules took "
            << io::fixed(runs * mean.row(questions).head(cells - configurations).sum(), 0)
            << " CPU-seconds.\n";

  const Labels counts = io::numerals(questions);
  io::write_csv(
      settings.out,
      {{"mean_tau", "questions", counts, names, [&](Index q, Index c) { return mean(q, c); }},
       {"standard_error", "questions", counts, names, [&](Index q, Index c) { return error(q, c); }},
       {"questions_needed", "method", names, levels, [&](Index c, Index t) { return needed(c, t); }}});
  for (Index c = 0; c < configurations; ++c) {
    const std::string name{name_of(configuration_of(c))};
    io::LineChart chart{
        detail::concat(size.criteria, " criteria, ", size.profiles, " profiles, ", name, " model"),
        {"Questions", 0},
        {"Mean Kendall τ", {}, 1}};
    for (Index cell = c; cell < cells; cell += configurations) {
      chart.series.push_back({std::string{name_of(rule_of(cell))}});
      for (Index q = 0; q < questions; ++q)
        chart.series.back().points.push_back({static_cast<double>(q + 1), mean(q, cell)});
    }
    io::write_file(settings.out / ("tau_" + name + ".svg"),
                   [&](std::ostream& out) { out << io::to_svg(chart); });
  }
}

}  // namespace rankwise::study::srmp_study

int main(int argc, char** argv) {
  using namespace rankwise::study;
  srmp_study::Size size = srmp_study::sizes[0];
  for (const srmp_study::Size known : srmp_study::sizes) {
    if (argc < 2 || known.name() != argv[1]) continue;
    size = known;
    argv[1] = argv[0];
    ++argv;
    --argc;
    break;
  }
  return run(
      {"srmp_" + size.name(),
       "How many questions an SRMP model takes to learn, by question rule and model configuration.\n"
       "The first argument may give criteria x profiles: 3x2 (the default), 7x2 or 5x3.",
       srmp_study::cells, 100, 2, [=](const Task& task) { return srmp_study::interview(size, task); },
       [=](const auto& records, const Settings& settings) { srmp_study::report(size, records, settings); }},
      argc, argv);
}
