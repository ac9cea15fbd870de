# CPack runs this on the installed files before it packs them. An archive gets the shared libraries
# that the program needs, and their notices. The Debian package depends on theirs instead.
cmake_policy(VERSION 3.25)
if(CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(root ${CPACK_TEMPORARY_DIRECTORY})
# glibc must be the system's own, since its parts only work with the loader of the same version.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${CPACK_AMBIT_PROGRAM} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(anl|c|dl|m|mvec|pthread|resolv|rt|util)\\.so")
file(MAKE_DIRECTORY ${root}/${CPACK_AMBIT_LIBRARY_DIR})
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} file)
  file(COPY_FILE ${file} ${root}/${CPACK_AMBIT_LIBRARY_DIR}/${name})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)
ambit_write_notices(${root}/${CPACK_AMBIT_NOTICES} "${CPACK_AMBIT_STATIC_LIBRARIES};${libraries}")
