#include "kernels/families/rotation.hpp"

#include "routines/checks.hpp"
#include "routines/level1/level1.hpp"

namespace clblast::routines {
namespace {

struct Slot {
  const char* name;
  Place place;
  size_t length = 1;
};

Status CheckAndMake(Call& call, std::initializer_list<Slot> slots) {
  std::array<VectorView, 5> views;
  size_t count = 0;
  for (const Slot& slot : slots) {
    TRY_ASSIGN(views[count], CheckContiguous(call, Renamed(kScalar, slot.name), slot.place, slot.length));
    for (size_t earlier = 0; earlier < count; ++earlier)
      TRY(RequireApart(call, views[count], views[earlier]));
    ++count;
  }
  return kernels::MakeRotation(call, {views.data(), count});
}

}  // namespace

Status Rotg(Call& call, const Place& a, const Place& b, const Place& c, const Place& s) {
  return CheckAndMake(call, {{"sa_buffer", a}, {"sb_buffer", b}, {"sc_buffer", c}, {"ss_buffer", s}});
}

Status Rotmg(Call& call, const Place& d1, const Place& d2, const Place& x1, const Place& y1,
             const Place& parameters) {
  return CheckAndMake(call, {{"sd1_buffer", d1},
                             {"sd2_buffer", d2},
                             {"sx1_buffer", x1},
                             {"sy1_buffer", y1},
                             {"sparam_buffer", parameters, 5}});
}

}  // namespace clblast::routines
