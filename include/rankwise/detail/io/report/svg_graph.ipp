#pragma once

#include <algorithm>
#include <numeric>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg_label.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/dot.hpp"

namespace rankwise::detail {

/// Puts a graph's nodes in layers of at most five. The arrows from one node share a lane through the layers
/// that they skip, so none crosses a box.
class GraphLayout {
 public:
  explicit GraphLayout(const io::Graph& graph) : graph_{graph} {
    place_nodes();
    route_arrows();
    for (int sweep = 0; sweep < 24; ++sweep) {
      const bool down = sweep % 2 == 1;
      for (Index k = 0; k < layers_.count(); ++k)
        arrange(layers_[down ? k : layers_.count() - 1 - k], down || sweep > 15, !down || sweep > 15);
    }
  }

  std::string svg() const {
    Svg svg{width_ + 4, top_of(layers_.count()) - gap + 4, graph_.title};
    for (const Slot& slot : slots_) {
      for (const Index next : slot.below) draw_link(svg, slot, slots_[next]);
    }
    for (Index v = 0; v < graph_.nodes.count(); ++v) {
      const Slot& slot = slots_[v];
      draw_shape(svg, graph_.nodes[v].shape, slot.x + 2 - slot.width / 2, top_of(slot.layer), slot.width,
                 heights_[slot.layer]);
      labels_[v].draw(svg, slot.x + 2, top_of(slot.layer) + heights_[slot.layer] / 2, "middle");
    }
    return svg.str();
  }

 private:
  static constexpr double gap = 52;  // Between layers.

  /// A node, or with no width a lane.
  struct Slot {
    Index layer = 0;
    double width = 0;
    double x = 0;
    List<Index> above = {};
    List<Index> below = {};

    double room() const { return width + (width > 0 ? 14 : 7); }
  };

  double top_of(Index layer) const {
    return std::accumulate(heights_.begin(), heights_.begin() + layer, 2 + gap * static_cast<double>(layer));
  }

  void place_nodes() {
    const Index count = graph_.nodes.count();
    List<List<Index>> parents(count);
    List<bool> is_linked(count, false);
    for (const auto& [from, to] : graph_.arrows) {
      parents[to].push_back(from);
      is_linked[from] = is_linked[to] = true;
    }
    for (const io::GraphNode& node : graph_.nodes) {
      const SvgLabel& label = labels_.emplace_back(join(node.names, " = "), 140, 8);
      slots_.push_back({0, std::max(label.width(), 30.0) + (node.shape == io::NodeShape::box ? 8 : 24)});
    }
    List<Index> order = indices(count);
    std::ranges::stable_sort(order, {}, [&](Index v) { return !is_linked[v]; });
    for (const Index v : order) {
      Index& layer = slots_[v].layer;
      for (const Index parent : parents[v]) layer = std::max(layer, slots_[parent].layer + 1);
      while (layer < layers_.count() && layers_[layer].count() >= 5) ++layer;
      if (layer == layers_.count()) layers_.emplace_back();
      layers_[layer].push_back(v);
      heights_.resize(layers_.size());
      heights_[layer] = std::max(heights_[layer], labels_[v].height() + 12);
    }
  }

  void route_arrows() {
    List<List<Index>> routes(graph_.nodes.count());
    const auto link = [&](Index upper, Index lower) {
      slots_[upper].below.push_back(lower);
      slots_[lower].above.push_back(upper);
    };
    for (const auto& [from, to] : graph_.arrows) {
      List<Index>& lane = routes[from];
      if (lane.empty()) lane.push_back(from);
      while (slots_[lane.back()].layer + 1 < slots_[to].layer) {
        const Index next = slots_.count();
        slots_.push_back({slots_[lane.back()].layer + 1});
        layers_[slots_[next].layer].push_back(next);
        link(lane.back(), next);
        lane.push_back(next);
      }
      link(lane[slots_[to].layer - slots_[from].layer - 1], to);
    }
    for (const List<Index>& layer : layers_) {
      double used = 0;
      for (const Index s : layer) {
        slots_[s].x = used + slots_[s].room() / 2;
        used += slots_[s].room();
      }
      width_ = std::max(width_, used);
    }
    width_ = std::max(width_, std::min(1.4 * width_, figure_width - 4));
  }

