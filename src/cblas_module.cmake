# Where the CBLAS can be preloaded, its staging is a module that the front loads at the first call for the device. The
# front then needs only the C library, and so never brings in a C++ runtime ahead of the program's own.
# Neither has a RUNPATH, which would hide the program's RPATH, such as conda's, from what it loads.
add_library(clblast_netlib_device MODULE api/cblas/staging/module_entry.cpp ${staging})
target_link_libraries(clblast_netlib_device PRIVATE clblast_inner clblast_internals Threads::Threads ${CMAKE_DL_LIBS})
export_only(clblast_netlib_device clblast_cblas_serve_on_device)
if(NOT BUILD_SHARED_LIBS)
  set_target_properties(clblast_netlib_device PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_objects(clblast_module_loader_objects SOURCES api/cblas/routing/device_module.cpp OPTIONS ${no_exceptions})
target_compile_definitions(clblast_module_loader_objects PRIVATE
  CLBLAST_DEVICE_MODULE="${CMAKE_SHARED_MODULE_PREFIX}clblast_netlib_device${CMAKE_SHARED_MODULE_SUFFIX}")
target_sources(${shared_cblas} PRIVATE $<TARGET_OBJECTS:clblast_module_loader_objects>)
add_dependencies(${shared_cblas} clblast_netlib_device)
# Programs that link it still get OpenCL.
set_target_properties(${shared_cblas} PROPERTIES LINK_LIBRARIES "clblast_inner;Threads::Threads;${CMAKE_DL_LIBS}")

include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc)
check_linker_flag(CXX "${static_runtime}" CLBLAST_HAS_STATIC_RUNTIME)
if(CLBLAST_HAS_STATIC_RUNTIME)
  target_link_options(${shared_cblas} PRIVATE ${static_runtime} LINKER:--gc-sections,--as-needed)
else()
  message(WARNING "There is no static C++ runtime (Fedora's libstdc++-static), so a preloaded CBLAS will load the system's.")
endif()
