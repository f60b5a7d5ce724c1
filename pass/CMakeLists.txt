file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# The plugin links no LLVM library: it uses the copy in the compiler that loads it.
add_library(fpnarrow-plugin MODULE plugin.cpp ${sources})
target_include_directories(fpnarrow-plugin PRIVATE .)
target_include_directories(fpnarrow-plugin SYSTEM PRIVATE ${LLVM_INCLUDEDIR})
target_compile_definitions(fpnarrow-plugin PRIVATE _GNU_SOURCE
                           FPNARROW_VERSION="${PROJECT_VERSION}"
                           BITCODE_FOLDER="${PROJECT_BINARY_DIR}/runtime")
target_compile_options(fpnarrow-plugin PRIVATE ${FPNARROW_WARNINGS}
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
target_link_libraries(fpnarrow-plugin PRIVATE fpnarrow-arithmetic)
set_target_properties(fpnarrow-plugin PROPERTIES OUTPUT_NAME fpnarrow PREFIX ""
                      C_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_dependencies(fpnarrow-plugin fpnarrow-bitcode)
set_source_files_properties(support/bitcode.c PROPERTIES OBJECT_DEPENDS "${FPNARROW_BITCODE}")

install(TARGETS fpnarrow-plugin DESTINATION lib)
