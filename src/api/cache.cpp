#include "routines/cache.hpp"

#include "api/serve.hpp"

namespace clblast {

StatusCode ClearCache() {
  routines::ClearCache();
  return StatusCode::kSuccess;
}

StatusCode FillCache(cl_device_id device) {
  return StatusOf([&] { return routines::FillCache(device); });
}

}  // namespace clblast
