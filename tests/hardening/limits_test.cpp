#include <filesystem>
#include <string>

#include "cli/program.hpp"
#include "rankwise/detail/core/weight_expression.hpp"
#include "rankwise/detail/io/read/json_document.hpp"
#include "rankwise/detail/io/read/toml_document.hpp"
#include "rankwise/detail/io/read/toml_screen.hpp"
#include "rankwise/detail/io/read/xml_document.hpp"
#include "rankwise/io/decision_terms.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/risk/network.hpp"
#include "rankwise/zones/records.hpp"
#include "support/catch.hpp"

namespace rankwise::test::limits_test {

using detail::concat;

// The address and thread sanitizers reserve terabytes, so nothing runs under them with a cap on memory.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool is_sanitized = true;
#elif defined(__has_feature)
constexpr bool is_sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool is_sanitized = false;
#endif

std::string times(Index count, std::string_view text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

/// "a1,a2,a3," from (3, "a", ",").
std::string series(Index count, std::string_view before, std::string_view after) {
  std::string all;
  for (Index i = 1; i <= count; ++i) all += concat(before, i, after);
  return all;
}

std::string table_text(Index rows, Index columns) {
  std::string text = "name" + series(columns, ",c", " (max)");
  for (Index a = 1; a <= rows; ++a) text += concat("\na", a, times(columns, a % 2 == 0 ? ",1" : ",2"));
  return text;
}

struct Capped {
  ScratchFolder folder;

  /// With 256 MB of address space and 5 s of CPU time.
  CommandRun attempt(const std::string& command) const {
    return run_in(folder, command, {}, is_sanitized ? Labels{} : Labels{"-v 262144", "-t 5"});
  }

  void refuses(const std::string& command, const std::string& cause, Index limit) const {
    CAPTURE(command, cause);
    const CommandRun run = attempt(command);
    CHECK(run.status == 2);
    CHECK_THAT(run.errors, mentions(cause) && mentions(concat(' ', limit)));
    CHECK(run.errors.size() < 600);
    CHECK(run.out.empty());
  }

  void refuses_table(const std::string& text, const std::string& cause, Index limit) const {
    folder.write("t.csv", text);
    refuses("analyze t.csv", cause, limit);
  }

  void refuses_problem(const std::string& text, const std::string& cause, Index limit) const {
    folder.write("p.toml", "table = 't.csv'\n" + text);
    refuses("analyze p.toml", cause, limit);
  }
};

TEST_CASE("A table just past a limit is refused under caps on memory and time", "[hardening]") {
  const Capped cli;
  cli.refuses_table("name,c (max)\n" + series(limits::alternatives + 1, "a", ",1\n"),
                    "t.csv:1000002: too many alternatives", limits::alternatives);
  cli.refuses_table("name,c (max)\n" + times(10 * limits::alternatives, "a,1\n"), "too many alternatives",
                    limits::alternatives);
  cli.refuses_table(table_text(limits::alternatives_compared_pairwise + 1, 2),
                    "alternatives to compare in pairs", limits::alternatives_compared_pairwise);
  cli.refuses_table(table_text(2, limits::criteria + 1), "t.csv:1: too many criteria", limits::criteria);
  cli.refuses_table(table_text(2, limits::file_columns), "t.csv:1: too many columns", limits::file_columns);
  cli.refuses_table(times(limits::rows_above_header + 1, "A note\n") + table_text(2, 2),
                    "rows above the header", limits::rows_above_header);
  cli.refuses_table("name,c (max)\na," + times(limits::lottery_outcomes, "0: 1|") + "1: 2",
                    "t.csv:2: column 'c (max)': too many outcomes", limits::lottery_outcomes);
  cli.folder.write("r.csv", "y" + series(limits::record_inputs + 1, ",x", "") +
                                times(5, "\n1" + times(limits::record_inputs + 1, ",1") + "\n2" +
                                             times(limits::record_inputs + 1, ",2")));
  cli.refuses("zones r.csv --target y --maximize", "too many inputs", limits::record_inputs);
}

TEST_CASE("A model or a run just past a limit is refused under caps on memory and time", "[hardening]") {
  const Capped cli;
  cli.folder.write("t.csv", table_text(2, limits::choquet_criteria + 1));
  cli.refuses_problem("model = 'choquet'", "criteria for the Choquet model", limits::choquet_criteria);
  const std::string piecewise = "model = 'piecewise'\n";
  cli.refuses_problem(concat(piecewise, "segments = ", limits::segments + 1), "p.toml:3: 'segments'",
                      limits::segments);
  cli.refuses_problem(piecewise + "criteria.c1.breakpoints = [" + series(limits::segments + 2, "", ",") + "]",
                      "too many segments of 'c1'", limits::segments);
  cli.refuses_problem(
      concat(piecewise, "segments = ", limits::parameters / (limits::choquet_criteria + 1) + 1),
      "too many parameters", limits::parameters);
  for (const char* command : {"analyze t.csv", "explain t.csv a1 a2", "wins t.csv", "voi t.csv"})
    cli.refuses(concat(command, " --samples ", limits::samples + 1), "too many samples", limits::samples);
  cli.refuses(concat("analyze t.csv --threads ", limits::threads + 1), "too many threads", limits::threads);
}

TEST_CASE("Statements just past a limit are refused under caps on memory and time", "[hardening]") {
  const Capped cli;
  cli.folder.write("t.csv", table_text(2, 2));
  const auto refuses_statement = [&](const std::string& text, const std::string& cause, Index limit) {
    cli.refuses_problem("statements = ['" + text + "']", cause, limit);
  };
  cli.refuses_problem("statements = [" + times(limits::statements + 1, "'a1 > a2',") + "]",
                      "p.toml:2: too many statements", limits::statements);
  refuses_statement(times(limits::statement_links + 1, "a1>") + "a2", "too many signs",
                    limits::statement_links);
  refuses_statement(
      times(limits::statement_links / 1000 + 1, "a1 - a2 > ") + "a1 - a2 on c1" + times(999, ",c2"),
      "signs times criteria", limits::statement_links);
  const Index deep = limits::nested_parentheses + 1;
  refuses_statement(times(deep, "(") + "w(c1)" + times(deep, ")") + " > 0", "nested parentheses", deep - 1);
  refuses_statement("w(c1) > 1" + times(limits::weight_expression_bytes / 2, "+1"),
                    "bytes in a sum of weights", limits::weight_expression_bytes);
}

TEST_CASE("A statement that could be cut in millions of places is refused under the caps too",
          "[hardening]") {
  const Capped cli;
  cli.folder.write("t.csv", table_text(2, 2));
  cli.folder.write("p.toml",
                   "table = 't.csv'\nstatements = ['" + times(3000, times(1990, "-") + " > ") + "a1']");
  const CommandRun run = cli.attempt("analyze p.toml");
  CHECK(run.status == 2);
  CHECK_THAT(run.errors, mentions("unknown alternative"));
}

TEST_CASE("Nesting just past a limit, or far past it, is refused under caps on memory and time",
          "[hardening]") {
  const Capped cli;
  for (const Index beyond : {1, 1'000'000}) {
    const auto nested = [&](Index limit, std::string_view open, std::string_view close) {
      return times(limit + beyond, open) + times(limit + beyond, close);
    };
    cli.refuses_problem("ignore = " + nested(limits::toml_nesting, "[", "]"), "p.toml:2: nested",
                        limits::toml_nesting);
    cli.refuses_problem(nested(limits::toml_nesting, "a.", "") + "b = 1", "p.toml:2: nested",
                        limits::toml_nesting);
    cli.folder.write("f.json", nested(limits::json_nesting, "[", "]"));
    cli.refuses("apply f.json t.csv", "f.json: nested too deeply", limits::json_nesting);
    cli.folder.write("n.xml", nested(limits::xml_nesting, "<a>", "</a>"));
    for (const char* command : {"decide n.xml", "analyze n.xml"})
      cli.refuses(command, "n.xml:1: elements are nested too deeply", limits::xml_nesting);
  }
  const Index deep = limits::lottery_nesting + 1;
  cli.refuses("lottery '" + times(deep - 1, "1: (") + "1: 5" + times(deep - 1, ")") + "'",
              "within each other", deep - 1);
}

TEST_CASE("A file just past a limit is refused under caps on memory and time", "[hardening]") {
  const Capped cli;
  const auto refuses_size = [&](const std::string& command, const std::string& name, Index limit) {
    std::filesystem::resize_file(cli.folder.write(name, ""),
                                 static_cast<std::uintmax_t>(limit + 1));  // A hole.
    cli.refuses(command, name + ": the file is too large", limit);
  };
  refuses_size("analyze t.csv", "t.csv", limits::file_bytes);
  refuses_size("zones r.csv --target y --maximize", "r.csv", limits::file_bytes);
  refuses_size("rank --pwi m.csv", "m.csv", limits::file_bytes);
  refuses_size("analyze p.toml", "p.toml", limits::toml_bytes);
  refuses_size("apply f.json t.csv", "f.json", limits::json_bytes);
  refuses_size("decide n.xml", "n.xml", limits::xml_bytes);
  refuses_size("analyze x.xml", "x.xml", limits::xml_bytes);

  cli.folder.write("n.xml", times(limits::xml_items + 1, "="));
  cli.refuses("decide n.xml", "too many tags and attributes", limits::xml_items);
  cli.folder.write("n.xml", "<smile><nodes>" + series(limits::network_nodes + 1, "<cpt id='n", "'/>") +
                                "</nodes></smile>");
  cli.refuses("decide n.xml", "too many nodes", limits::network_nodes);
  cli.folder.write("n.xml", "<smile><nodes><decision id='d'>" +
                                series(limits::node_states + 1, "<state id='s", "'/>") +
                                "</decision></nodes></smile>");
  cli.refuses("decide n.xml", "too many states", limits::node_states);
  cli.folder.write("x.xml", "<xmcda/>");
  cli.refuses("xmcda --to new.toml" + times(limits::xmcda_files + 1, " x.xml"), "XMCDA files",
              limits::xmcda_files);
}

TEST_CASE("Running out of memory within the limits gives a message", "[hardening]") {
  if (is_sanitized) return;
  const ScratchFolder folder;
  folder.write("t.csv", table_text(limits::alternatives_compared_pairwise, 2));
  folder.write("p.toml", "ignore = [" + times(2'000'000, "1,") + "]");
  folder.write("f.json", "[" + times(2'000'000, "[1],") + "1]");
  folder.write("n.xml", "<BIF>" + times(2'000'000, "<a/>") + "</BIF>");
  for (const char* command :
       {"analyze t.csv --only smaa", "analyze p.toml", "apply f.json t.csv", "decide n.xml"}) {
    CAPTURE(command);
    const CommandRun run = run_in(folder, command, {}, {"-v 80000", "-t 10"});
    CHECK(run.status == 1);
    CHECK(run.errors == "rankwise: out of memory\n");
  }
}

}  // namespace rankwise::test::limits_test
