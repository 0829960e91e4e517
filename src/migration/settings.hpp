// What CLBLAST_STOCK_LEVELS, CLBLAST_VERIFY_LEVELS and CLBLAST_STOCK_LIBRARY ask for, as they were at the
// first call. A mistake in them is printed once, and fails every call that it bears on.
#pragma once

#include "migration/invocation.hpp"
#include "stock/stock.hpp"

namespace clblast {

enum class Server { kNative, kStock, kNativeAndVerified };

Server ServerOf(const Routine& routine);

// Whether any routine needs stock.
bool IsStockInUse();

Result<const stock::Library*> Stock();

}  // namespace clblast
