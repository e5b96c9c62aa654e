#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "rankwise/detail/ranking/sorting_network.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// Ranks the values in every lane, from 0. Values that agree to about 12 digits tie.
///
/// The network sorts keys of 32 bits: the value's distance below the lane's greatest, coarsely, and then its
/// alternative. The few neighbours that the keys cannot tell apart are then put in order by their values.
struct RankKernel {
  const SortingNetwork& network;
  const Lanes<double>* values;
  Index alternatives;
  List<Lanes<double>>& scratch;
  Lanes<std::int16_t>* ranks;  // Alternative a's are at ranks[a × stride].
  Index stride;
  Lanes<std::int16_t>& winners;  // One alternative of rank 0 in each lane.
  bool& any_tie;
  /// If above 0, a rank counts only those better by more than this, and `places` gets the plain order.
  double indifference;
  Lanes<std::int16_t>* places;

  template <class V>
  [[gnu::always_inline]] void run() const {
    // Keys are in the same order as integers and as floats, and SSE2 has a minimum only for the latter.
    using Keys = std::conditional_t<V::floats == 4, typename V::Floats,
                                    decltype(typename V::Floats{} < typename V::Floats{})>;
    const Index key_bytes = network.rows() * V::floats * 4;
    scratch.resize(static_cast<std::size_t>(ceil_div(key_bytes * 3 / 2, sizeof(Lanes<double>))));
    auto* const room = reinterpret_cast<std::byte*>(scratch.data());
    List<Entry> run;
    for (int first = 0; first < lanes; first += V::floats) {
      const Group group{first, V::floats, room, room + key_bytes};
      write_keys<V>(group);
      network.sort<Keys>(group.keys);
      scatter<V>(group, run);
      for (int l = 0; l < V::floats; ++l)
        winners.lane[first + l] = static_cast<std::int16_t>(group.key(0, l) & id_mask());
      if (indifference > 0) {
        copy_out<V>(group, places);
        for (int l = 0; l < V::floats; ++l) rank_with_indifference(group, l, run);
      }
      copy_out<V>(group, ranks);
    }
  }

 private:
  static constexpr std::uint32_t least_key = 0x00800000;  // Those between the two are normal floats.
  static constexpr std::uint32_t greatest_key = 0x7F000000;

  /// The lanes that are sorted together, with a row of keys for each place and of ranks for each alternative.
  struct Group {
    int first;
    int width;
    std::byte* keys;
    std::byte* ranks;

    [[gnu::always_inline]] std::uint32_t key(Index place, int lane) const {
      std::uint32_t found = 0;
      load(found, keys + 4 * (place * width + lane));
      return found;
    }
    void set_key(Index place, int lane, std::uint32_t key) const {
      store(keys + 4 * (place * width + lane), key);
    }
    [[gnu::always_inline]] void set_rank(Index alternative, int lane, Index rank) const {
      store(ranks + 2 * (alternative * width + lane), static_cast<std::int16_t>(rank));
    }
  };
  using Entry = std::pair<double, std::uint32_t>;  // Minus a value, and its key.

  /// The bits of a key that hold its alternative.
  [[gnu::always_inline]] std::uint32_t id_mask() const {
    return std::bit_ceil(static_cast<std::uint32_t>(alternatives)) - 1;
  }

