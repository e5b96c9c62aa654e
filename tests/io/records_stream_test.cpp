#include <string>

#include "rankwise/detail/io/read/records_stream.hpp"
#include "rankwise/io/records_reader.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::records_stream_test {

/// 1,000 records, streamed in blocks of 2,000 bytes.
auto streamed(const std::string& last_row) {
  std::string text = "kind,cost\n";
  for (Index row = 0; row < 500; ++row) text += "a,1\nsum,2\n";
  const ScratchFolder folder;
  return detail::record_columns::PlainStream{2000}.read(folder.write("r.csv", text + last_row), {});
}

TEST_CASE("A streamed word loses its blanks and a formula's guard, as a cell of the grid does", "[io]") {
  for (const std::string typed : {"'=b", " '=b ", "\"'=b\""}) {
    auto plan = streamed(typed + ",3").value_or(detail::record_columns::Plan{});
    REQUIRE(plan.readers.count() == 2);
    CHECK(plan.readers[0].column().levels == Labels{"a", "sum", "=b"});
  }
}

TEST_CASE("A last row that may be a total is left to the grid", "[io]") {
  for (const char* row : {"Total,1500", " sum,1500", "total 1,1500"}) CHECK_FALSE(streamed(row));
}

}  // namespace rankwise::test::records_stream_test