  /// Moves each slot towards the mean of its neighbours, then pushes them apart from either side.
  void arrange(List<Index>& layer, bool follow_above, bool follow_below) {
    double after = 0;
    for (const Index s : layer) {
      List<Index> neighbours = follow_above ? slots_[s].above : List<Index>{};
      if (follow_below) neighbours.insert(neighbours.end(), slots_[s].below.begin(), slots_[s].below.end());
      if (!neighbours.empty()) slots_[s].x = 0;
      for (const Index other : neighbours)
        slots_[s].x += slots_[other].x / static_cast<double>(neighbours.count());
      after += slots_[s].room();
    }
    std::ranges::stable_sort(layer, {}, [&](Index s) { return slots_[s].x; });
    // A slot's slack is the free room on its left. It may not fall from left to right.
    const double free = width_ - after;
    List<double> slack;
    double before = 0;
    for (const Index s : layer) {
      slack.push_back(std::max(0.0, std::min(slots_[s].x - slots_[s].room() / 2 - before, free)));
      slots_[s].x = before + slots_[s].room() / 2;
      before += slots_[s].room();
    }
    double most = 0;
    double least = free;
    for (Index k = 0, back = layer.count() - 1; back >= 0; ++k, --back) {
      slots_[layer[k]].x += (most = std::max(most, slack[k])) / 2;
      slots_[layer[back]].x += (least = std::min(least, slack[back])) / 2;
    }
  }

  void draw_link(Svg& svg, const Slot& upper, const Slot& lower) const {
    const auto at = [](double x, double y) { return concat(Svg::number(x + 2), ' ', Svg::number(y), ' '); };
    const double start = top_of(upper.layer) + heights_[upper.layer];
    const double end = top_of(lower.layer);
    const double x = lower.x + lower.width * std::clamp((upper.x - lower.x) / 900, -0.3, 0.3);
    const std::string path =
        concat('M', at(upper.x, start), 'C', at(upper.x, start + 16), at(x, end - 22), at(x, end - 6), 'L',
               at(x, lower.width > 0 ? end : end + heights_[lower.layer]));
    svg.element("path", {{"d", path}, {"fill", "none"}, {"stroke", "#667"}});
    if (lower.width > 0)
      svg.element("path", {{"d", concat('M', at(x, end), "l-3.5 -7h7z")}, {"fill", "#445"}});
  }

  static void draw_shape(Svg& svg, io::NodeShape shape, double x, double y, double width, double height) {
    if (shape == io::NodeShape::hexagon) {
      const std::string rise = Svg::number(height / 2);
      const std::string side = Svg::number(width - 20);
      const std::string path = concat('M', Svg::number(x), ' ', Svg::number(y + height / 2), "l10 -", rise,
                                      'h', side, "l10 ", rise, "l-10 ", rise, "h-", side, 'z');
      return svg.element("path", {{"d", path}, {"fill", "#FCEBD0"}, {"stroke", "#D55E00"}});
    }
    const bool is_box = shape == io::NodeShape::box;
    svg.element("rect", {{"x", x},
                         {"y", y},
                         {"width", width},
                         {"height", height},
                         {"rx", is_box ? 2 : std::min(height / 2, 24.0)},
                         {"fill", is_box ? "#E8F2F9" : "#fff"},
                         {"stroke", is_box ? "#0072B2" : "#444"}});
  }

  const io::Graph& graph_;
  List<SvgLabel> labels_;
  List<Slot> slots_;  // The nodes come first.
  List<List<Index>> layers_;
  List<double> heights_;  // Of the layers.
  double width_ = 0;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string to_svg(const Graph& graph) { return detail::GraphLayout{graph}.svg(); }

}  // namespace rankwise::io
