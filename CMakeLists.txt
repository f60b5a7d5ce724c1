cmake_minimum_required(VERSION 3.20)
project(fpnarrow VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Rewrites the double arithmetic of unchanged programs")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build folder has the layout of an installed tree, so the tools work in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
configure_file(runtime/fpnarrow.h include/fpnarrow.h COPYONLY)
install(FILES runtime/fpnarrow.h DESTINATION include)

option(FPNARROW_WERROR "Treat compiler warnings as errors" OFF)
set(FPNARROW_WARNINGS -Wall -Wextra -Wshadow)
if(FPNARROW_WERROR)
  list(APPEND FPNARROW_WARNINGS -Werror)
endif()

include(cmake/FindToolchain.cmake)
add_subdirectory(runtime)
add_subdirectory(pass)
add_subdirectory(tools)
add_subdirectory(test)
include(cmake/Package.cmake)
