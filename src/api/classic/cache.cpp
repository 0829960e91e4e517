#include "operations/cache.hpp"

#include "api/c/forward.hpp"
#include "api/classic/diagnostics.hpp"
#include "migration/dispatch.hpp"

namespace clblast {

StatusCode ClearCache() {
  return StatusOf("ClearCache", [] {
    operations::ClearCache();
    return AlsoOnStock([](const stock::Library& stock) { return stock.ClearCache(); });
  });
}
extern "C" CLBLAST_API CLBlastStatusCode CLBlastClearCache() {
  return static_cast<CLBlastStatusCode>(ClearCache());
}

StatusCode FillCache(cl_device_id device) {
  return StatusOf("FillCache", [&]() -> Status {
    TRY(operations::FillCache(device));
    return AlsoOnStock([&](const stock::Library& stock) { return stock.FillCache(device); });
  });
}
C_FUNCTION(CLBlastFillCache, 1, FillCache)

}  // namespace clblast
