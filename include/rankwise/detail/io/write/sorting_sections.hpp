#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/sorting_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail::sorting_sections {

/// The rows by their class and then by their mean value, best first.
inline List<Index> best_first(const ClassOdds& odds) {
  Vector key = odds.values;
  constexpr double beyond_any_value = 4;
  for (Index a = 0; a < key.size(); ++a) key[a] += beyond_any_value * static_cast<double>(odds.assigned[a]);
  return descending_order(key);
}

/// "reject to reserve", or the one class.
inline std::string possible_text(const PossibleClasses& exact, Index a) {
  Labels names;
  for (Index h = 0; h < exact.classes.count(); ++h) {
    if (exact.possible(a, h)) names.push_back(exact.classes[h]);
  }
  const bool is_a_run = names.count() == exact.best(a) - exact.worst(a) + 1;
  if (names.count() == 1) return "only " + names[0];
  return is_a_run && names.count() > 2 ? concat(names.front(), " to ", names.back()) : join(names, " or ");
}

inline std::string thresholds_text(const Labels& classes, const Vector& thresholds) {
  Labels starts;
  for (Index h = 0; h < thresholds.size(); ++h)
    starts.push_back(concat(classes[h + 1], " from ", io::fixed(thresholds[h])));
  return join(starts, ", ");
}

/// "2 in fund, 3 in reserve, 1 in reject"
inline std::string counts_text(const Labels& classes, const List<Index>& assigned) {
  Labels counts;
  for (Index h = classes.count() - 1; h >= 0; --h)
    counts.push_back(concat(std::ranges::count(assigned, h), " in ", classes[h]));
  return join(counts, ", ");
}

inline std::string headline(const Sorting& sorting) {
  if (!sorting.odds)
    return sorting.conflict ? "The statements conflict, so there are no classes."
                            : "No function was drawn, so there are no odds.";
  return concat("Most likely ", counts_text(sorting.classes, sorting.odds->assigned), ", from ",
                io::counted(sorting.examples, "example"), ".");
}

inline Labels how_sure(const Sorting& sorting) {
  Labels sentences;
  const Index rows = sorting.table.rows();
  if (const auto& exact = sorting.exact) {
    const auto is_settled = [&](Index a) { return exact->worst(a) == exact->best(a); };
    sentences.push_back(concat("If every example and statement is true, the class of ",
                               std::ranges::count_if(indices(rows), is_settled), " of ",
                               io::counted(rows, "row"), " is settled, on the table's present scales."));
    if (exact->stopped != Stopped::no)
      sentences.push_back(io::stop_sentence(exact->stopped, "The search",
                                            "some classes may be listed that are not possible"));
  }
  if (sorting.exact_out_of_reach)
    sentences.emplace_back(
        "Possible and necessary classes are left out: so many labels cut the general model too often.");
  if (sorting.stopped != Stopped::no)
    sentences.push_back(io::stop_sentence(sorting.stopped, "Sampling", "there are no odds"));
  if (!sorting.odds) return sentences;
  const ClassOdds& odds = *sorting.odds;
  if (sorting.examples == 0) sentences.emplace_back("Without an example, the odds rest on the prior alone.");
  if (odds.error_rate) {
    sentences.push_back(concat("The odds allow for mistaken examples. About ", io::percent(*odds.error_rate),
                               " of those lie outside their class."));
  }
  sentences.push_back(concat("Each probability is within ", io::fixed(odds.max_error), ", from ",
                             io::counted(odds.samples, "sample"), io::stop_note(odds.stopped), "."));
  if (odds.next)
    sentences.push_back(concat("Have ", odds.alternatives[*odds.next],
                               " classified next: the functions disagree most on it."));
  return sentences;
}

inline void write_classes(JsonWriter& json, const Sorting& sorting) {
  const auto& exact = sorting.exact;
  const auto& odds = sorting.odds;
  const std::optional<bool> none;
  write_labels(json, sorting.table);
  json.member("model", sorting.model).member("classes", sorting.classes).member("examples", sorting.examples);
  if (odds) {
    json.member("assigned", io::names_of(sorting.classes, odds->assigned))
        .member("probabilities", odds->probabilities);
    json.member("next", odds->next ? std::optional{odds->alternatives[*odds->next]} : std::nullopt);
    json.member("prior", name_of(odds->prior)).member("seed", odds->seed).member("samples", odds->samples);
    json.member("max_error", odds->max_error).member("stopped", name_of(odds->stopped));
  } else {
    json.member("assigned", none).member("probabilities", none).member("stopped", name_of(sorting.stopped));
  }
  if (!exact) {
    json.member("possible", none).member("necessary", none);
    return;
  }
  List<List<bool>> necessary = exact->entries;
  for (Index a = 0; a < necessary.count(); ++a) {
    if (exact->worst(a) != exact->best(a)) necessary[a] = List<bool>(sorting.classes.count(), false);
  }
  json.member("possible", exact->entries)
      .member("necessary", necessary)
      .member("exact_stopped", name_of(exact->stopped));
}