  /// Without its last bits, in which values that are equal on paper may differ.
  [[gnu::always_inline]] static double blunt(double value, std::uint64_t mask) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & ~mask);
  }

  template <class V>
  [[gnu::always_inline]] void write_keys(const Group& group) const {
    const std::uint32_t mask = id_mask();
    const Lanes<double>* const end = values + alternatives;
    typename V::Doubles bounds[2][2];  // The least and the greatest value, for each half of the lanes.
    for (auto& bound : bounds) load(bound, values->lane + group.first);
    for (const Lanes<double>* row = values; row != end; ++row) {
#pragma GCC unroll 2
      for (int half = 0; half < 2; ++half) {
        typename V::Doubles value;
        load(value, row->lane + group.first + half * V::doubles);
        bounds[0][half] = bounds[0][half] < value ? bounds[0][half] : value;
        bounds[1][half] = value < bounds[1][half] ? bounds[1][half] : value;
      }
    }
    double scale[V::floats];
    double top[V::floats];
    load(scale, bounds[0]);
    load(top, bounds[1]);
    for (int l = 0; l < V::floats; ++l) {  // In halves, whose difference cannot overflow.
      top[l] = blunt(top[l], mask) / 2;
      scale[l] =
          (greatest_key - 2 * least_key) / (top[l] - blunt(scale[l], mask) / 2 + tolerance::least_divisor);
    }
    std::byte* next = group.keys;
    std::uint32_t id = least_key;
    for (const Lanes<double>* row = values; row != end; ++row, ++id, next += sizeof(typename V::Words)) {
      std::int32_t distances[V::floats];
      for (int l = 0; l < V::floats; ++l)
        distances[l] =
            static_cast<std::int32_t>((top[l] - blunt(row->lane[group.first + l], mask) / 2) * scale[l]);
      typename V::Words keys;
      load(keys, distances);
      store(next, (keys & ~mask) + id);
    }
    for (; next != group.ranks; next += sizeof(typename V::Words))
      store(next, typename V::Words{} + greatest_key);
  }

  /// Turns the sorted keys into each alternative's rank.
  template <class V>
  [[gnu::always_inline]] void scatter(const Group group, List<Entry>& run) const {
    const std::uint32_t mask = id_mask();
    for (Index place = alternatives - 1; place >= 0; --place) {  // Backwards, so that settle() writes last.
#pragma GCC unroll 16
      for (int l = 0; l < V::floats; ++l) group.set_rank(group.key(place, l) & mask, l, place);
      typename V::Words here;
      typename V::Words next;
      load(here, group.keys + place * Index{sizeof here});
      load(next, group.keys + (place + 1) * Index{sizeof here});
      const auto alike = ((here ^ next) & ~mask) == 0;
      if (!any<V>(alike)) continue;
      for (int l = 0; l < V::floats; ++l) {
        const bool starts = place == 0 || (group.key(place - 1, l) ^ group.key(place, l)) > mask;
        if (alike[l] != 0 && starts) settle(group, l, place, run);
      }
    }
  }

  template <class V, class Mask>
  [[gnu::always_inline]] static bool any(const Mask& mask) {
    Vectors16::Longs parts[V::floats / 4];
    load(parts, &mask);
#pragma GCC unroll 4
    for (int k = 1; k < V::floats / 4; ++k) parts[0] |= parts[k];
    return (parts[0][0] | parts[0][1]) != 0;
  }

  Entry entry(const Group& group, Index place, int l) const {
    const std::uint32_t key = group.key(place, l);
    return {-blunt(values[key & id_mask()].lane[group.first + l], id_mask()), key};
  }

  /// Ranks by their values those from place `first` on whose keys differ only in the alternative.
  void settle(const Group& group, int l, Index first, List<Entry>& run) const {
    run.clear();
    for (Index place = first; (group.key(place, l) ^ group.key(first, l)) <= id_mask(); ++place)
      run.push_back(entry(group, place, l));
    if (!std::is_sorted(run.begin(), run.end())) std::sort(run.begin(), run.end());
    for (Index k = 0, leader = 0; k < run.count(); ++k) {
      if (run[k].first != run[leader].first || indifference > 0) leader = k;
      any_tie = any_tie || leader != k;
      group.set_key(first + k, l, run[k].second);
      group.set_rank(run[k].second & id_mask(), l, first + leader);
    }
  }

  void rank_with_indifference(const Group group, int l, List<Entry>& sorted) const {
    any_tie = true;
    sorted.resize(static_cast<std::size_t>(alternatives));
    for (Index place = 0; place < alternatives; ++place) sorted[place] = entry(group, place, l);
    const Entry* const entries = sorted.data();  // Locals stay in registers while ranks are stored.
    const double threshold = indifference + tolerance::drift;
    const std::uint32_t mask = id_mask();
    for (Index place = 0, rank = 0, count = alternatives; place < count; ++place) {
      while (entries[place].first - entries[rank].first > threshold) ++rank;
      group.set_rank(entries[place].second & mask, l, rank);
    }
  }

  template <class V>
  [[gnu::always_inline]] void copy_out(const Group group, Lanes<std::int16_t>* to) const {
    const Index count = alternatives;
    const Index step = stride;
    for (Index a = 0; a < count; ++a)
      std::memcpy(to[a * step].lane + group.first, group.ranks + 2 * a * V::floats,
                  2 * std::size_t{V::floats});
  }
};

}  // namespace rankwise::detail
