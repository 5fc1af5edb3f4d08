// Reads the values of a request, which wire.rs describes, into whatever types the parameters have.
// A container is known by what it can do, so that only the entry has to include its header.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace golfcheck {

struct Node {
  char kind;
  std::string text;
  std::vector<Node> items;
};

// Takes one value off the front of `rest`.
inline Node parse(const char *&rest) {
  Node node{*rest, {}, {}};
  char *colon;
  auto size = std::strtoul(rest + 1, &colon, 10);
  rest = colon + 1;
  if (node.kind == 'l') {
    while (size--) node.items.push_back(parse(rest));
  } else {
    node.text.assign(rest, size);
    rest += size;
  }
  return node;
}

[[noreturn]] inline void quit(const std::string &message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(1);
}

inline void require(bool fits) {
  if (!fits) quit("an argument cannot be read as the type of its parameter");
}

// What was allocated for a parameter that is a pointer. It lasts for one call.
struct Array {
  std::size_t length;
  void (*release)(void *);
};

inline std::map<const void *, Array> arrays;

inline void release_arrays() {
  for (auto &[address, array] : arrays) array.release(const_cast<void *>(address));
  arrays.clear();
}

// The items of a list, or the bytes or the code points of a text, for a sequence of `Item`.
template <class Item> std::vector<Node> items_of(const Node &node) {
  if (node.kind == 'l') return node.items;
  require(node.kind == 't' || node.kind == 'c');
  std::vector<Node> items;
  for (unsigned char unit : node.text) {
    if (sizeof(Item) == 1) items.push_back({'i', std::to_string(unit), {}});
    else if ((unit & 0xc0) == 0x80) items.back().text += char(unit);
    else items.push_back({'c', {char(unit)}, {}});
  }
  return items;
}

inline long code_point(const std::string &character) {
  long code = character[0] & (character.size() == 1 ? 0x7f : 0x7f >> character.size());
  for (char unit : character.substr(1)) code = code << 6 | (unit & 0x3f);
  return code;
}

template <class Integer> void decode_integer(const Node &node, Integer &target) {
  require(node.kind == 'i' || node.kind == 'b' || node.kind == 'c');
  const std::string digits = node.kind == 'c' ? std::to_string(code_point(node.text)) : node.text;
  const int sign = digits[0] == '-' ? -1 : 1;
  // A `char` holds the bytes of a text, whether it has a sign or not.
  std::conditional_t<std::is_same_v<Integer, char>, short, Integer> value = 0;
  bool overflows = false;
  for (char digit : digits.substr(sign < 0)) {
    overflows |= __builtin_mul_overflow(value, 10, &value);
    overflows |= __builtin_add_overflow(value, sign * (digit - '0'), &value);
  }
  if constexpr (std::is_same_v<Integer, char>) overflows |= value < -128 || value > 255;
  if (overflows) quit(digits + " is too large for its parameter");
  target = value;
}

template <class Target> void decode(const Node &node, Target &target);

template <class Item> Item decoded(const Node &node) {
  Item item{};
  decode(node, item);
  return item;
}

// Zeroes follow the items, and leave a text room to grow in place.
template <class Item> Item *decoded_array(const Node &node) {
  const auto items = items_of<Item>(node);
  const std::size_t room = node.kind == 'l' ? 1 : items.size() + 4096;
  Item *array = new Item[items.size() + room]();
  arrays[array] = {items.size(), [](void *address) { delete[] static_cast<Item *>(address); }};
  for (std::size_t index = 0; index < items.size(); ++index) decode(items[index], array[index]);
  return array;
}

template <class Target> void decode_sequence(const Node &node, Target &target) {
  if constexpr (std::is_pointer_v<Target>) {
    target = decoded_array<std::remove_cv_t<std::remove_pointer_t<Target>>>(node);
  } else if constexpr (std::is_array_v<Target>) {
    const auto items = items_of<std::remove_extent_t<Target>>(node);
    require(items.size() <= std::extent_v<Target>);
    for (std::size_t index = 0; index < items.size(); ++index) decode(items[index], target[index]);
  } else if constexpr (requires { std::tuple_size<Target>::value; }) {
    require(node.kind == 'l' && node.items.size() == std::tuple_size_v<Target>);
    [[maybe_unused]] const Node *item = node.items.data();
    std::apply([&](auto &...parts) { (decode(*item++, parts), ...); }, target);
  } else if constexpr (requires { typename Target::mapped_type; }) {
    using Pair = std::pair<typename Target::key_type, typename Target::mapped_type>;
    for (auto &item : items_of<Pair>(node)) target.insert(decoded<Pair>(item));
  } else {
    using Item = typename Target::value_type;
    const auto items = items_of<Item>(node);
    if constexpr (requires { target.push(Item{}); }) {
      for (auto &item : items) target.push(decoded<Item>(item));
    } else if constexpr (requires { target.end(); }) {
      for (auto &item : items) target.insert(target.end(), decoded<Item>(item));
    } else {
      target.resize(items.size());
      for (std::size_t index = 0; index < items.size(); ++index) decode(items[index], target[index]);
    }
  }
}

template <class Target> void decode(const Node &node, Target &target) {
  if (node.kind == 'z') return;
  if constexpr (std::is_same_v<Target, bool>) {
    require(node.kind == 'b');
    target = node.text == "1";
  } else if constexpr (std::is_floating_point_v<Target>) {
    require(node.kind == 'f' || node.kind == 'i');
    target = std::strtod(node.text.c_str(), nullptr);
  } else if constexpr (std::is_scalar_v<Target> && !std::is_pointer_v<Target>) {
    decode_integer(node, target);
  } else if constexpr (requires { target.has_value(); }) {
    if (node.kind != 'n') decode(node, target.emplace());
  } else {
    decode_sequence(node, target);
  }
}

}  // namespace golfcheck
