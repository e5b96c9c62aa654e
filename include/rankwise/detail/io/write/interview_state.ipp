#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <istream>
#include <iterator>
#include <optional>
#include <ostream>
#include <string>
#include <system_error>
#include <utility>
#include <variant>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/interview_wording.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/remedy_commands.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/interview_state.hpp"

namespace rankwise::detail {

/// The dialogue of io::interview() with an Interviewer. Its arguments must outlive it.
class FallibleDialogue {
 public:
  FallibleDialogue(elicit::Interviewer& interviewer, std::istream& in, std::ostream& out,
                   const std::filesystem::path& path)
      : interviewer_{interviewer}, in_{in}, out_{out}, path_{path}, state_{interviewer.table(), {}, {}} {}

  io::InterviewState run() {
    if (!path_.empty()) state_.steps = io::read_answers(path_, state_.table);
    own_ = state_.steps;
    if (!own_.empty())
      io::write_line(out_, "Resuming after ", io::counted(elicit::count_answers(own_), "answer"), ".");
    for (bool goes_on = true; goes_on;) {
      state_.standing = interviewer_.after(state_.steps);
      io::write_text(out_, state_);
      goes_on = state_.standing.question ? take_reply(*state_.standing.question) : offers_undo();
    }
    if (!path_.empty() && !state_.steps.empty())
      io::write_line(out_, "The answers are in ", path_.string(), ".");
    return std::move(state_);
  }

 private:
  /// The change is made under the file's lock, on what it holds by then.
  void change(const std::function<void(List<elicit::Step>&)>& edit) {
    if (path_.empty()) return edit(state_.steps);
    io::update_answers(path_, state_.table, [&](List<elicit::Step>& steps) {
      if (steps != state_.steps) io::write_line(out_, prompts::answers_from_elsewhere);
      edit(steps);
      state_.steps = steps;
    });
  }

  /// Takes back the latest step that was made here or resumed, and never one that came from elsewhere since.
  bool undo() {
    const bool any = !own_.empty();
    if (any) {
      change([&](List<elicit::Step>& steps) {
        const auto latest = std::find(steps.rbegin(), steps.rend(), own_.back());
        if (latest != steps.rend()) steps.erase(std::next(latest).base());
      });
      own_.pop_back();
    }
    prompts::say_undone(out_, any);
    return any;
  }

  bool offers_undo() {
    return !own_.empty() && prompts::undoes(prompts::reply(in_, out_, prompts::for_the_end).value_or("")) &&
           undo();
  }

  /// False if the person leaves.
  bool take_reply(const elicit::Step& question) {
    const std::string_view prompt = question.sorted ? prompts::for_a_class : prompts::for_an_answer;
    while (const auto typed = prompts::reply(in_, out_, prompt)) {
      if (const auto step = prompts::answered(question, *typed, interviewer_.classes())) {
        change([&](List<elicit::Step>& steps) { steps.push_back(*step); });
        own_.push_back(*step);
        return true;
      }
      if (prompts::quits(*typed)) return false;
      if (prompts::undoes(*typed) && undo()) return true;
    }
    return false;
  }

