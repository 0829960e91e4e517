# Installing and packaging. Nothing installed names its own prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/CLBlast)
install(TARGETS clblast clblast_static clblast_netlib EXPORT CLBlastTargets)
install(EXPORT CLBlastTargets DESTINATION ${package_folder})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/clblast-expected)
if(TARGET clblast-tune)
  install(TARGETS clblast-tune)
endif()

write_basic_package_version_file(CLBlastConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/CLBlastConfig.cmake ${PROJECT_BINARY_DIR}/CLBlastConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/clblast.pc.in clblast.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clblast.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  # A prefix of its own, so that no file clashes with Debian's CLBlast and no program changes library unasked.
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/clblast-expected)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME clblast-expected)
  set(CPACK_PACKAGE_CONTACT "clblast-expected maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libs)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, ocl-icd-opencl-dev")
  include(CPack)
endif()
