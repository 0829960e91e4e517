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

# A project that enables only C would otherwise link the archive without the C++ runtime.
set_property(TARGET clblast_static APPEND PROPERTY INTERFACE_LINK_LIBRARIES stdc++ m)
