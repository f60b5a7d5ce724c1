# Three programs, not three names of one, so that a link under any name still works.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|llvm_tool)\\.c$")
add_library(fpnarrow-wrapper STATIC ${sources})
target_link_libraries(fpnarrow-wrapper PUBLIC fpnarrow-toolchain)

function(add_wrapper name language)
  add_executable(${name} main.c)
  target_compile_definitions(${name} PRIVATE WRAPPER_NAME="${name}" WRAPPER_LANGUAGE=${language})
  target_link_libraries(${name} PRIVATE fpnarrow-wrapper)
  install(TARGETS ${name} DESTINATION bin)
endfunction()

add_wrapper(fpnarrow-cc TOOLCHAIN_C)
add_wrapper(fpnarrow-c++ TOOLCHAIN_CXX)
add_wrapper(fpnarrow-fortran TOOLCHAIN_FORTRAN)

foreach(tool llvm-ar llvm-ranlib clang-scan-deps)
  add_executable(fpnarrow-${tool} llvm_tool.c)
  target_compile_definitions(fpnarrow-${tool} PRIVATE TOOL_NAME="${tool}")
  target_link_libraries(fpnarrow-${tool} PRIVATE fpnarrow-wrapper)
  install(TARGETS fpnarrow-${tool} DESTINATION bin)
endforeach()
