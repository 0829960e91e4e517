// The files through which calls go to another platform, and their results come back. Both are a series of
// fields: a 64-bit length, then that many bytes. Every platform here is little-endian.
//
// A call is the C function's name, kBuffersPerCall buffers, and one field for each argument before the queue.
// A result is the status and the buffers. Numbers have 64 bits, and a buffer argument is its number.
#pragma once

#include <cstdint>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace portable {

inline constexpr size_t kBuffersPerCall = 6;

using Field = std::vector<char>;

template <typename T>
Field FieldOf(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const char*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

inline Field FieldOf(std::int64_t number) { return FieldOf(std::vector{number}); }

template <typename T>
T ValueOf(const Field& field) {
  if (field.size() != sizeof(T)) throw std::runtime_error("a field has the wrong size");
  T value;
  std::memcpy(&value, field.data(), sizeof value);
  return value;
}

inline void WriteField(std::ostream& file, const Field& field) {
  const std::uint64_t length = field.size();
  file.write(reinterpret_cast<const char*>(&length), sizeof length);
  file.write(field.data(), static_cast<std::streamsize>(field.size()));
  if (!file) throw std::runtime_error("cannot write a field");
}

inline Field ReadField(std::istream& file) {
  std::uint64_t length = 0;
  file.read(reinterpret_cast<char*>(&length), sizeof length);
  Field field(static_cast<size_t>(length));
  file.read(field.data(), static_cast<std::streamsize>(field.size()));
  if (!file) throw std::runtime_error("the file ends early");
  return field;
}

}  // namespace portable
