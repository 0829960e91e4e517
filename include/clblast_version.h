/* The CLBlast interface version that this library implements, and the OpenCL headers it needs. */
#ifndef CLBLAST_VERSION_H_
#define CLBLAST_VERSION_H_

#define CLBLAST_VERSION_MAJOR 1
#define CLBLAST_VERSION_MINOR 7
#define CLBLAST_VERSION_PATCH 0

/* Defined by this implementation alone, for code that must tell it from stock CLBlast. */
#define CLBLAST_EXPECTED 1

#if defined(CL_TARGET_OPENCL_VERSION) && CL_TARGET_OPENCL_VERSION < 110
#undef CL_TARGET_OPENCL_VERSION
#endif

/* Programs written for CLBlast 1.5 see every OpenCL version by default, and those written for 1.7 call
   OpenCL 1.1 functions without deprecation warnings. This default compiles both. */
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#endif

#if defined(__APPLE__) || defined(__MACOSX)
#include <OpenCL/opencl.h>
#else
#include <CL/opencl.h>
#endif

#endif /* CLBLAST_VERSION_H_ */
