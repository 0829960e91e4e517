#pragma once

#include "expected/result.hpp"

namespace clblast::operations {

void ClearCache();
Status FillCache(cl_device_id device);

}  // namespace clblast::operations
