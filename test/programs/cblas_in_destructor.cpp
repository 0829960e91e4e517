// A library whose static destructor makes the process's first call of the CBLAS.
#include <array>
#include <cstdio>

#include "clblast_netlib_c.h"

namespace {

struct Announcer {
  Announcer() { std::puts("constructed"); }
  ~Announcer() {
    const std::array<float, 2> x{3, 4};
    std::printf("destroyed %g\n", cblas_sdot(2, x.data(), 1, x.data(), 1));
  }
};

const Announcer kAnnouncer;

}  // namespace
