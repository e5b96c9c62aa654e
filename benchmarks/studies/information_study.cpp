// How well each ranking model recovers a true ranking as comparisons come in. docs/studies.md has
// the design and the results.
#include <rankwise/io/charts.hpp>
#include <rankwise/io/labelled_table.hpp>
#include <rankwise/io/ranking_text.hpp>
#include <rankwise/io/text_table.hpp>
#include <sstream>

#include "information_study_regression.hpp"
#include "information_study_trial.hpp"

namespace rankwise::study::information {

/// One method at one level of one problem.
struct Observation {
  Cell cell;
  Index method;
  const double* level;  // Its fields. Those of the level before precede them.
  bool follows_statement;

  double volume() const { return level[Field::volume]; }
  double tau() const { return level[first_tau + method]; }
  bool is_anomaly() const { return tau() < level[first_tau + method - fields] - 1e-12; }
  /// Whether the latest statement held in every sample before it.
  bool was_implied() const { return follows_statement && volume() == level[Field::volume - fields]; }
};

std::string name_of_method(Index method) {
  return method < models ? io::describe(model_of(method)) : "Representative";
}

/// What is measured, and on which observations.
struct Outcome {
  std::string name;
  std::string label;
  Link link;
  /// Two other ways to count, to see what the published figures may rest on.
  enum class Rows { usual, without_implied, with_first_level } rows = Rows::usual;

  std::optional<double> of(const Observation& seen) const {
    if (rows == Rows::without_implied && seen.was_implied()) return std::nullopt;
    if (link == Link::linear) return seen.tau();
    if (seen.follows_statement) return seen.is_anomaly() ? 1 : 0;
    return rows == Rows::with_first_level ? std::optional{0.0} : std::nullopt;
  }
};

struct Mean {
  double sum = 0;
  double count = 0;

  void add(std::optional<double> value) {
    sum += value.value_or(0);
    count += value ? 1 : 0;
  }
  double value() const { return sum / count; }
};

class Report {
 public:
  Report(const List<Record>& records, const Settings& settings) : records_{records}, settings_{settings} {
    for (const Record& record : records) {
      for (Index at = 0; at < record.count(); at += fields) {
        volumes_.push_back(record[at + volume]);
        unproved_ += record[at + unproved];
      }
    }
    std::ranges::sort(volumes_);
    for (Index k = 1; k < 10; ++k) deciles_.push_back(volumes_[k * volumes_.count() / 10]);
  }

  void write() {
    text_ << records_.count() << " problems from seed " << settings_.seed << ", " << volumes_.count()
          << " levels of information, " << unproved_ << " rankings not proved optimal.\nVolume shares: least "
          << io::brief(volumes_.front(), 2) << ", median " << io::brief(deciles_[4], 2) << ".\n";
    const Outcome tau{"tau", "Kendall's τ against the true ranking", Link::linear};
    const Outcome anomaly{"anomalies", "Share of statements that lower τ", Link::logistic};
    write_means(tau, anomaly);
    for (const Outcome& outcome : {tau, anomaly}) {
      write_regressions(outcome);
      plot_by_volume(outcome);
    }
    write_regressions(
        {"tau_without_implied", "τ, without implied statements", tau.link, Outcome::Rows::without_implied});
    write_regressions({"anomalies_with_first_level", "Anomalies, with the first level as none", anomaly.link,
                       Outcome::Rows::with_first_level});
    plot_by_size(tau);
    save("report.txt", text_.str());
    std::cout << text_.str() << "\nThe tables and plots are in " << settings_.out.string() << ".\n";
  }

 private:
  void write_table(const std::string& name, const std::string& corner, const Labels& rows,
                   const Labels& columns, const io::LabelledTable::Cells& cell) const {
    io::write_file(settings_.out / (name + ".csv"), [&](std::ostream& out) {
      io::write_csv(out, io::LabelledTable{name, corner, rows, columns, cell});
    });
  }

