// A libFuzzer target for every reader. RANKWISE_READER picks one; tests/fuzz/run builds and runs them.
// Any input must give a result or an InputError.
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>

#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/index_matrix_reader.hpp"
#include "rankwise/io/network_file.hpp"
#include "rankwise/io/records_reader.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/io/value_function_file.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::fuzz {

const Table& cars() {
  static const Table table = io::parse_table(
      "car,price (min),reach (max),boot (max)\nAlba,1,2,3\nBrio,2,1,3\nCX-5,3,3,1\nDuna 1.6,2,2,2\n");
  return table;
}

template <class... Reads>
void try_each(const Reads&... reads) {
  const auto attempt = [](const auto& read) {
    try {
      read();
    } catch (const InputError&) {
      return;  // A refusal is a right answer.
    }
  };
  (attempt(reads), ...);
}

void read_statement(std::string_view text) {
  try_each([&] {
    const AdditiveProblem problem{cars(), Choquet{}, Statements{}.add(parse_statement(text, cars()))};
  });
}

void read_cell(std::string_view text) {
  try_each([&] {
    const AdditiveProblem problem{
        io::parse_table(detail::concat("name;x (max);y (min)\nA;1;2\nB;", text, ";3\n")), PiecewiseLinear{3}};
  });
}

void read_table(std::string_view text) {
  try_each([&] { io::parse_table(text); }, [&] { io::parse_records(text); },
           [&] {
             io::read_pairwise_winning(io::CsvGrid{text, "f"});
           },
           [&] {
             io::read_rank_acceptability(io::CsvGrid{text, "f"});
           },
           [&] {
             io::with_draws(cars(), {text, "f"});
           });
}

void read_network(std::string_view text) {
  try_each([&] { io::parse_network(text, "f"); });
}

void read_xmcda(std::string_view text) {
  static const ScratchFolder folder;
  try_each([&] { io::read_xmcda({folder.write("f.xml", text)}); });
}

void read_saved(std::string_view text) {
  try_each([&] { io::parse_value_function(text).weights(); }, [&] { io::parse_srmp(text, "f"); },
           [&] { io::parse_answers(text, cars()); });
}

}  // namespace rankwise::test::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rankwise::test::fuzz;
  static const std::map<std::string, void (*)(std::string_view)> readers{
      {"statement", read_statement}, {"cell", read_cell},   {"table", read_table},
      {"network", read_network},     {"xmcda", read_xmcda}, {"saved", read_saved}};
  static const char* const name = std::getenv("RANKWISE_READER");
  readers.at(name != nullptr ? name : "table")({reinterpret_cast<const char*>(data), size});
  return 0;
}
