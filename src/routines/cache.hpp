#pragma once

#include "expected/result.hpp"

namespace clblast::routines {

void ClearCache();
Status FillCache(cl_device_id device);

}  // namespace clblast::routines
