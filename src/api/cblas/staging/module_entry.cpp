// All that `staging` exports where it is a library of its own. routing/device_module.cpp loads it.
#include "api/cblas/job.hpp"

extern "C" CLBLAST_API clblast::cblas::DeviceServer* const clblast_cblas_serve_on_device;
clblast::cblas::DeviceServer* const clblast_cblas_serve_on_device = clblast::cblas::ServeOnDevice;