inline Section classes_section(const Sorting& sorting) {
  Section section{"Classes"};
  section.write_json = [&sorting](JsonWriter& json) { write_classes(json, sorting); };
  const Labels& names = sorting.table.alternatives().labels();
  if (const auto& exact = sorting.exact) {
    section.for_files.emplace_back("possible_classes", "alternative", names, sorting.classes,
                                   [&exact = *exact](Index a, Index h) { return exact.possible(a, h); });
  }
  if (!sorting.odds) return section;
  const ClassOdds& odds = *sorting.odds;
  Labels columns{"class", "value"};
  columns.insert(columns.end(), sorting.classes.begin(), sorting.classes.end());
  section.for_files.emplace_back("classes", "alternative", names, columns,
                                 [&](Index a, Index column) -> io::TableCell {
                                   if (column == 0) return sorting.classes[odds.assigned[a]];
                                   return column == 1 ? odds.values[a] : odds.probabilities(a, column - 2);
                                 });
  Labels headings{"Class", sorting.exact ? "Possible" : "", "Value"};
  headings.insert(headings.end(), sorting.classes.begin(), sorting.classes.end());
  const List<Index> order = best_first(odds);
  const auto cell = [&sorting, &odds, order](Index row, Index column) -> io::TableCell {
    const Index a = order[row];
    if (column == 0) return sorting.classes[odds.assigned[a]];
    if (column == 1) return sorting.exact ? possible_text(*sorting.exact, a) : "";
    return column == 2 ? io::TableCell{odds.values[a]}
                       : io::TableCell{io::percent(odds.probabilities(a, column - 3))};
  };
  section.for_people.emplace_back("", "Alternative", io::names_of(names, order), headings, cell).align("lll");
  return section;
}

inline Section conflict_section(const Sorting& sorting) {
  Section section{"Conflict"};
  section.write_json = [&sorting](JsonWriter& json) {
    const List<Repair> repairs = sorting.repairs ? sorting.repairs->repairs : List<Repair>{};
    const bool is_known = sorting.exact || sorting.conflict;
    json.member("consistent", is_known ? std::optional{!sorting.conflict} : std::nullopt);
    json.member("conflict", io::numbered(sorting.conflict ? sorting.conflict->statements : List<Index>{}));
    json.member("repair", io::numbered(repairs.empty() ? List<Index>{} : repairs[0].statements));
    json.objects("repairs", repairs, [&](const Repair& repair) {
      json.member("statements", io::numbered(repair.statements)).member("smallest", repair.smallest);
    });
  };
  if (!sorting.conflict) return section;
  section.sentences.push_back(concat(sorting.inconsistent
                                         ? "The statements are inconsistent"
                                         : "As is usual with real labels, no function meets all examples",
                                     ", so there are no possible or necessary classes. These cannot all hold",
                                     io::stop_note(sorting.conflict->stopped), ":"));
  io::LabelledTable& members = section.for_people.emplace_back("", Labels{"Statement"});
  for (const std::string& statement : sorting.conflict->quoted) members.add({statement});
  if (!sorting.repairs || sorting.repairs->repairs.empty()) return section;
  io::LabelledTable& repairs = section.for_people.emplace_back("", Labels{"Repair", "Drop"}).align("rl");
  for (const Repair& repair : sorting.repairs->repairs) {
    Labels texts;
    for (const Index i : repair.statements) texts.push_back(quote(sorting.statements[i].text));
    repairs.add({repairs.rows() + 1, concat(io::listed(texts), repair.smallest ? "" : " (fewer may do)")});
  }
  return section;
}

