// replay CALLS RESULTS: makes the calls in a file, on whichever platform this was built for.
#include <array>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <tuple>
#include <type_traits>

#include "call_file.hpp"
#include "session.hpp"

namespace portable {
namespace {

// Reads one call's arguments, as the types that the function declares.
struct Arguments {
  std::istream& file;
  cl_command_queue queue;
  std::array<cl_mem, kBuffersPerCall> buffers{};
  std::list<Field> scalar_arrays{};
  std::list<std::vector<size_t>> offset_arrays{};

  template <typename T>
  T Next() {
    if constexpr (std::is_same_v<T, cl_command_queue*>) {
      return &queue;
    } else if constexpr (std::is_same_v<T, cl_event*>) {
      return nullptr;
    } else if constexpr (std::is_same_v<T, cl_mem>) {
      return buffers.at(Next<size_t>());
    } else if constexpr (std::is_same_v<T, const size_t*>) {
      const Field field = ReadField(file);
      const auto* wide = reinterpret_cast<const std::uint64_t*>(field.data());
      return offset_arrays.emplace_back(wide, wide + field.size() / sizeof *wide).data();
    } else if constexpr (std::is_pointer_v<T>) {
      return AlignedCopy<std::remove_const_t<std::remove_pointer_t<T>>>(ReadField(file));
    } else if constexpr (std::is_same_v<T, size_t> || std::is_enum_v<T>) {
      return static_cast<T>(ValueOf<std::int64_t>(ReadField(file)));
    } else {
      return ValueOf<T>(ReadField(file));
    }
  }

  template <typename T>
  const T* AlignedCopy(const Field& field) {
    Field& kept = scalar_arrays.emplace_back(field.size() + alignof(T));
    void* start = kept.data();
    size_t room = kept.size();
    std::align(alignof(T), field.size(), start, room);
    return static_cast<const T*>(std::memcpy(start, field.data(), field.size()));
  }
};

struct Function {
  void (*address)();
  CLBlastStatusCode (*call)(void (*address)(), Arguments& arguments);
};

template <typename... Parameters>
Function Erased(CLBlastStatusCode (*function)(Parameters...)) {
  const auto call = [](void (*address)(), Arguments& arguments) {
    // Braces evaluate from left to right.
    const std::tuple<Parameters...> values{arguments.Next<Parameters>()...};
    return std::apply(reinterpret_cast<decltype(function)>(address), values);
  };
  return {.address = reinterpret_cast<void (*)()>(function), .call = call};
}

void Replay(std::istream& calls, std::ostream& results) {
  const std::map<std::string, Function> functions = {
#define ROUTINE(name) {#name, Erased(name)},
#include "routines.inc"
  };
  const Session session;
  while (calls.peek() != std::istream::traits_type::eof()) {
    const Field name = ReadField(calls);
    Arguments arguments{.file = calls, .queue = session.queue};
    std::array<Field, kBuffersPerCall> contents;
    for (size_t i = 0; i < kBuffersPerCall; ++i) {
      contents[i] = ReadField(calls);
      if (!contents[i].empty()) arguments.buffers[i] = session.Upload(contents[i].data(), contents[i].size());
    }
    const Function& function = functions.at({name.begin(), name.end()});
    WriteField(results, FieldOf(function.call(function.address, arguments)));
    for (size_t i = 0; i < kBuffersPerCall; ++i) {
      if (!contents[i].empty()) {
        session.DownloadAndRelease(arguments.buffers[i], contents[i].data(), contents[i].size());
      }
      WriteField(results, contents[i]);
    }
  }
}

}  // namespace
}  // namespace portable

int main(int count, char** words) try {
  portable::Require(count == 3, "usage: replay CALLS RESULTS");
  std::ifstream calls(words[1], std::ios::binary);
  std::ofstream results(words[2], std::ios::binary);
  portable::Require(calls && results, "opening the files");
  portable::Replay(calls, results);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
