// From the bytes of logged values to records, and from records to text.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "bolt/cl/detail/shared/half.h"
#include "frontend/logging.h"
#include "observe/log.h"

namespace bolt::cl {
namespace {

using Number = log_value::number;

template <class T>
T read(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T, class Widened>
Number widen(const std::byte* bytes) {
  return static_cast<Widened>(read<T>(bytes));
}

struct Element {
  std::string_view name;
  std::size_t size;
  Number (*widen)(const std::byte*);
};

const Element& element_named(std::string_view name) {
  static constexpr auto elements = std::to_array<Element>({
      {"string", 1, nullptr},
      {"bool", 1, widen<std::uint8_t, std::uint64_t>},
      {"char", 1, widen<std::int8_t, std::int64_t>},
      {"uchar", 1, widen<std::uint8_t, std::uint64_t>},
      {"short", 2, widen<std::int16_t, std::int64_t>},
      {"ushort", 2, widen<std::uint16_t, std::uint64_t>},
      {"int", 4, widen<std::int32_t, std::int64_t>},
      {"uint", 4, widen<std::uint32_t, std::uint64_t>},
      {"long", 8, widen<std::int64_t, std::int64_t>},
      {"ulong", 8, widen<std::uint64_t, std::uint64_t>},
      {"half", 2, widen<half, double>},
      {"float", 4, widen<float, double>},
      {"double", 8, widen<double, double>},
  });
  return *std::ranges::find(elements, name, &Element::name);
}

std::string text_of(const Number& number, std::string_view element) {
  if (element == "bool") return number == Number(std::uint64_t{0}) ? "false" : "true";
  const auto shortest = [](auto value) {
    std::array<char, 32> text{};
    return std::string(text.data(),
                       std::to_chars(text.data(), text.data() + text.size(), value).ptr);
  };
  if (element == "float" || element == "half") {
    return shortest(static_cast<float>(std::get<double>(number)));
  }
  return std::visit(shortest, number);
}

log_value decode(std::string expression, const detail::logging::Value& value) {
  const auto& [name, count, is_array] = value.type;
  const Element& element = element_named(name);
  log_value decoded{std::move(expression), std::string(name)};
  if (element.widen == nullptr) {
    const std::string_view characters(static_cast<const char*>(value.bytes), count);
    decoded.text = characters.substr(0, characters.find('\0'));
    return decoded;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto* bytes = static_cast<const std::byte*>(value.bytes) + i * element.size;
    decoded.numbers.push_back(element.widen(bytes));
    decoded.text += (i > 0 ? ", " : "") + text_of(decoded.numbers.back(), name);
  }
  if (is_array || count > 1) {
    decoded.type += is_array ? '[' + std::to_string(count) + ']' : std::to_string(count);
    decoded.text = '{' + decoded.text + '}';
  }
  return decoded;
}

/// A number alone unless the item lies off the first dimension.
std::string id_text(const std::array<std::size_t, 3>& id, bool is_flat) {
  if (is_flat) return std::to_string(id[0]);
  return '(' + std::to_string(id[0]) + ", " + std::to_string(id[1]) + ", " + std::to_string(id[2]) +
         ')';
}

std::string text_of(const work_item& item) {
  const bool is_flat = item.global_id[1] == 0 && item.global_id[2] == 0;
  return "work-item " + id_text(item.global_id, is_flat) + " (" + id_text(item.local_id, is_flat) +
         " of group " + id_text(item.group_id, is_flat) + ')';
}

std::string text_of(const log_value& value) {
  if (value.expression.starts_with('"')) return value.text;
  return value.expression + " = " + value.text + " (" + value.type + ')';
}

}  // namespace

std::string to_string(const log_record& record) {
  std::string text = record.file + ':' + std::to_string(record.line) + ": ";
  if (!record.condition.empty()) text += "assertion `" + record.condition + "` failed in ";
  text += record.kernel + ", " + text_of(record.item);
  for (const char* separator = ": "; const log_value& value : record.values) {
    text += std::exchange(separator, ", ") + text_of(value);
  }
  return text;
}

log_record detail::make_record(const logging::Site& site, std::string_view kernel,
                               const work_item& item, std::span<const logging::Value> values) {
  log_record record{std::string(site.file), site.line, std::string(site.condition),
                    std::string(kernel), item};
  std::vector<std::string> expressions =
      frontend::split_expressions(site.expressions, values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    record.values.push_back(decode(std::move(expressions[i]), values[i]));
  }
  return record;
}

}  // namespace bolt::cl