inline Section suspects_section(const Sorting& sorting) {
  Section section{"Examples most likely mislabelled"};
  if (!sorting.odds || !sorting.odds->error_rate) return section;
  const ClassOdds& odds = *sorting.odds;
  section.write_json = [&odds](JsonWriter& json) {
    json.member("errors", [&] {
      json.member("rate", odds.error_rate)
          .objects("suspects", odds.suspects, [&](const SuspectExample& suspect) {
            json.member("alternative", odds.alternatives[suspect.alternative])
                .member("statement", suspect.statement + 1);
            json.member("probability", suspect.probability);
          });
    });
  };
  io::LabelledTable file{"mislabelled", Labels{"alternative", "example", "likely_class", "probability"}};
  io::LabelledTable shown{"", Labels{"Example", "Likely class", "Mistaken"}};
  for (const SuspectExample& suspect : odds.suspects) {
    const std::string& likely = sorting.classes[odds.assigned[suspect.alternative]];
    const Statement& said = sorting.statements[suspect.statement];
    file.add({odds.alternatives[suspect.alternative], said.text, likely, suspect.probability});
    shown.add({said.origin.empty() ? said.text : concat(said.text, " (", said.origin, ")"), likely,
               io::percent(suspect.probability)});
  }
  section.for_files.push_back(std::move(file));
  if (!odds.suspects.empty()) section.for_people.push_back(std::move(shown.align("ll")));
  return section;
}

inline io::LabelledTable weights_table(std::string name, const ValueFunction<>& function) {
  return {std::move(name), "criterion", function.criteria(), Labels{"weight"},
          [weights = function.weights()](Index j, Index) { return weights[j]; }};
}

inline io::LabelledTable thresholds_table(std::string name, const Labels& classes, const Vector& thresholds) {
  return {std::move(name), "class", Labels{classes.begin() + 1, classes.end()}, Labels{"threshold"},
          [thresholds](Index h, Index) { return thresholds[h]; }};
}

inline Section mean_section(const Sorting& sorting) {
  Section section{"The mean function"};
  if (!sorting.odds) return section;
  const ClassRule& mean = sorting.odds->mean;
  section.sentences.push_back(
      concat("Thresholds: ", thresholds_text(sorting.classes, mean.thresholds()), "."));
  section.for_people.push_back(weights_table("", mean.function()));
  section.for_files = {weights_table("class_weights", mean.function()),
                       thresholds_table("class_thresholds", sorting.classes, mean.thresholds())};
  section.write_json = [&sorting, &mean](JsonWriter& json) {
    json.member("scores", [&] {
      json.member("weights", mean.function().weights())
          .member("values", sorting.odds->values)
          .member("thresholds", mean.thresholds());
    });
  };
  return section;
}

inline void add_bound(const Sorting& sorting, const std::optional<StatementSet>& reasons,
                      std::string_view side, const std::string& name, Labels& sentences) {
  if (!reasons) return;
  Labels texts;
  for (const Index i : reasons->statements) texts.push_back(quote(sorting.statements[i].text));
  sentences.push_back(concat("It cannot be ", side, " than ", name, ", because of ",
                             texts.empty() ? "its cells alone" : io::in_words(texts, 8), "."));
}

inline Section explanation_section(const Sorting& sorting, const ClassOdds& odds,
                                   const ClassExplanation& why) {
  const Index a = why.alternative;
  Section section{concat("Why ", odds.alternatives[a], " is in ", sorting.classes[odds.assigned[a]])};
  section.sentences.push_back(concat("That class has a probability of ",
                                     io::percent(odds.probabilities(a, odds.assigned[a])),
                                     ". The row's mean value is ", io::fixed(why.value), ", with ",
                                     thresholds_text(sorting.classes, odds.mean.thresholds()), "."));
  if (const auto& exact = sorting.exact) {
    add_bound(sorting, why.not_worse, "worse", sorting.classes[exact->worst(a)], section.sentences);
    add_bound(sorting, why.not_better, "better", sorting.classes[exact->best(a)], section.sentences);
  }
  Labels header{"Criterion", "Cell", "Adds", "Of at most"};
  if (why.target) {
    header.push_back(concat("Likely ", sorting.classes[*why.target], " at"));
    if (sorting.exact) header.emplace_back("Surely at");
    section.sentences.emplace_back(
        "Each value that would lift it is for that criterion alone. A dash means that none on the scale "
        "does.");
  } else if (std::max(odds.assigned[a], odds.mean.class_at(why.value)) + 1 < sorting.classes.count()) {
    section.sentences.emplace_back(
        "Improvements are left out: under this model they would change the other rows' scores too.");
  }
  io::LabelledTable& table = section.for_people.emplace_back("", header);
  const Vector weights = odds.mean.function().weights();
  for (Index j = 0; j < why.criteria.count(); ++j) {
    const Criterion& criterion = sorting.table.criteria()[j];
    const auto text = [&](const std::optional<double>& value) {
      return value                                      ? io::sufficient_value_text(criterion, *value)
             : sorting.table.uncertain(a, j) != nullptr ? "not tried"
                                                        : "-";
    };
    List<io::TableCell> row{criterion.name, io::cell_text(sorting.table, a, j), why.criteria[j].contribution,
                            weights[j],     text(why.criteria[j].likely),       text(why.criteria[j].sure)};
    row.resize(header.size());
    table.add(std::move(row));
  }
  return section;
}

