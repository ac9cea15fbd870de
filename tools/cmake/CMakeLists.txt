# What other projects get: the functions at once, and the installed and Debian packages.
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
