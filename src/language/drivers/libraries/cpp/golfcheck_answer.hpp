// Writes what a function returned as the tagged value that returned.rs describes.

#pragma once

#include "golfcheck_arguments.hpp"

namespace golfcheck {

template <class Unit>
constexpr bool is_wide = std::is_same_v<Unit, wchar_t> || std::is_same_v<Unit, char16_t> ||
                         std::is_same_v<Unit, char32_t>;

// The tag for a type that is as often a character as a number.
template <class Unit> constexpr const char *character_tag() {
  constexpr bool is_byte = std::is_same_v<Unit, char> || std::is_same_v<Unit, unsigned char>;
  return is_byte ? "#u8 " : is_wide<Unit> ? "#char " : "";
}

struct Reply {
  std::string text;
  // An endless value stops once it has more than so many bytes.
  std::size_t limit;
  bool wants_truth;
  // How many items of the outermost sequence are wanted, or -1 for all.
  long terms = -1;

  void replace(auto &&value) {
    text.clear();
    if constexpr (requires { value ? 1 : 0; }) {
      if (wants_truth) return write(value ? true : false);
    }
    write(value);
  }

  template <class Given> void write(Given &&value) {
    using Value = std::remove_cvref_t<Given>;
    if constexpr (std::is_same_v<Value, bool> || requires { value.flip(), bool(value); }) {
      text += value ? "true" : "false";
    } else if constexpr (std::is_null_pointer_v<Value>) {
      text += "null";
    } else if constexpr (std::is_floating_point_v<Value>) {
      write_float(value);
    } else if constexpr (std::is_pointer_v<std::decay_t<Value>>) {
      write_pointer(+value);
    } else if constexpr (std::is_scalar_v<Value>) {
      text += character_tag<Value>();
      write_integer(+value);
    } else if constexpr (requires { value.has_value(); }) {
      value.has_value() ? write(*value) : write(nullptr);
    } else if constexpr (requires { std::string(value.substr()); }) {
      write_text(std::string(value));
    } else if constexpr (requires { begin(value) != end(value); }) {
      text += requires { typename Value::mapped_type; } ? "#map " : "";
      text += character_tag<std::remove_cvref_t<decltype(*begin(value))>>();
      write_items(begin(value), end(value));
    } else if constexpr (requires { std::tuple_size<Value>::value; }) {
      text += '[';
      std::apply([&](auto &...parts) { ((separate(), write(parts)), ...); }, value);
      text += ']';
    } else {
      text += R"(#object ["a value of a type that has no items"])";
    }
  }

  void separate() { text += text.back() == '[' ? "" : ", "; }

  void write_items(auto item, auto end) {
    long wanted = terms;
    terms = -1;
    text += '[';
    for (; wanted-- != 0 && item != end && text.size() <= limit; ++item) separate(), write(*item);
    text += ']';
  }

  // An argument keeps the length that it had. Any other array ends at a zero.
  template <class Item> void write_pointer(Item *start) {
    using Unit = std::remove_cv_t<Item>;
    if (!start) return write(nullptr);
    if constexpr (std::is_same_v<Unit, char>) {
      write_text(start);
    } else if constexpr (std::is_object_v<Unit>) {
      const auto array = arrays.find(start);
      Item *end = start + (array == arrays.end() ? 0 : array->second.length);
      if constexpr (std::is_scalar_v<Unit>) {
        while (array == arrays.end() && *end) ++end;
      }
      text += character_tag<Unit>();
      write_items(start, end);
    } else {
      text += R"(#object ["a pointer"])";
    }
  }

  void write_integer(auto value) {
    std::string digits;
    for (auto rest = value; rest || digits.empty(); rest /= 10) {
      digits += char('0' + std::abs(int(rest % 10)));
    }
    text.append(value < 0, '-').append(digits.rbegin(), digits.rend());
  }

  template <class Float> void write_float(Float value) {
    char digits[32];
    // The fewest digits are sent that give the same number again.
    for (int precision = 0; precision < 17; ++precision) {
      std::snprintf(digits, sizeof digits, "%.*e", precision, double(value));
      if (Float(std::strtod(digits, nullptr)) == value) break;
    }
    const bool is_finite = value - value == 0;
    text += is_finite ? digits : value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN";
  }

  void write_text(const std::string &value) {
    text += '"';
    for (unsigned char unit : value) {
      char escape[8] = {char(unit)};
      if (unit < ' ' || unit == '"' || unit == '\\') std::snprintf(escape, sizeof escape, "\\u%04x", unit);
      text += escape;
    }
    text += '"';
  }
};

}  // namespace golfcheck
