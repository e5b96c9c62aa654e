#pragma once

#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/interview.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const InterviewResult& result) {
  detail::JsonWriter json{out};
  json.object([&] {
    json.member("leaders", result.leaders)
        .member("settled", result.settled)
        .member("answers", result.answers)
        .member("hangs_on", result.hangs_on);
  });
}

}  // namespace rankwise::io
