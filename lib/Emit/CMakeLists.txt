ambit_add_layer(Emit USES Import Check)

# Each file A.b.in in and below this folder becomes templates::A_b in "Emit/Templates.h".
file(GLOB_RECURSE templates CONFIGURE_DEPENDS *.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(constants "")
foreach(template IN LISTS templates)
  cmake_path(GET template STEM LAST_ONLY name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${template} text)
  string(APPEND constants "inline constexpr std::string_view ${name} = R\"ambit(${text})ambit\";\n")
endforeach()
file(CONFIGURE OUTPUT Generated/Emit/Templates.h @ONLY CONTENT [[#pragma once
#include <string_view>
namespace ambit::templates {
@constants@}
]])
target_include_directories(AmbitEmit PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Generated)