inline Section explanations_for_files(const Sorting& sorting) {
  Section section;
  if (sorting.explanations.empty()) return section;
  const auto target_of = [&sorting](const ClassExplanation& why) {
    return why.target ? std::optional{sorting.classes[*why.target]} : std::nullopt;
  };
  io::LabelledTable& table = section.for_files.emplace_back(
      "class_lifts", Labels{"alternative", "criterion", "contribution", "target", "likely", "sure"});
  for (const ClassExplanation& why : sorting.explanations) {
    for (Index j = 0; const auto& [contribution, likely, sure] : why.criteria) {
      table.add({sorting.table.alternatives()[why.alternative], sorting.table.criterion_names()[j++],
                 contribution, target_of(why), likely, sure});
    }
  }
  section.write_json = [&sorting, target_of](JsonWriter& json) {
    const auto numbers = [](const std::optional<StatementSet>& set) {
      return set ? std::optional{io::numbered(set->statements)} : std::nullopt;
    };
    json.objects("explanations", sorting.explanations, [&](const ClassExplanation& why) {
      json.member("alternative", sorting.table.alternatives()[why.alternative]).member("value", why.value);
      json.member("target", target_of(why))
          .member("not_worse", numbers(why.not_worse))
          .member("not_better", numbers(why.not_better));
      json.objects("criteria", why.criteria, [&](const CriterionLift& lift) {
        json.member("contribution", lift.contribution)
            .member("likely", lift.likely)
            .member("sure", lift.sure);
      });
    });
  };
  return section;
}

inline void write_classified(JsonWriter& json, const Classification& sorted) {
  json.member("assigned", io::names_of(sorted.classes, sorted.assigned))
      .member("thresholds", sorted.thresholds);
  json.member("weights", sorted.valuation.weights).member("values", sorted.valuation.values);
  json.member("ranks", sorted.valuation.ranking.ranks)
      .member("contributions", sorted.valuation.contributions);
}

/// Rows under one rule. Its files are named after `name`.
inline Section rule_section(std::string title, const Classification& sorted, const std::string& name) {
  Section section{std::move(title),
                  {concat(counts_text(sorted.classes, sorted.assigned),
                          ". Thresholds: ", thresholds_text(sorted.classes, sorted.thresholds), ".")}};
  const Labels& names = sorted.valuation.ranking.alternatives;
  const auto cell = [&sorted](Index a, Index column) -> io::TableCell {
    return column == 0 ? io::TableCell{sorted.classes[sorted.assigned[a]]}
                       : io::TableCell{sorted.valuation.values[a]};
  };
  const List<Index> order = sorted.valuation.ranking.order();
  section.for_people
      .emplace_back("", "Alternative", io::names_of(names, order), Labels{"Class", "Value"},
                    [cell, order](Index row, Index column) { return cell(order[row], column); })
      .align("ll");
  section.for_files.emplace_back(name, "alternative", names, Labels{"class", "value"}, cell);
  section.for_files.push_back(thresholds_table(name + "_thresholds", sorted.classes, sorted.thresholds));
  return section;
}

inline Section utadis_section(const UtadisFit& fit) {
  Section section = rule_section("UTADIS", fit.classified, "utadis");
  section.sentences.push_back(concat(
      "The total error is ", io::brief(fit.total_error), ", and ",
      io::counted(fit.misfits.statements.count(), "example is", "examples are"), " put in another class."));
  section.for_people.push_back(weights_table("", fit.rule.function()));
  section.write_json = [&fit](JsonWriter& json) {
    json.member("utadis", [&] {
      write_classified(
          json.member("total_error", fit.total_error).member("misfits", io::numbered(fit.misfits.statements)),
          fit.classified);
    });
  };
  return section;
}

/// In the order in which people read them. They refer to the result.
inline List<Section> all_of(const Sorting& sorting) {
  List<Section> sections{classes_section(sorting), suspects_section(sorting), mean_section(sorting)};
  sections.insert(sorting.inconsistent ? sections.begin() : sections.end(), conflict_section(sorting));
  for (const ClassExplanation& why : sorting.explanations) {
    if (sorting.odds) sections.push_back(explanation_section(sorting, *sorting.odds, why));
  }
  sections.push_back(explanations_for_files(sorting));
  if (sorting.utadis) sections.push_back(utadis_section(*sorting.utadis));
  return sections;
}

}  // namespace rankwise::detail::sorting_sections