  template <class Visit>
  void for_each(Index task, Index methods_wanted, const Visit& visit) const {
    const Cell cell{task / settings_.repeats};
    for (Index at = 0; at < records_[task].count(); at += fields) {
      for (Index method = 0; method < methods_wanted; ++method)
        visit(Observation{cell, method, &records_[task][at], at > 0});
    }
  }

  /// The outcome's mean in each group. An observation of group -1 is left out.
  template <class Group>
  List<Mean> means(const Outcome& outcome, Index groups, const Group& group_of) const {
    List<Mean> all(groups);
    for (Index task = 0; task < records_.count(); ++task) {
      for_each(task, methods, [&](const Observation& seen) {
        if (const Index group = group_of(seen); group >= 0) all[group].add(outcome.of(seen));
      });
    }
    return all;
  }

  void save(const std::string& name, const std::string& content) const {
    io::write_file(settings_.out / name, [&](std::ostream& out) { out << content; });
  }

  void write_means(const Outcome& tau, const Outcome& anomaly) {
    const auto by_method = [](const Observation& seen) { return seen.method; };
    const List<List<Mean>> columns{means(tau, methods, by_method), means(anomaly, methods, by_method)};
    io::LabelledTable table{"", {"Method", "Mean τ", "Anomalies"}};
    Labels names;
    for (Index m = 0; m < methods; ++m)
      table.add({names.emplace_back(name_of_method(m)), io::fixed(columns[0][m].value(), 4),
                 io::percent(columns[1][m].value())});
    text_ << '\n' << table;
    write_table("methods", "method", names, {"tau", "anomalies"},
                [&](Index m, Index c) { return columns[c][m].value(); });
  }

  /// Four nested models: the problem's size, then the volume, the ranking model, and their interactions.
  void write_regressions(const Outcome& outcome) {
    const bool curved = outcome.link == Link::logistic;
    Labels terms{"Intercept",  "9 alternatives", "12 alternatives", "15 alternatives",
                 "5 criteria", "7 criteria",     "Volume"};
    if (curved) terms.push_back("Volume²");
    const Index traits_at = terms.count();
    for (const std::string prefix : {"", "Volume × "}) {
      for (const char* trait : {"RAI", "Ties", "Product", "Sum"}) terms.push_back(prefix + trait);
    }
    const auto rows = [&](Index task, const auto& visit) {
      for_each(task, models, [&](const Observation& seen) {
        const std::optional<double> y = outcome.of(seen);
        if (!y) return;
        const RankingModel model = model_of(seen.method);
        double x[16] = {1};
        x[seen.cell.alternatives / 3 - 2] = 1;
        if (seen.cell.criteria > 3) x[seen.cell.criteria / 2 + 2] = 1;
        x[6] = seen.volume();
        x[7] = x[6] * x[6];
        Index j = traits_at;
        for (const bool trait :
             {model.source == RankingSource::rai, model.ties, model.objective == RankingObjective::product,
              model.objective == RankingObjective::sum}) {
          x[j] = trait ? 1 : 0;
          x[4 + j++] = trait ? x[6] : 0;
        }
        visit(x, *y);
      });
    };
    const List<Index> counts{6, traits_at, traits_at + 4, traits_at + 8};
    List<Fit> fits(counts.count());
    detail::parallel_for(fits.count(), settings_.threads, [&](Index k) {
      const Index model = fits.count() - 1 - k;  // The largest first, so that the threads finish together.
      fits[model] = regress(outcome.link, counts[model], records_.count(), rows);
    });

    io::LabelledTable table{"", {"", "M1", "M2", "M3", "M4"}};
    for (Index j = 0; j <= terms.count(); ++j) {
      List<io::TableCell> row{j < terms.count() ? terms[j] : curved ? "AIC" : "R²"};
      for (const Fit& fit : fits) {
        row.push_back(j == terms.count() ? io::fixed(fit.quality, curved ? 0 : 4)
                      : j < fit.errors.size()
                          ? io::fixed(fit.coefficients[j], 4) + " (" + io::fixed(fit.errors[j], 4) + ")"
                          : "");
      }
      table.add(std::move(row));
    }
    text_ << '\n'
          << outcome.label << (curved ? ": logistic" : ": linear") << " regression on " << fits[0].rows
          << " rows, with standard errors clustered by problem\n"
          << table;
    write_table(outcome.name + "_regression", "term", terms,
                {"M1", "M1 error", "M2", "M2 error", "M3", "M3 error", "M4", "M4 error"},
                [&](Index j, Index c) {
                  const Vector& column = c % 2 == 0 ? fits[c / 2].coefficients : fits[c / 2].errors;
                  return j < column.size() ? column[j] : std::nan("");
                });
  }

