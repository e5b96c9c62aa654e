#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include "rankwise/elicit/interviewer.hpp"
#include "rankwise/io/interview_state_result.hpp"

/// Interviews that allow for slips, with their steps kept in a file of answers: at a terminal, or one call at
/// a time for a script or a server.
///
///     AdditiveInterviewer interviewer{problem};
///     const auto path = io::answers_path("cars.toml");
///     io::write_json(std::cout, io::pose_question(interviewer, path));
///     io::write_json(std::cout, io::answer_question(interviewer, path, "first"));
///
/// All of these throw an InputError if the saved answers do not fit the table.
namespace rankwise::io {

/// Holds the dialogue over two streams, until no question is left or the person leaves. It resumes from
/// `answers`, and saves to it after every step. Several interviews may share the file: each takes in the
/// others' answers as it saves. Without a file, nothing is saved.
InterviewState interview(elicit::Interviewer& interviewer, std::istream& in, std::ostream& out,
                         const std::filesystem::path& answers = {});

/// Where the question that awaits an answer is noted: beside the answers, as cars.toml.answers.pending.json.
std::filesystem::path pending_path(const std::filesystem::path& answers);

/// Chooses the question after the saved answers, and notes it. So the next answer goes to the question that
/// was shown, even if a later call would choose another.
InterviewState pose_question(elicit::Interviewer& interviewer, const std::filesystem::path& answers);

/// Saves "first", "second", "indifferent", "skip" or a class as the answer to the noted question, and poses
/// the next. If none was noted, it is the one that pose_question() would choose. Throws, and saves nothing,
/// if the interview is over, or if the saved answers have changed since the question was noted.
InterviewState answer_question(elicit::Interviewer& interviewer, const std::filesystem::path& answers,
                               std::string_view answer);

/// Writes the standing in a few sentences, and then the question or why there is none.
void write_text(std::ostream& out, const InterviewState& state);

/// Writes one JSON object, whose keys the manual of `ask` lists.
void write_json(std::ostream& out, const InterviewState& state);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/interview_state.ipp"
#endif
