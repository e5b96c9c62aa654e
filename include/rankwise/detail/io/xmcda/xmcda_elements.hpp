#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/detail/io/read/xml_document.hpp"

/// The parts that XMCDA's blocks share. Versions 2, 3 and 4 differ in their wrappers, not in their meaning.
namespace rankwise::detail::xmcda {

/// The id of each block of results that rankwise writes starts with this, so that none is read as a
/// preference.
inline constexpr std::string_view result_mark = "rankwise-";
/// The mcdaConcept of a qualitative scale whose levels are not merely ordered.
inline constexpr std::string_view equally_spaced = "equallySpaced";
/// The mcdaConcept of a quantitative scale whose ends are meant to be the least and greatest in the table.
inline constexpr std::string_view observed_range_mark = "observedRange";

/// The mcdaConcept of the parameters that hold what XMCDA has no block for.
inline constexpr std::string_view own_parameters = "rankwise";

using Tags = std::initializer_list<std::string_view>;

/// An element with its file, or none. Tags are given in lower case.
struct Element {
  const io::XmlDocument* file = nullptr;
  pugi::xml_node node = {};

  explicit operator bool() const { return !node.empty(); }
  std::string tag() const { return io::XmlDocument::name(node); }
  bool is(Tags tags) const { return std::ranges::count(tags, tag()) > 0; }
  std::string text() const { return composed(single_spaced(io::XmlDocument::text(node))); }
  std::string attribute(std::string_view name) const {
    return composed(single_spaced(io::XmlDocument::attribute(node, name)));
  }
  std::string place() const { return file->place(node); }
  /// <criteriaValues mcdaConcept="weights">
  std::string shown() const {
    const std::string meaning = attribute("mcdaconcept");
    return concat('<', node.name(), meaning.empty() ? "" : " mcdaConcept=" + quote(meaning), '>');
  }

  template <class... Cause>
  [[noreturn]] void refuse(const Cause&... cause) const {
    file->refuse(node, cause...);
  }

  Element child(Tags tags) const { return {file, file->child(node, tags)}; }
  Element required(Tags tags) const { return {file, file->required_child(node, tags)}; }
  /// A wrapper that only some versions have, or else this element.
  Element within(Tags tags) const {
    const Element wrapper = child(tags);
    return wrapper ? wrapper : *this;
  }

  /// The child elements, less descriptions.
  List<Element> parts() const {
    List<Element> all;
    for (const pugi::xml_node part : node.children()) {
      if (part.type() == pugi::node_element && !Element{file, part}.is({"description"}))
        all.push_back({file, part});
    }
    return all;
  }

  /// Those with one of `tags`. Throws if there is a part with neither one of these nor one of `beside`.
  List<Element> all(Tags tags, Tags beside = {}) const {
    List<Element> found;
    for (const Element& part : parts()) {
      if (part.is(tags)) {
        found.push_back(part);
      } else if (!part.is(beside)) {
        part.refuse(part.shown(), " is not read within ", shown());
      }
    }
    return found;
  }

  /// Whether its mcdaConcept, name or id is one of some lower-case words, whatever its spaces and hyphens.
  bool means(Tags words) const {
    return std::ranges::any_of(Tags{"mcdaconcept", "name", "id"}, [&](std::string_view name) {
      std::string word = lowercase(attribute(name));
      std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
      return std::ranges::count(words, word) > 0;
    });
  }

  /// The one typed element within, such as <real>.
  Element content() const {
    const List<Element> inside = parts();
    if (inside.count() != 1) refuse(shown(), " must hold one value, such as <real>1.5</real>");
    return inside[0];
  }

  /// What stands in this element's <value>, or <values><value>.
  Element value() const { return within({"values"}).required({"value"}).content(); }

  /// Of a <real>, <integer> or <rational>.
  double number() const {
    if (!is({"real", "integer", "rational"})) refuse("expected a number, not ", shown());
    if (!is({"rational"})) return digits();
    const double ratio = required({"numerator"}).digits() / required({"denominator"}).digits();
    if (!std::isfinite(ratio)) refuse("this ratio is not a finite number");
    return ratio;
  }

  double digits() const {
    const std::string all = text();
    const auto read = number_format::plain_number(std::string_view{all}.substr(all.starts_with('+') ? 1 : 0));
    if (!read) refuse(quote(all), " is not a finite number as XMCDA writes them, such as 1234.5");
    return *read;
  }

  Index whole_number(Index least, Index most) const {
    const double read = number();
    if (read != std::floor(read) || read < static_cast<double>(least) || read > static_cast<double>(most))
      refuse("expected a whole number from ", least, " to ", most, ", not ", read);
    return static_cast<Index>(read);
  }

  bool flag() const {
    const std::string word = lowercase(text());
    if (word != "true" && word != "false" && word != "1" && word != "0")
      refuse(shown(), " must be true or false, not ", quote(text()));
    return word == "true" || word == "1";
  }
};

/// The alternatives or the criteria: the active ones, in the order in which they first appear.
class Roster {
 public:
  explicit Roster(std::string kind) : kind_{std::move(kind)} {}

  /// Nothing for an inactive one.
  std::optional<Index> declare(const Element& entry) {
    const std::string id = entry.attribute("id");
    const Element active = entry.child({"active"});
    if (positions_.contains(id)) entry.refuse("duplicate ", kind_, " ", quote(id));
    if (active && !active.flag()) return positions_[id] = std::nullopt;
    return add(entry, id, entry.attribute("name"));
  }

  /// For an id that is in the files but has no place in the table, such as that of a group.
  void leave_out(const std::string& id) { positions_[id] = std::nullopt; }

  /// For an <alternativeID> or <criterionID> in the table, which need not have been declared.
  std::optional<Index> meet(const Element& reference) {
    const std::string id = reference.text();
    const auto found = positions_.find(id);
    return found != positions_.end() ? found->second : add(reference, id, id);
  }

  /// For one elsewhere. Throws if it is unknown, and gives nothing if it is inactive.
  std::optional<Index> find(const Element& reference) const {
    const auto found = positions_.find(reference.text());
    if (found == positions_.end())
      reference.refuse("unknown ", kind_, " ", quote(reference.text()), suggestion(reference.text(), ids_));
    return found->second;
  }

  const Labels& ids() const { return ids_; }
  const Element& first_mention(Index i) const { return mentions_[i]; }
  Index count() const { return ids_.count(); }

  /// Their names if those tell them apart, and otherwise their ids.
  const Labels& labels() const {
    Labels sorted = names_;
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) == sorted.end() ? names_ : ids_;
  }

 private:
  Index add(const Element& where, const std::string& id, const std::string& name) {
    if (id.empty()) where.refuse("this ", kind_, " has no id");
    if (std::ranges::any_of(id + name, is_control))
      where.refuse("the ", kind_, "'s id or name holds a control character");
    positions_[id] = count();
    ids_.push_back(id);
    names_.push_back(name.empty() ? id : name);
    mentions_.push_back(where);
    return count() - 1;
  }

  std::string kind_;
  std::unordered_map<std::string, std::optional<Index>> positions_;
  Labels ids_;
  Labels names_;
  List<Element> mentions_;
};

}  // namespace rankwise::detail::xmcda
