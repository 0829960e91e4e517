set(wrappers ${PROJECT_SOURCE_DIR}/wrappers)
set(stock_symbols ${wrappers}/stock/symbols.txt)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${wrappers}/*.cpp)
file(GLOB cblas_sources CONFIGURE_DEPENDS api/cblas/*.cpp)
file(GLOB tuner_sources CONFIGURE_DEPENDS tuning/tuner/*.cpp)
list(REMOVE_ITEM sources ${cblas_sources} ${tuner_sources})

include(exceptions.cmake)
set_property(SOURCE api/dispatch.cpp migration/settings.cpp PROPERTY COMPILE_DEFINITIONS
  CLBLAST_DEFAULT_STOCK_LEVELS="${CLBLAST_STOCK_LEVELS}"
  CLBLAST_DEFAULT_STOCK_LIBRARY="$<$<BOOL:${CLBLAST_STOCK_LIBRARY}>:${CLBLAST_STOCK_LIBRARY}>")

include(embed.cmake)

# What any code needs that includes the library's own headers.
add_library(clblast_internals INTERFACE)
target_include_directories(clblast_internals INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${wrappers})
target_compile_definitions(clblast_internals INTERFACE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(clblast_internals INTERFACE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
target_link_libraries(clblast_internals INTERFACE OpenCL::OpenCL tl::expected)
if(nlohmann_json_FOUND)
  target_compile_definitions(clblast_internals INTERFACE CLBLAST_HAS_JSON)
  target_link_libraries(clblast_internals INTERFACE nlohmann_json::nlohmann_json)
endif()

function(add_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  add_dependencies(${name} clblast_text)
  target_link_libraries(${name} PRIVATE clblast_internals)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

function(add_public_library name type)
  add_library(${name} ${type} ${ARGN})
  target_include_directories(${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${name} PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# Exports these names and no others. The library's calls of its own functions stay inside it, even beside another
# CLBlast; only cblas_xerbla is a program's to replace. The caches are immortal, so it is never unloaded.
function(export_only name)
  list(JOIN ARGN ";\n" names)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global:\n${names};\nlocal: *; };\n")
  set(replaceable ${CMAKE_CURRENT_BINARY_DIR}/replaceable.list)
  file(CONFIGURE OUTPUT ${replaceable} CONTENT "{ cblas_xerbla; };\n")
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${script} LINKER:--dynamic-list=${replaceable} LINKER:-z,nodelete)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${script})
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stock_symbols})
file(STRINGS ${stock_symbols} exports)
list(APPEND exports CLBlastLastError CLBlastStatusName clblast_expected_*)

add_objects(clblast_objects ${sources})
add_objects(clblast_cblas_objects ${cblas_sources})
target_compile_options(clblast_objects PRIVATE -fno-exceptions)
target_compile_options(clblast_cblas_objects PRIVATE -fno-exceptions)
set(objects $<TARGET_OBJECTS:clblast_objects> $<TARGET_OBJECTS:clblast_text>)
if(NETLIB)
  list(APPEND objects $<TARGET_OBJECTS:clblast_cblas_objects>)
endif()

add_public_library(clblast SHARED ${objects})
if(NETLIB)
  export_only(clblast ${exports} cblas_*)
else()
  export_only(clblast ${exports})
endif()
add_public_library(clblast_static STATIC ${objects})
set_target_properties(clblast_static PROPERTIES OUTPUT_NAME clblast)

# The few internal functions that it shares with the library come from the archive.
add_public_library(clblast_netlib SHARED $<TARGET_OBJECTS:clblast_cblas_objects>)
target_link_libraries(clblast_netlib PUBLIC clblast PRIVATE $<BUILD_INTERFACE:clblast_static>)
export_only(clblast_netlib cblas_*)
set_target_properties(clblast_netlib PROPERTIES INSTALL_RPATH $ORIGIN)

foreach(name clblast clblast_static clblast_netlib)
  add_library(CLBlast::${name} ALIAS ${name})
endforeach()

if(PROJECT_IS_TOP_LEVEL AND nlohmann_json_FOUND AND CLI11_FOUND)
  add_executable(clblast-tune ${tuner_sources})
  # Parsing flags need not be fast, and optimising it takes longer than the whole library.
  set_property(SOURCE ${tuner_sources} PROPERTY COMPILE_OPTIONS -O0)
  target_link_libraries(clblast-tune PRIVATE clblast_internals clblast_static CLI11::CLI11)
  set_target_properties(clblast-tune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# Another build of the same source, in a folder of its own. These exist to be measured, and are never installed.
function(add_control name)
  add_objects(clblast_${name}_objects ${sources})
  target_compile_options(clblast_${name}_objects PRIVATE ${ARGN})
  add_public_library(clblast_${name} SHARED EXCLUDE_FROM_ALL
    $<TARGET_OBJECTS:clblast_${name}_objects> $<TARGET_OBJECTS:clblast_text>)
  export_only(clblast_${name} ${exports})
  set_target_properties(clblast_${name} PROPERTIES
    OUTPUT_NAME clblast LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${name})
endfunction()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  add_control(throwing -DCLBLAST_THROWING_CONTROL)
  add_control(lto -fno-exceptions -flto)
  # Limits this high inline the whole wrapper and the checks. Inlining everything takes many minutes to link.
  add_control(inlined -fno-exceptions -flto -O3 --param=max-inline-insns-auto=400 --param=max-inline-insns-single=2000
    --param=early-inlining-insns=100)
endif()
