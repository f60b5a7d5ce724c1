# What the wrappers, `fpnarrow flags` and `fpnarrow scan` know about compilers, formats and this
# install.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOOLCHAIN_GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.68)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fpnarrow-toolchain STATIC ${sources})
target_include_directories(fpnarrow-toolchain PUBLIC ..)
target_compile_options(fpnarrow-toolchain PRIVATE ${FPNARROW_WARNINGS})
target_compile_definitions(fpnarrow-toolchain PRIVATE LLVM_BINDIR="${LLVM_BINDIR}"
                                                      LLVM_MAJOR="${LLVM_MAJOR}")
target_link_libraries(fpnarrow-toolchain PUBLIC fpnarrow-arithmetic PkgConfig::TOOLCHAIN_GLIB)
target_link_libraries(fpnarrow-command PUBLIC fpnarrow-toolchain)

# A folder of our own: include/ may be /usr/include, which must stay out of a cross compilation and
# cannot move forward in the search order without breaking #include_next.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/fpnarrow/include)
foreach(header ${PROJECT_SOURCE_DIR}/runtime/fpnarrow.h fpnarrow_cache_key.inc)
  configure_file(${header} ${PROJECT_BINARY_DIR}/lib/fpnarrow/include COPYONLY)
  install(FILES ${header} DESTINATION lib/fpnarrow/include)
endforeach()
