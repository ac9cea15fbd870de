# What other projects get: the functions at once, and an install, the Debian package and the archive.
add_executable(Ambit::ambit ALIAS ambit)
include(AmbitFunctions.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
# Not a library folder: the program serves projects that build for any architecture.
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/Ambit)
write_basic_package_version_file(AmbitConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(TARGETS ambit EXPORT AmbitTargets)
install(PROGRAMS ../ambit-gtest-lcov TYPE BIN)
install(EXPORT AmbitTargets NAMESPACE Ambit:: DESTINATION ${package_dir})
install(FILES AmbitConfig.cmake AmbitFunctions.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/AmbitConfigVersion.cmake DESTINATION ${package_dir})

# Installs what the program prints for these arguments.
function(ambit_install_printed path)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/printed/${path})
  cmake_path(GET path PARENT_PATH folder)
  list(JOIN ARGN " " arguments)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/printed/${folder})
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:ambit>]] ${arguments}
                                OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()
ambit_install_printed(man/man1/ambit.1 --man)
ambit_install_printed(bash-completion/completions/ambit --completion bash)
ambit_install_printed(zsh/vendor-completions/_ambit --completion zsh)
ambit_install_printed(fish/vendor_completions.d/ambit.fish --completion fish)
install(DIRECTORY ../editors DESTINATION ${CMAKE_INSTALL_DATADIR}/ambit
        PATTERN node_modules EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ambit
        USE_SOURCE_PERMISSIONS PATTERN build EXCLUDE)

include(Notices.cmake)
ambit_find_archives(ambit archives)
# Debian keeps a file of this name even on systems that leave out all other documentation.
set(notices ${CMAKE_CURRENT_BINARY_DIR}/copyright)
install(CODE "include([[${CMAKE_CURRENT_SOURCE_DIR}/Notices.cmake]])
              ambit_write_notices([[${notices}]] [[${archives}]])")
install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ambit)

# An archive has its shared libraries here. Unlike RUNPATH, RPATH also serves what those need, and
# comes before LD_LIBRARY_PATH.
set(CPACK_AMBIT_LIBRARY_DIR lib/ambit)
target_link_options(ambit PRIVATE LINKER:--disable-new-dtags)
# Changing the path at install time would pad it until then with entries for the current folder.
set_target_properties(ambit PROPERTIES
                      INSTALL_RPATH "$ORIGIN/../${CPACK_AMBIT_LIBRARY_DIR};${CMAKE_INSTALL_RPATH}"
                      INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
set(CPACK_AMBIT_PROGRAM ${PROJECT_BINARY_DIR}/bin/ambit)
set(CPACK_AMBIT_STATIC_LIBRARIES ${archives})
set(CPACK_AMBIT_NOTICES ${CMAKE_INSTALL_DATADIR}/doc/ambit/copyright)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/BundleLibraries.cmake)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME ambit)
set(CPACK_PACKAGE_CONTACT "Ambit maintainers" CACHE STRING "The maintainer of the Debian package")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Ambit checks behavioural models and compiles them into small test suites\nfor GoogleTest, CppUnit, TTCN-3 or a human tester.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, graphviz, libgtest-dev, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "eclipse-titan, gdb, libcppunit-dev")
include(CPack)
