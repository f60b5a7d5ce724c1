# find_package(fpnarrow), in the build folder and once installed, and CPack's packages.
include(CMakePackageConfigHelpers)
set(config ${PROJECT_BINARY_DIR}/lib/cmake/fpnarrow)
configure_file(${CMAKE_CURRENT_LIST_DIR}/fpnarrowConfig.cmake.in ${config}/fpnarrowConfig.cmake @ONLY)
# It runs on the host, so a 32-bit cross build may use it too.
write_basic_package_version_file(${config}/fpnarrowConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${config} DESTINATION lib/cmake)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "fpnarrow maintainers")
set(CPACK_PACKAGE_FILE_NAME
    fpnarrow-${PROJECT_VERSION}-llvm${LLVM_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "/build[^/]*/")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${LLVM_MAJOR}, libclang1-${LLVM_MAJOR}, libglib2.0-0 (>= 2.68), libjansson4")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-${LLVM_MAJOR}, clang-tools-${LLVM_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "flang-${LLVM_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "An LLVM pass plugin that rounds double arithmetic to a narrower format or
computes it in pairs of floats, with compiler wrappers and a command for
precision studies.")
include(CPack)
