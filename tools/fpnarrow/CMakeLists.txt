# Everything but main is a library, so that tests can call its parts.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources main.c)
add_library(fpnarrow-command STATIC ${sources})
target_include_directories(fpnarrow-command PUBLIC .)
target_compile_definitions(fpnarrow-command PUBLIC FPNARROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(fpnarrow-command PUBLIC fpnarrow-toolchain PkgConfig::COMMAND_LIBRARIES)

add_executable(fpnarrow-main main.c)
set_target_properties(fpnarrow-main PROPERTIES OUTPUT_NAME fpnarrow)
target_link_libraries(fpnarrow-main PRIVATE fpnarrow-command)
install(TARGETS fpnarrow-main DESTINATION bin)

set(manual ${PROJECT_BINARY_DIR}/share/man/man1)
configure_file(fpnarrow.1 ${manual}/fpnarrow.1 @ONLY)
foreach(wrapper cc c++ fortran)
  file(CONFIGURE OUTPUT ${manual}/fpnarrow-${wrapper}.1 CONTENT ".so man1/fpnarrow.1\n")
endforeach()
install(DIRECTORY ${manual} DESTINATION share/man)
