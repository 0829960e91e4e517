// Loads and unloads the library with work in flight, then exits with more in flight.
#include <dlfcn.h>

#include <iostream>

#include "clblast_c.h"
#include "harness/queue.hpp"

int main(int /*argc*/, char** argv) try {
  constexpr size_t kCount = 1 << 22;
  harness::Queue queue;
  const std::vector<float> ones(kCount, 1);
  const auto x = harness::MakeBuffer(queue.context(), kCount * sizeof(float), ones.data());
  const auto result = harness::MakeBuffer(queue.context(), sizeof(float));
  for (int round = 0; round < 4; ++round) {
    void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw std::runtime_error(dlerror());
    auto* sum = reinterpret_cast<decltype(&CLBlastSsum)>(dlsym(library, "CLBlastSsum"));
    for (int call = 0; call < 20; ++call)
      harness::Require(sum(kCount, result.get(), 0, x.get(), 0, 1, queue.pointer(), nullptr), "Ssum");
    if (dlclose(library) != 0) throw std::runtime_error(dlerror());
    if (round == 3) break;
    float total = 0;
    queue.Read(result.get(), sizeof total, &total);
    if (total != kCount) throw std::runtime_error("the sum is wrong");
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
