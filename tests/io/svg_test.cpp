#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "rankwise/detail/io/report/svg.hpp"
#include "rankwise/io/charts.hpp"
#include "support/catch.hpp"

namespace rankwise::test::io_svg {

pugi::xml_document parsed(const std::string& svg) {
  pugi::xml_document document;
  REQUIRE(document.load_string(svg.c_str()));
  return document;
}

TEST_CASE("Users' text stays text in a drawing", "[io]") {
  const std::string name = "</text><script>alert('&')</script>\" onload=\"x";
  detail::Svg svg{10, 10, name};
  svg.group({{"id", name}}, [&] { svg.text(1, 2, name + '\x01'); });
  svg.element("circle", {{"r", 1.234}}, name);
  const pugi::xml_document document = parsed(svg.str());
  const pugi::xml_node root = document.child("svg");
  CHECK(document.select_nodes("//script | //@onload").empty());
  CHECK(root.attribute("aria-label").value() == name);
  CHECK(root.child("g").attribute("id").value() == name);
  CHECK(root.child("g").child_value("text") == name + ' ');
  CHECK(root.child("circle").child_value("title") == name);
  CHECK(root.child("circle").attribute("r").value() == std::string{"1.23"});
}

TEST_CASE("A line chart puts points on its ticks, and breaks at a gap", "[io]") {
  const pugi::xml_document document =
      parsed(io::to_svg({.series = {{"a & b", {{0, 0.2}, {3, 0.3}, {4, std::nan("")}, {8, 1}}}}}));
  const auto attribute = [&](const char* query) {
    return document.select_node(query).attribute().as_double();
  };
  CHECK(attribute("//circle[2]/@cx") == near(attribute("//text[.='3']/@x"), 0.02));
  CHECK(attribute("//circle[2]/@cy") == near(attribute("//text[.='0.3']/@y") - 4, 0.02));
  CHECK(std::ranges::count(std::string{document.select_node("//path/@d").attribute().value()}, 'M') == 2);
  CHECK(document.select_nodes("//text[.='a & b']").size() == 1);
}

TEST_CASE("A line chart of no points, or of one, has finite axes", "[io]") {
  for (const List<io::ChartPoint>& points : {List<io::ChartPoint>{}, {{5, 1e12}}, {{0, 1e-12}, {0, 2e-12}}}) {
    const std::string svg = io::to_svg({.series = {{"", points}}});
    CHECK(svg.find("nan") == std::string::npos);
    CHECK(parsed(svg).select_nodes("//line").size() >= 4);
  }
}

}  // namespace rankwise::test::io_svg
