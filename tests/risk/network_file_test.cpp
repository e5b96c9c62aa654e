#include "rankwise/io/network_file.hpp"

#include <sstream>

#include "oracles/network_families.hpp"
#include "rankwise/io/bifxml_writer.hpp"
#include "rankwise/risk/solve.hpp"
#include "support/catch.hpp"

namespace rankwise::test::network_file_test {

using namespace risk;

Network bif(const std::string& body) {
  return io::parse_network("<BIF><NETWORK>\n" + body + "</NETWORK></BIF>", "n.xml");
}
Network smile(const std::string& body) {
  return io::parse_network("<smile><nodes>\n" + body + "</nodes></smile>", "n.xdsl");
}

const std::string coin = "<VARIABLE><NAME>Coin</NAME><OUTCOME>h</OUTCOME><OUTCOME>t</OUTCOME></VARIABLE>\n";
std::string coin_table(const std::string& numbers) {
  return "<DEFINITION><FOR>Coin</FOR><TABLE>" + numbers + "</TABLE></DEFINITION>\n";
}

TEST_CASE("BIFXML that is written reads back the same", "[risk]") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    List<Node> nodes = oracle::random_network(seed).nodes();
    nodes.push_back(chance("</NAME> & \"é\"", {"<!--", "]]>"}, {}, {0.25, 0.75}));
    std::ostringstream out;
    io::write_bifxml(out, Network{nodes});
    const Network read = io::parse_network(out.str(), "written");
    REQUIRE(read.count() == nodes.count());
    for (Index v = 0; v < read.count(); ++v) {
      REQUIRE((read[v].kind == nodes[v].kind && read[v].name == nodes[v].name &&
               read[v].states == nodes[v].states && read[v].parents == nodes[v].parents &&
               read[v].table == nodes[v].table));
    }
  }
}

TEST_CASE("BIFXML is read as people type it", "[risk]") {
  for (const char* numbers : {"0.25 0.75", "0,25 0,75", "0.25, 0.75", "25%;75%",
                              "\n.25<!-- heads -->+7.5E-1\t", "0.25\u00A00.75", "<![CDATA[25 75]]>"}) {
    CAPTURE(numbers);
    CHECK(bif(coin + coin_table(numbers))[0].table == List<double>{0.25, 0.75});
  }
  CHECK(bif(coin_table("1 0") + coin + coin_table("1 0")).count() == 1);
  CHECK(io::parse_network("<?xml version='1.0' encoding='ISO-8859-1'?><bif><network><variable "
                          "type='Decision'><name> Caf\xE9 </name>"
                          "<outcome>a</outcome></variable></network></bif>",
                          "n")[0]
            .name == "Café");
}

TEST_CASE("faulty XML is refused with its line and node", "[risk]") {
  CHECK_THROWS_WITH(bif(coin + coin_table("0.5 0.3 0.2")),
                    mentions("n.xml:3: node 'Coin'") && mentions("3 numbers"));
  CHECK_THROWS_WITH(bif(coin), mentions("n.xml:2: node 'Coin'") && mentions("0 numbers"));
  CHECK_THROWS_WITH(bif(coin + coin_table("0.5 nan")), mentions("n.xml:3") && mentions("'nan'"));
  CHECK_THROWS_WITH(bif(coin + coin_table("1,000 0")), mentions("'1,000' may hold"));
  CHECK_THROWS_WITH(bif(coin + coin_table("1 0") + coin_table("0 1")),
                    mentions("n.xml:4") && mentions("n.xml:3"));
  CHECK_THROWS_WITH(bif(coin + "<DEFINITON/>"), mentions("did you mean 'definition'"));
  CHECK_THROWS_WITH(bif("<VARIABLE TYPE='gaussian'><NAME>G</NAME></VARIABLE>"),
                    mentions("node 'G'") && mentions("gaussian"));
  CHECK_THROWS_WITH(bif(coin + "<DEFINITION>\n"), mentions("n.xml:4") && mentions("well-formed"));
  CHECK_THROWS_WITH(bif(""), mentions("n.xml") && mentions("no nodes"));
  CHECK_THROWS_WITH(io::parse_network("a,b\n1,2\n", "n.csv"), mentions("not XML"));
  CHECK_THROWS_WITH(io::parse_network("<html/>", "n"), mentions("'html'"));
  CHECK_THROWS_WITH(
      io::parse_network(
          "<?xml version='1.0' encoding='latin1'?>\n<!--" + std::string(50, '\xE9') + "-->\n<a/>\n\n\n", "n"),
      mentions("n:3:"));
  std::string deep;
  for (int level = 0; level < 100'000; ++level) deep += "<a>";
  for (int level = 0; level < 100'000; ++level) deep += "</a>";
  CHECK_THROWS_WITH(bif(deep), mentions("nested too deeply"));
}

TEST_CASE("XDSL's deterministic and weighted nodes are read, and other kinds are named", "[risk]") {
  const std::string nodes =
      "<cpt id='Sky'><state id='grey'/><state id='blue'/><probabilities>0.3 0.7</probabilities></cpt>\n"
      "<decision id='Take'><state id='coat'/><state id='hat'/></decision>\n"
      "<deterministic id='Wet'><state id='no'/><state id='yes'/><parents>Take Sky</parents>"
      "<resultingstates>no no yes no</resultingstates></deterministic>\n"
      "<utility id='Dry'><parents>Wet</parents><utilities>10 0</utilities></utility>\n"
      "<utility id='Style'><parents>Take</parents><utilities>0 1</utilities></utility>\n";
  CHECK(solve(smile(nodes)).meu == near(10));
  const std::string sums =
      "<mau id='Both'><parents>Dry Style</parents><weights>0.5 2</weights></mau>"
      "<mau id='All'><parents>Both Style</parents><weights>2 1</weights></mau>";
  CHECK(solve(smile(nodes + sums)).meu == near(7 + 5));
  CHECK_THROWS_WITH(smile(nodes + "<noisymax id='Leak'/>"),
                    mentions("n.xdsl:7: node 'Leak'") && mentions("noisymax"));
  CHECK_THROWS_WITH(smile(nodes + "<maux id='V'><expression>Dry*Style</expression></maux>"),
                    mentions("'V'") && mentions("expression"));
  CHECK_THROWS_WITH(smile(nodes + "<mau id='V'><parents>Take Dry</parents><weights>1 2</weights></mau>"),
                    mentions("'Take' is not a utility"));
}

}  // namespace rankwise::test::network_file_test