  elicit::Interviewer& interviewer_;
  std::istream& in_;
  std::ostream& out_;
  const std::filesystem::path& path_;
  io::InterviewState state_;
  List<elicit::Step> own_;  // The steps that undo() may take back, oldest first.
};

/// The note is a file of answers too: the steps so far, and then the question as a skip.
inline std::optional<elicit::Step> noted_question(const std::filesystem::path& answers, const Table& table,
                                                  const List<elicit::Step>& steps) {
  List<elicit::Step> noted;
  try {
    noted = io::read_answers(io::pending_path(answers), table);
    if (noted.empty()) return std::nullopt;
  } catch (const InputError&) {
    noted.clear();  // The table has changed under it.
  }
  if (noted.count() == steps.count() + 1 && std::equal(steps.begin(), steps.end(), noted.begin()))
    return noted.back();
  refuse(answers.string(), ": the answers or the table have changed since the last question was shown, so ",
         "this answer was not saved. To see the question now, run:\n  ", ask_command(answers.string()),
         " --next");
}

/// "name" and "cells", of a row or else of made-up values.
inline void write_question_side(JsonWriter& json, const Table& table, Index row,
                                const List<double>* made_up) {
  List<std::variant<double, std::string>> cells;
  for (Index j = 0; j < table.columns(); ++j) {
    const Criterion& criterion = table.criteria()[j];
    const double value = made_up != nullptr ? (*made_up)[j] : table.values()(row, j);
    if (made_up == nullptr && table.uncertain(row, j) != nullptr) {
      cells.emplace_back(io::cell_text(table, row, j));
    } else if (criterion.scale.levels.empty()) {
      cells.emplace_back(value);
    } else {
      cells.emplace_back(io::value_text(criterion, value));
    }
  }
  json.member("name", made_up != nullptr ? std::nullopt : std::optional{table.alternatives()[row]})
      .member("cells", cells);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE InterviewState interview(elicit::Interviewer& interviewer, std::istream& in,
                                         std::ostream& out, const std::filesystem::path& answers) {
  return detail::FallibleDialogue{interviewer, in, out, answers}.run();
}

RANKWISE_INLINE std::filesystem::path pending_path(const std::filesystem::path& answers) {
  return std::filesystem::path{answers}.replace_extension(".pending.json");
}

RANKWISE_INLINE InterviewState pose_question(elicit::Interviewer& interviewer,
                                             const std::filesystem::path& answers) {
  InterviewState state{interviewer.table(), read_answers(answers, interviewer.table()), {}};
  state.standing = interviewer.after(state.steps);
  if (state.standing.question) {
    List<elicit::Step> noted = state.steps;
    noted.push_back(*state.standing.question);
    save_answers(pending_path(answers), noted, state.table);
  } else {
    std::error_code ignored;  // A note that stays behind no longer matches the answers.
    std::filesystem::remove(pending_path(answers), ignored);
  }
  return state;
}

RANKWISE_INLINE InterviewState answer_question(elicit::Interviewer& interviewer,
                                               const std::filesystem::path& answers,
                                               std::string_view answer) {
  update_answers(answers, interviewer.table(), [&](List<elicit::Step>& steps) {
    std::optional<elicit::Step> question = detail::noted_question(answers, interviewer.table(), steps);
    if (!question) question = interviewer.after(steps).question;
    if (!question) detail::refuse("the interview is over, so there is no question to answer");
    const Labels classes = interviewer.classes();
    const auto step = detail::prompts::answered(*question, detail::lowercase(answer), classes);
    if (!step) {
      detail::refuse(quote(answer), " is not an answer; use ",
                     question->sorted ? join(classes, ", ") : "first, second, indifferent", " or skip");
    }
    steps.push_back(*step);
  });
  return pose_question(interviewer, answers);
}

RANKWISE_INLINE void write_text(std::ostream& out, const InterviewState& state) {
  detail::StandingText{out, state}.write();
}

RANKWISE_INLINE void write_json(std::ostream& out, const InterviewState& state) {
  const Table& table = state.table;
  const elicit::Standing& standing = state.standing;
  const auto names = [&](const List<Index>& rows) { return names_of(table.alternatives().labels(), rows); };
  const bool has_odds = !standing.odds.empty();
  detail::JsonWriter json{out};
  const auto sides = [&] {
    const elicit::Step step = standing.question.value_or(elicit::Step{});
    const auto side = [&](const char* key, Index row, const List<double>* made_up) {
      json.member(key, [&] { detail::write_question_side(json, table, row, made_up); });
    };
    if (step.sorted) {
      side("alternative", step.sorted->row, nullptr);
      return;
    }
    side("first", step.question.first, step.made_up ? &step.made_up->first : nullptr);
    side("second", step.question.second, step.made_up ? &step.made_up->second : nullptr);
    json.member("check", standing.is_check);
  };
  json.object([&] {
    json.member("done", standing.done())
        .member("leader", standing.ranking.empty() ? std::nullopt
                                                   : std::optional{table.alternatives()[standing.leader()]})
        .member("probability", has_odds ? std::optional{standing.odds[standing.leader()]} : std::nullopt)
        .member("question", standing.question ? std::optional{sides} : std::nullopt)
        .member("leaders", detail::StandingText::leaders_of(state))
        .member("ranking", names(standing.ranking))
        .member("confidence", standing.confidence)
        .member("settled", standing.settled)
        .member("certain", standing.certain)
        .member("tied", names(standing.tied))
        .member("hangs_on", names(standing.hangs_on))
        .member("answers", elicit::count_answers(state.steps))
        .member("doubted", numbered(standing.doubted));
    detail::write_labels(json, table);
    if (!standing.classes.empty())
      json.member("classes", standing.classes)
          .member("assigned", names_of(standing.classes, standing.assigned));
    json.member("odds", has_odds ? std::optional{standing.odds} : std::nullopt)
        .member("stopped", name_of(standing.stopped));
  });
}

}  // namespace rankwise::io
