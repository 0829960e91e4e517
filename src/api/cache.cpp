#include "routines/cache.hpp"

#include "api/dispatch.hpp"

namespace clblast {

StatusCode ClearCache() {
  return Logged(StatusOf({"ClearCache"}, [] {
    routines::ClearCache();
    return AlsoOnStock<decltype(ClearCache)>("ClearCache");
  }));
}

StatusCode FillCache(cl_device_id device) {
  return Logged(StatusOf({"FillCache"}, [&]() -> Status {
    TRY(routines::FillCache(device));
    return AlsoOnStock<decltype(FillCache)>("FillCache", device);
  }));
}

}  // namespace clblast
