# The program behind `fpnarrow scan`.
find_library(LIBCLANG_${LLVM_MAJOR} NAMES clang-${LLVM_MAJOR} clang PATHS ${LLVM_LIBDIR}
             NO_DEFAULT_PATH)
if(NOT LIBCLANG_${LLVM_MAJOR} OR NOT EXISTS ${LLVM_INCLUDEDIR}/clang-c/Index.h)
  message(FATAL_ERROR "libclang is missing: on Debian, install libclang-${LLVM_MAJOR}-dev.")
endif()
find_package(Threads REQUIRED)

# Under float-float, a function that the runtime has for pairs is no finding.
set(pair_math ${PROJECT_SOURCE_DIR}/runtime/math/pair_math.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pair_math})
file(READ ${pair_math} declarations)
string(REGEX MATCHALL "fpn_pair fpn_[a-z0-9_]+" pair_functions "${declarations}")
list(TRANSFORM pair_functions REPLACE "fpn_pair fpn_(.+)" "\"\\1\"")
list(JOIN pair_functions "," pair_functions)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(fpnarrow-scan ${sources})
target_compile_definitions(fpnarrow-scan PRIVATE PAIR_FUNCTIONS=${pair_functions})
target_include_directories(fpnarrow-scan SYSTEM PRIVATE ${LLVM_INCLUDEDIR})
target_link_libraries(fpnarrow-scan PRIVATE fpnarrow-command fpnarrow-wrapper
                                            ${LIBCLANG_${LLVM_MAJOR}} Threads::Threads)
set_target_properties(fpnarrow-scan PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec
                      INSTALL_RPATH ${LLVM_LIBDIR})
install(TARGETS fpnarrow-scan DESTINATION libexec)