  /// `means` has a run of points for each series.
  void plot(const std::string& name, io::LineChart chart, const Labels& series, const List<double>& xs,
            const List<Mean>& means) const {
    Labels rows;
    for (const double x : xs) rows.push_back(detail::concat(x));
    for (Index s = 0; s < series.count(); ++s) {
      chart.series.push_back({series[s]});
      for (Index k = 0; k < xs.count(); ++k)
        chart.series[s].points.push_back({xs[k], means[s * xs.count() + k].value()});
    }
    save(name + ".svg", io::to_svg(chart));
    write_table(name, chart.x.label, rows, series,
                [&](Index k, Index s) { return chart.series[s].points[k].y; });
  }

  void plot_by_volume(const Outcome& outcome) const {
    const auto by = [&](const std::string& factor, const Labels& series, const auto& series_of) {
      const auto group_of = [&](const Observation& seen) -> Index {
        if (seen.method == models && series.back() != name_of_method(models)) return -1;
        const Index decile = std::ranges::upper_bound(deciles_, seen.volume()) - deciles_.begin();
        return 10 * (seen.method == models ? series.count() - 1 : series_of(seen)) + decile;
      };
      plot(outcome.name + "_by_" + factor, {"By " + factor, {"Decile of the volume share"}, {outcome.label}},
           series, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, means(outcome, 10 * series.count(), group_of));
    };
    by("indices", {"PWI", "RAI", name_of_method(models)},
       [](const Observation& seen) { return model_of(seen.method).source == RankingSource::rai ? 1 : 0; });
    by("objective", {"Sum", "Product", "Min"},
       [](const Observation& seen) { return static_cast<Index>(model_of(seen.method).objective); });
    by("comparisons", {"By number", "By true rank"},
       [](const Observation& seen) { return seen.cell.by_true_rank ? 1 : 0; });
  }

  void plot_by_size(const Outcome& outcome) const {
    const auto group_of = [](const Observation& seen) {
      return seen.method == models ? -1 : 4 * (seen.cell.criteria / 2 - 1) + seen.cell.alternatives / 3 - 2;
    };
    plot(outcome.name + "_by_size", {"By size", {"Alternatives"}, {outcome.label}},
         {"3 criteria", "5 criteria", "7 criteria"}, {6, 9, 12, 15}, means(outcome, 12, group_of));
  }

  const List<Record>& records_;
  const Settings& settings_;
  std::ostringstream text_;
  List<double> volumes_;
  List<double> deciles_;
  double unproved_ = 0;
};

}  // namespace rankwise::study::information

int main(int argc, char** argv) {
  namespace study = rankwise::study;
  namespace information = study::information;
  return study::run(
      {.name = "information_study",
       .purpose = "Compares the twelve ranking models and the representative vector with a true ranking.",
       .cells = information::Cell::count,
       .repeats = 500,
       .quick_repeats = 4,
       .work = information::run_trial,
       .report =
           [](const auto& records, const auto& settings) {
             information::Report{records, settings}.write();
           }},
      argc, argv);
}
