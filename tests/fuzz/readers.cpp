// A libFuzzer target for every reader. RANKWISE_READER picks one; tests/fuzz/run builds and runs them.
// Any input must give a result or an InputError. Each target goes on to use what it has read.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/io/read/draws_reader.hpp"
#include "rankwise/detail/io/read/network_numbers.hpp"
#include "rankwise/detail/io/read/problem_reader.hpp"
#include "rankwise/detail/io/read/records_stream.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/write/problem_text.hpp"
#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/bifxml_writer.hpp"
#include "rankwise/io/decision_terms.hpp"
#include "rankwise/io/index_matrix_reader.hpp"
#include "rankwise/io/network_file.hpp"
#include "rankwise/io/problem_template.hpp"
#include "rankwise/io/problem_writer.hpp"
#include "rankwise/io/records_reader.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/io/value_function_file.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/risk/solve.hpp"
#include "support/scratch_folder.hpp"
#include "support/workbook_parts.hpp"
#include "xml_mutation.hpp"

namespace rankwise::test::fuzz {

const Table& cars() {
  static const Table table = io::parse_table(
      "car,price (min),reach (max),boot (max)\nAlba,1,2,3\nBrio,2,1,3\nCX-5,3,3,1\nDuna 1.6,2,2,2\n");
  return table;
}

std::filesystem::path saved_as(const std::string& name, std::string_view text) {
  static const ScratchFolder folder;
  std::filesystem::remove(folder.path() / name);  // Some file systems wait for the disk on overwriting.
  return folder.write(name, text);
}

/// A refusal is a right answer.
template <class Read>
bool accepts(const Read& read) {
  try {
    (void)read();
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void expect(bool holds, const char* what) {
  if (!holds) throw std::logic_error{what};
}

void read_statement(std::string_view text) {
  accepts([&] {
    const Statements said = Statements{}.add(parse_statement(text, cars()));
    accepts([&] { return AdditiveProblem{cars(), Choquet{}, said}; });
    return AdditiveProblem{cars(), PiecewiseLinear{2}, said};
  });
}

/// With the other short texts, which come from a command line or from a user's program.
void read_cell(std::string_view text) {
  accepts([&] {
    const Table table = io::parse_table(detail::concat("name;x (max);y (min)\nA;1;2\nB;", text, ";3\n"));
    return AdditiveProblem{table, PiecewiseLinear{3}};
  });
  accepts([&] { io::parse_utility("exponential(2000)").certainty_equivalent(io::parse_lottery(text)); });
  accepts([&] { io::parse_utility(text).certainty_equivalent({{0.5, 10}, {0.5, 900}}); });
  accepts([&] { io::parse_shares(io::parse_setting(text).second); });
  accepts([&] { io::parse_profile({minimize("x"), ordinal("y", {"low", "high"})}, text); });
}

/// Repeats the second line until the reader of large files takes an interest, which must then agree with the
/// general one.
void stream_records(std::string_view text) {
  std::string file{detail::take_line(text)};
  const std::string_view line = detail::take_line(text);
  if (line.size() > 40) return;
  for (Index row = 0; row < detail::csv_layout::sampled_rows; ++row) file += line;
  detail::record_columns::PlainStream stream{std::max<Index>(1, std::ssize(file))};
  auto plan = stream.read(saved_as("f.csv", file += text), {});
  if (!plan) return;
  const Records streamed = detail::record_columns::finished(std::move(*plan), "f", {}).records;
  expect(accepts([&] {
           const Records whole = io::parse_records(file).records;
           const auto same = [](const RecordColumn& a, const RecordColumn& b) {
             return a.name == b.name && a.values == b.values && a.levels == b.levels;
           };
           expect(std::ranges::equal(streamed.columns(), whole.columns(), same), "the readers differ");
         }),
         "only the reader of large files accepts this");
}

void read_table(std::string_view text) {
  accepts([&] { return AdditiveProblem{io::parse_table(text), Linear{}}; });
  if (accepts([&] { return io::parse_records(text); }) && text.size() % 4 == 0)
    accepts([&] { stream_records(text); });
  accepts([&] {
    const io::CsvGrid grid{text, "f"};
    for (const auto unit : {io::IndexUnit::automatic, io::IndexUnit::counts}) {
      accepts([&] { return io::read_pairwise_winning(grid, unit); });
      accepts([&] { return io::read_rank_acceptability(grid, unit); });
    }
    return AdditiveProblem{io::with_draws(cars(), grid), Linear{}};
  });
}

/// The files that a problem names are served from memory, so that no input opens one.
void read_problem(std::string_view text) {
  const auto load = [](const std::filesystem::path& path) -> std::string {
    if (path == "d.csv") return "car,price\nAlba,1\nAlba,2\nBrio,2\nBrio,3\n";
    if (path == "n.csv") return "car,price,größe,note\nAlba,1,S,x\nBrio,\"2,5\",M,y\nÉmile,3,L,z\n";
    return "car,price (min),reach (max)\nAlba,1,\"[2, 3]\"\nBrio,2,1\nÉmile,3,3\n";
  };
  accepts([&] {
    const io::ProblemFile file = detail::ProblemReader{text, "f.toml", load}.read({});
    std::ostringstream written;
    detail::problem_text::write_settings(written, file);
    expect(accepts([&] { return detail::TomlDocument{written.str(), "f"}; }), "what is written is not TOML");
    io::additive_problem(file);
  });
}

/// The input is a workbook's bytes, and then each of its parts in turn, since few changes leave a zip valid.
void read_workbook(std::string_view text) {
  accepts([&] { return io::parse_table("PK\3\4" + std::string{text}); });
  WorkbookParts parts =
      workbook_parts(text.starts_with("<row") ? text : "<row><c t=\"s\" s=\"1\"><v>1</v></c></row>");
  if (!text.starts_with("<row"))
    std::next(parts.begin(), std::ssize(text) % std::ssize(parts))->second = text;
  accepts([&] { return io::parse_table(zipped(parts)); });
}

/// Whatever layout is guessed, the draft must be TOML.
void read_layout(std::string_view text) {
  accepts([&] {
    const std::string draft = io::problem_template(saved_as("f.csv", text)).text;
    expect(accepts([&] { return detail::TomlDocument{draft, "f"}; }), "the draft is not TOML");
  });
}

void read_network(std::string_view text) {
  accepts([&] {
    const risk::Network network = io::parse_network(text, "f");
    std::ostringstream written;
    io::write_bifxml(written, network);
    return risk::solve(network, {.memory_limit = 1 << 20});
  });
}

void read_xmcda(std::string_view text) {
  accepts([&] { io::additive_problem(io::read_xmcda({saved_as("f.xml", text)})); });
}

void read_saved(std::string_view text) {
  accepts([&] {
    const ValueFunction<> function = io::parse_value_function(text);
    std::ostringstream written;
    io::write_value_function(written, function);
    return function.rank(cars());
  });
  accepts([&] { return SrmpModel<>{io::parse_srmp(text, "f")}.rank(cars()); });
  accepts([&] {
    for (const elicit::Step& step : io::parse_answers(text, cars())) elicit::require_step(cars(), step);
  });
}

}  // namespace rankwise::test::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  const bool keeps_syntax = size > 0 && data[0] == '<' && seed % 4 != 0;
  const std::string xml = keeps_syntax ? rankwise::test::fuzz::with_one_node_changed(data, size, seed) : "";
  if (xml.empty() || xml.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(xml, data);
  return xml.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rankwise::test::fuzz;
  static const std::map<std::string, void (*)(std::string_view)> readers{
      {"statement", read_statement}, {"cell", read_cell},         {"table", read_table},
      {"problem", read_problem},     {"network", read_network},   {"xmcda", read_xmcda},
      {"saved", read_saved},         {"workbook", read_workbook}, {"layout", read_layout}};
  static const char* const name = std::getenv("RANKWISE_READER");
  static const auto read = readers.at(name != nullptr ? name : "table");
  read({reinterpret_cast<const char*>(data), size});
  return 0;
}
