set(wrappers ${PROJECT_SOURCE_DIR}/wrappers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${wrappers}/*.cpp)
# The CBLAS has a front, which is exported and routes calls, and staging, which runs them on the device.
file(GLOB front_sources CONFIGURE_DEPENDS api/cblas/entry/*.cpp api/cblas/routing/*.cpp ${wrappers}/host_blas/*.cpp
  ${wrappers}/platform/process.cpp ${wrappers}/platform/callers.cpp)
file(GLOB staging_sources CONFIGURE_DEPENDS api/cblas/staging/*.cpp
  ${wrappers}/platform/signals.cpp ${wrappers}/platform/resources.cpp)
set(cblas_sources ${front_sources} ${staging_sources})
list(FILTER front_sources EXCLUDE REGEX /device_module.cpp$)
list(FILTER staging_sources EXCLUDE REGEX /module_entry.cpp$)
file(GLOB tuner_sources CONFIGURE_DEPENDS tuning/tuner/*.cpp)
list(REMOVE_ITEM sources ${cblas_sources} ${tuner_sources})
# Only these define exported functions.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS api/*.cpp)
list(REMOVE_ITEM api_sources ${cblas_sources})
set(inner_sources ${sources})
list(REMOVE_ITEM inner_sources ${api_sources})

if(no_exceptions)
  include(exceptions.cmake)
endif()
set_property(SOURCE migration/settings.cpp PROPERTY COMPILE_DEFINITIONS
  CLBLAST_DEFAULT_STOCK_LEVELS="${CLBLAST_STOCK_LEVELS}"
  CLBLAST_DEFAULT_STOCK_LIBRARY="$<$<BOOL:${CLBLAST_STOCK_LIBRARY}>:${CLBLAST_STOCK_LIBRARY}>")
set_property(SOURCE runtime/log.cpp PROPERTY COMPILE_DEFINITIONS $<$<BOOL:${VERBOSE}>:CLBLAST_VERBOSE>)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
include(embed.cmake)

# What any code needs that includes the library's own headers.
add_library(clblast_internals INTERFACE)
target_include_directories(clblast_internals INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${wrappers})
target_compile_definitions(clblast_internals INTERFACE
  CL_TARGET_OPENCL_VERSION=120 $<$<PLATFORM_ID:Darwin>:CL_SILENCE_DEPRECATION>)
target_compile_options(clblast_internals INTERFACE ${library_options})
target_link_libraries(clblast_internals INTERFACE OpenCL::OpenCL ${tl_expected})
if(nlohmann_json_FOUND)
  target_compile_definitions(clblast_internals INTERFACE CLBLAST_HAS_JSON)
  target_link_libraries(clblast_internals INTERFACE nlohmann_json::nlohmann_json)
endif()

# add_objects(NAME SOURCES ... OPTIONS ...)
function(add_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;OPTIONS")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${given_SOURCES})
  add_dependencies(${name} clblast_text)
  target_link_libraries(${name} PRIVATE clblast_internals)
  target_compile_options(${name} PRIVATE ${given_OPTIONS})
endfunction()

# Sets PART_static and PART_shared to the objects for each kind of library. They differ only on Windows, where a
# program would export whatever its archives had marked for a DLL.
function(add_exported_objects part exporting_macro)
  add_objects(clblast_${part}_objects SOURCES ${ARGN} OPTIONS ${no_exceptions})
  set(${part}_static $<TARGET_OBJECTS:clblast_${part}_objects> PARENT_SCOPE)
  set(${part}_shared $<TARGET_OBJECTS:clblast_${part}_objects> PARENT_SCOPE)
  if(WIN32 OR CYGWIN)
    add_objects(clblast_${part}_dll_objects SOURCES ${ARGN} OPTIONS ${no_exceptions} -D${exporting_macro})
    set(${part}_shared $<TARGET_OBJECTS:clblast_${part}_dll_objects> PARENT_SCOPE)
  endif()
endfunction()

function(add_public_library name type file_name)
  add_library(${name} ${type} ${ARGN})
  target_include_directories(${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${name} PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${file_name} LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION 1)
  if(type STREQUAL STATIC)
    foreach(library IN LISTS cxx_runtime)
      target_link_libraries(${name} INTERFACE $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${library}>>)
    endforeach()
  elseif(WIN32)
    # Bindings load clblast.dll, whichever compiler made it.
    set_target_properties(${name} PROPERTIES PREFIX "")
    target_compile_definitions(${name} INTERFACE CLBLAST_DLL)
  endif()
endfunction()

add_objects(clblast_objects SOURCES ${inner_sources} OPTIONS ${no_exceptions})
add_exported_objects(api CLBLAST_EXPORTING ${api_sources})
add_exported_objects(cblas CLBLAST_EXPORTING_NETLIB ${front_sources})
add_objects(clblast_staging_objects SOURCES ${staging_sources} OPTIONS ${no_exceptions})
set(staging $<TARGET_OBJECTS:clblast_staging_objects>)
set(inner $<TARGET_OBJECTS:clblast_objects> $<TARGET_OBJECTS:clblast_text>)
set(exports CLBlast* clblast_expected_* _ZN7clblast*)
set(cblas_exports cblas_* "[a-z]*_")

# Both kinds always exist, since tests and benchmarks load shared libraries. `clblast` is the kind asked for.
if(BUILD_SHARED_LIBS)
  set(archive clblast_static)
  set(shared_library clblast)
  set(shared_cblas clblast_netlib)
else()
  set(archive clblast)
  set(shared_library clblast_shared)
  set(shared_cblas clblast_netlib_shared)
endif()
set(shared_library ${shared_library} PARENT_SCOPE)
set(shared_cblas ${shared_cblas} PARENT_SCOPE)

add_public_library(${archive} STATIC clblast ${inner} ${api_static} "$<$<BOOL:${NETLIB}>:${cblas_static};${staging}>")
add_public_library(${shared_library} SHARED clblast ${inner} ${api_shared}
  "$<$<BOOL:${NETLIB}>:${cblas_shared};${staging}>")
export_only(${shared_library} ${exports} ${cblas_exports})

# The shared CBLAS has its own copy of the native operations, so that it never runs on another CLBlast.
add_library(clblast_inner STATIC EXCLUDE_FROM_ALL ${inner})
add_public_library(${shared_cblas} SHARED clblast_netlib ${cblas_shared})
target_link_libraries(${shared_cblas} INTERFACE ${shared_library} PRIVATE $<BUILD_INTERFACE:clblast_inner>)
export_only(${shared_cblas} ${cblas_exports})
if(WIN32 OR CYGWIN OR APPLE OR ANDROID)
  target_sources(${shared_cblas} PRIVATE ${staging} ${wrappers}/platform/stay_loaded.cpp)
  target_include_directories(${shared_cblas} PRIVATE ${wrappers})
else()
  include(cblas_module.cmake)
endif()

if(BUILD_SHARED_LIBS)
  if(MSVC)
    # The import library is clblast.lib.
    set_target_properties(clblast_static PROPERTIES OUTPUT_NAME clblast_static)
  endif()
else()
  set_target_properties(clblast_shared clblast_netlib_shared PROPERTIES
    EXCLUDE_FROM_ALL ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/import_libraries)
  add_library(clblast_static INTERFACE)
  target_link_libraries(clblast_static INTERFACE clblast)
  add_public_library(clblast_netlib STATIC clblast_netlib ${cblas_static} ${staging})
  target_link_libraries(clblast_netlib PUBLIC clblast)
endif()

# For clblast_expected.h. The classic headers need no tl::expected.
add_library(clblast_expected INTERFACE)
target_link_libraries(clblast_expected INTERFACE clblast ${tl_expected})
target_compile_features(clblast_expected INTERFACE cxx_std_17)
add_library(CLBlast::expected ALIAS clblast_expected)
foreach(name clblast clblast_static clblast_netlib)
  add_library(CLBlast::${name} ALIAS ${name})
endforeach()

if(TUNERS AND nlohmann_json_FOUND AND CLI11_FOUND)
  add_executable(clblast-tune ${tuner_sources})
  # Parsing flags need not be fast, and optimising it takes longer than the whole library.
  set_property(SOURCE ${tuner_sources} PROPERTY COMPILE_OPTIONS ${unoptimised})
  target_link_libraries(clblast-tune PRIVATE clblast_internals clblast_static CLI11::CLI11)
  set_target_properties(clblast-tune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# Another build of the same source, in a folder of its own. These exist to be measured, and are never installed.
function(add_control name)
  add_objects(clblast_${name}_objects SOURCES ${sources} OPTIONS ${ARGN})
  add_public_library(clblast_${name} SHARED clblast
    $<TARGET_OBJECTS:clblast_${name}_objects> $<TARGET_OBJECTS:clblast_text>)
  export_only(clblast_${name} ${exports})
  set_target_properties(clblast_${name} PROPERTIES
    EXCLUDE_FROM_ALL ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${name})
endfunction()

if(NOT WIN32 AND (TESTS OR CLIENTS OR PROJECT_IS_TOP_LEVEL))
  add_control(throwing -DCLBLAST_THROWING_CONTROL)
  add_control(lto -fno-exceptions -flto)
  # Limits this high inline the whole wrapper and the checks. Inlining everything takes many minutes to link.
  add_control(inlined -fno-exceptions -flto -O3 --param=max-inline-insns-auto=400 --param=max-inline-insns-single=2000
    --param=early-inlining-insns=100)
endif()
