set(wrappers ${PROJECT_SOURCE_DIR}/wrappers)

# These use standard containers, so they need unwinding. They are entered through GuardAllocation.
set(allocating_sources
  ${wrappers}/opencl/program.cpp
  runtime/compiler.cpp
  runtime/kernel_cache.cpp
  runtime/parameter_store.cpp
  runtime/tuning_file.cpp
  runtime/tuning_json.cpp)
set_source_files_properties(${allocating_sources} PROPERTIES COMPILE_OPTIONS -fexceptions)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${wrappers}/*.cpp)
file(GLOB_RECURSE kernel_texts CONFIGURE_DEPENDS kernels/*.cl kernels/*.h)

set(text ${CMAKE_CURRENT_BINARY_DIR}/text/kernels)
add_custom_command(
  OUTPUT ${text}.cpp
  BYPRODUCTS ${text}.hpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${kernel_texts}" -DSTEM=${text} -DNAMESPACE=clblast::kernels::text
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake
  DEPENDS ${kernel_texts} ${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake
  VERBATIM)
add_library(clblast_text OBJECT ${text}.cpp)
set_target_properties(clblast_text PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The linker exports the listed names and nothing else.
set(symbol_list ${PROJECT_SOURCE_DIR}/cmake/public_symbols.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${symbol_list})
file(STRINGS ${symbol_list} symbols)
list(JOIN symbols ";\n" symbols)
set(version_script ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${version_script} CONTENT "{ global:\n${symbols};\nlocal: *; };\n")

function(add_clblast_library name)
  add_library(${name} SHARED ${ARGN} ${sources} $<TARGET_OBJECTS:clblast_text>)
  add_dependencies(${name} clblast_text)
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${wrappers})
  target_compile_definitions(${name} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
  target_link_libraries(${name} PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads $<BUILD_INTERFACE:tl::expected>)
  if(nlohmann_json_FOUND)
    target_compile_definitions(${name} PRIVATE CLBLAST_HAS_JSON)
    target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  endif()
  # Symbolic: our C names reach our C++ names even beside another CLBlast. Nodelete: the caches are immortal.
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${version_script} LINKER:-Bsymbolic-functions LINKER:-z,nodelete)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME clblast VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${version_script})
endfunction()

add_clblast_library(clblast)
target_compile_options(clblast PRIVATE -fno-exceptions)
set_target_properties(clblast PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The same source with errors thrown instead of returned. It exists to be measured, and is never installed.
add_clblast_library(clblast_throwing EXCLUDE_FROM_ALL)
target_compile_definitions(clblast_throwing PRIVATE CLBLAST_THROWING_CONTROL)
set_target_properties(clblast_throwing PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/throwing)
