# What all the tools know about compilers, formats and this install.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fpnarrow-toolchain STATIC ${sources})
target_include_directories(fpnarrow-toolchain PUBLIC ..)
target_compile_options(fpnarrow-toolchain PUBLIC ${FPNARROW_WARNINGS})
target_compile_definitions(fpnarrow-toolchain PUBLIC _GNU_SOURCE
                           PRIVATE LLVM_BINDIR="${LLVM_BINDIR}" LLVM_MAJOR="${LLVM_MAJOR}")
target_link_libraries(fpnarrow-toolchain PUBLIC fpnarrow-arithmetic PkgConfig::GLIB)

# A folder of our own: include/ may be /usr/include, which must stay out of a cross compilation and
# cannot move forward in the search order without breaking #include_next.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/fpnarrow/include)
foreach(header ${PROJECT_SOURCE_DIR}/runtime/fpnarrow.h fpnarrow_cache_key.inc)
  configure_file(${header} ${PROJECT_BINARY_DIR}/lib/fpnarrow/include COPYONLY)
  install(FILES ${header} DESTINATION lib/fpnarrow/include)
endforeach()
