# The program behind `fpnarrow scan`.
find_library(LIBCLANG_${LLVM_MAJOR} NAMES clang-${LLVM_MAJOR} clang PATHS ${LLVM_LIBDIR}
             NO_DEFAULT_PATH)
if(NOT LIBCLANG_${LLVM_MAJOR} OR NOT EXISTS ${LLVM_INCLUDEDIR}/clang-c/Index.h)
  message(FATAL_ERROR "libclang is missing: on Debian, install libclang-${LLVM_MAJOR}-dev.")
endif()
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(fpnarrow-scan ${sources})
target_include_directories(fpnarrow-scan SYSTEM PRIVATE ${LLVM_INCLUDEDIR})
target_link_libraries(fpnarrow-scan PRIVATE fpnarrow-command fpnarrow-wrapper
                                            ${LIBCLANG_${LLVM_MAJOR}} Threads::Threads stdc++)
set_target_properties(fpnarrow-scan PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec
                      INSTALL_RPATH ${LLVM_LIBDIR})
install(TARGETS fpnarrow-scan DESTINATION libexec)
