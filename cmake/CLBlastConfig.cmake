include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/CLBlastTargets.cmake)

foreach(_clblast_name clblast clblast_static clblast_netlib)
  if(NOT TARGET CLBlast::${_clblast_name})
    add_library(CLBlast::${_clblast_name} INTERFACE IMPORTED)
    set_target_properties(CLBlast::${_clblast_name} PROPERTIES INTERFACE_LINK_LIBRARIES ${_clblast_name})
  endif()
endforeach()
unset(_clblast_name)

# For clblast_expected.h. A missing tl::expected is an error only in projects that link this target.
if(NOT TARGET CLBlast::expected)
  add_library(CLBlast::expected INTERFACE IMPORTED)
  set_target_properties(CLBlast::expected PROPERTIES
    INTERFACE_LINK_LIBRARIES clblast INTERFACE_COMPILE_FEATURES cxx_std_17)
  if(NOT TARGET tl::expected)
    find_package(tl-expected QUIET)
  endif()
  get_target_property(_clblast_includes clblast INTERFACE_INCLUDE_DIRECTORIES)
  if(NOT TARGET tl::expected AND EXISTS "${_clblast_includes}/clblast-expected/tl/expected.hpp")
    set_target_properties(CLBlast::expected PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${_clblast_includes}/clblast-expected")
  else()
    set_property(TARGET CLBlast::expected APPEND PROPERTY INTERFACE_LINK_LIBRARIES tl::expected)
  endif()
  unset(_clblast_includes)
endif()
