# Kernel sources become strings in the library.
file(GLOB_RECURSE kernel_texts CONFIGURE_DEPENDS kernels/*.cl kernels/*.clh kernels/*.h)
set(stem ${CMAKE_CURRENT_BINARY_DIR}/text/kernels)
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake)
add_custom_command(
  OUTPUT ${stem}.cpp
  BYPRODUCTS ${stem}.hpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${kernel_texts}" -DSTEM=${stem} -DNAMESPACE=clblast::kernels::text
          -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -P ${script}
  DEPENDS ${kernel_texts} ${script}
  VERBATIM)
add_library(clblast_text OBJECT ${stem}.cpp)
