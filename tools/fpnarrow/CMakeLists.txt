find_package(PkgConfig REQUIRED)
pkg_check_modules(COMMAND_LIBRARIES IMPORTED_TARGET gio-unix-2.0>=2.66 jansson)
if(NOT COMMAND_LIBRARIES_FOUND)
  message(FATAL_ERROR "GLib or Jansson is missing: on Debian, install libglib2.0-dev and "
                      "libjansson-dev.")
endif()

# Everything but main is a library, so that tests can call its parts.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources main.c)
add_library(fpnarrow-command STATIC ${sources})
target_include_directories(fpnarrow-command PUBLIC .)
target_compile_definitions(fpnarrow-command PUBLIC _GNU_SOURCE
                           FPNARROW_VERSION="${PROJECT_VERSION}")
target_compile_options(fpnarrow-command PUBLIC ${FPNARROW_WARNINGS})
target_link_libraries(fpnarrow-command PUBLIC fpnarrow-format PkgConfig::COMMAND_LIBRARIES m)

add_executable(fpnarrow-main main.c)
set_target_properties(fpnarrow-main PROPERTIES OUTPUT_NAME fpnarrow)
target_link_libraries(fpnarrow-main PRIVATE fpnarrow-command)
install(TARGETS fpnarrow-main DESTINATION bin)

configure_file(fpnarrow.1 ${PROJECT_BINARY_DIR}/share/man/man1/fpnarrow.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/share/man/man1/fpnarrow.1 DESTINATION share/man/man1)
