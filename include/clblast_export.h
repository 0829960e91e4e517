/* Marks what the libraries export: CLBLAST_API for libclblast, CLBLAST_NETLIB_API for the CBLAS.

   On Windows a program that uses the DLLs may define CLBLAST_DLL, which saves a jump in each call. The
   CLBLAST_EXPORTING macros are for building the DLLs themselves. */
#ifndef CLBLAST_EXPORT_H_
#define CLBLAST_EXPORT_H_

#if defined(_WIN32) || defined(__CYGWIN__)

#if defined(CLBLAST_EXPORTING)
#define CLBLAST_API __declspec(dllexport)
#elif defined(CLBLAST_DLL)
#define CLBLAST_API __declspec(dllimport)
#else
#define CLBLAST_API
#endif

#if defined(CLBLAST_EXPORTING_NETLIB)
#define CLBLAST_NETLIB_API __declspec(dllexport)
#elif defined(CLBLAST_DLL)
#define CLBLAST_NETLIB_API __declspec(dllimport)
#else
#define CLBLAST_NETLIB_API
#endif

#elif defined(__GNUC__)
#define CLBLAST_API __attribute__((visibility("default")))
#define CLBLAST_NETLIB_API CLBLAST_API
#else
#define CLBLAST_API
#define CLBLAST_NETLIB_API
#endif

#endif /* CLBLAST_EXPORT_H_ */
