find_package(PkgConfig)
if(PkgConfig_FOUND)
  pkg_check_modules(GLIB IMPORTED_TARGET glib-2.0>=2.68)
  pkg_check_modules(COMMAND_LIBRARIES IMPORTED_TARGET gio-unix-2.0 jansson)
endif()
if(NOT GLIB_FOUND OR NOT COMMAND_LIBRARIES_FOUND)
  message(FATAL_ERROR "GLib 2.68, Jansson or pkg-config is missing: on Debian, install "
                      "libglib2.0-dev, libjansson-dev and pkg-config.")
endif()

add_subdirectory(toolchain)
add_subdirectory(wrapper)
add_subdirectory(fpnarrow)
add_subdirectory(scan)
