# The format grammar and the matching of rules as ordinary code, for the pass and the tools.
add_library(fpnarrow-format STATIC format/parse.c format/name.c format/libraries.c scopes/match.c)
target_compile_definitions(fpnarrow-format PRIVATE _GNU_SOURCE)
target_include_directories(fpnarrow-format PUBLIC .)
target_compile_options(fpnarrow-format PRIVATE ${FPNARROW_WARNINGS})

# The pass rounds constants with the code that programs run.
file(GLOB arithmetic CONFIGURE_DEPENDS reduce/*.c pair/*.c)
add_library(fpnarrow-arithmetic STATIC ${arithmetic})
target_link_libraries(fpnarrow-arithmetic PUBLIC fpnarrow-format m)
target_compile_options(fpnarrow-arithmetic PRIVATE ${FPNARROW_WARNINGS} -ffp-contract=off)
file(GLOB pair_sources pair/*.c)
set_source_files_properties(${pair_sources} PROPERTIES COMPILE_DEFINITIONS FPN_FMA=0)

set_target_properties(fpnarrow-format fpnarrow-arithmetic PROPERTIES
                      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# What ends up in users' programs is bitcode that the pass retargets. RISC-V serves as the neutral
# target: its ABI passes integers, floats and small structs as plain IR values.
set(neutral_32 --target=riscv32-unknown-elf -march=rv32imafd -mabi=ilp32d)
set(neutral_64 --target=riscv64-unknown-elf -march=rv64imafd -mabi=lp64d)
set(bitcode_flags -std=c11 -ffreestanding -O2 -ffp-contract=off -fno-math-errno -fno-vectorize
                  -fno-slp-vectorize -fno-jump-tables -fPIC -fvisibility=hidden
                  -I${CMAKE_CURRENT_SOURCE_DIR})

# add_bitcode(NAME SOURCES globs... FLAGS flags...) makes NAME.bc, for pass/support/bitcode.c to list.
function(add_bitcode name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;FLAGS")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${module_SOURCES})
  foreach(source ${sources})
    string(MAKE_C_IDENTIFIER ${name}-${source} part)
    set(part ${CMAKE_CURRENT_BINARY_DIR}/${part}.bc)
    add_custom_command(OUTPUT ${part} DEPENDS ${source} DEPFILE ${part}.d VERBATIM
      COMMAND ${LLVM_BINDIR}/clang ${bitcode_flags} ${FPNARROW_WARNINGS} ${module_FLAGS}
              -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${part} -MD -MF ${part}.d
      COMMENT "Compiling ${source} for ${name}.bc")
    list(APPEND parts ${part})
  endforeach()
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc)
  add_custom_command(OUTPUT ${module} DEPENDS ${parts} VERBATIM
    COMMAND ${LLVM_BINDIR}/llvm-link ${parts} -o ${module}.linked
    # The pass copies routines branch by branch, and knows no switch.
    COMMAND ${LLVM_BINDIR}/opt -passes=lower-switch ${module}.linked -o ${module})
  set(FPNARROW_BITCODE ${FPNARROW_BITCODE} ${module} PARENT_SCOPE)
endfunction()

add_bitcode(reduce SOURCES reduce/*.c profile/probe.c FLAGS ${neutral_32})
add_bitcode(complex SOURCES complex/*.c FLAGS ${neutral_32})
# Without implicit floats, work on a sign bit stays integer work, which keeps a NaN's payload.
set(pair SOURCES pair/*.c math/*.c FLAGS ${neutral_32} -mno-implicit-float)
add_bitcode(pair ${pair} -DFPN_FMA=0)
add_bitcode(pair_fma ${pair} -DFPN_FMA=1)
add_bitcode(pair_seeds ${pair} -DFPN_FMA=1 -DFPN_SEEDS=1)
add_bitcode(device SOURCES device/kernel_*.c FLAGS ${neutral_64} -mno-implicit-float)
set(cuda_host_64 device/host_*.c) # CUDA has no 32-bit hosts
foreach(bits 32 64)
  add_bitcode(process_${bits} SOURCES format/parse.c settings/api.c settings/own.c settings/process*.c
              report/*.c scopes/*.c profile/examine.c profile/lease.c ${cuda_host_${bits}}
              FLAGS ${neutral_${bits}} -Oz)
  add_bitcode(firmware_${bits} SOURCES format/parse.c settings/api.c settings/own.c
              settings/firmware.c FLAGS ${neutral_${bits}} -Oz)
endforeach()

# What every file of a dynamic build needs is also kept as x86-64 assembly: see precompiled.h in
# pass/support. These routines may have no variables of their own, and none may be a constructor.
set(precompiled fpn_report_start fpn_apply_spec fpn_set_size fpn_format_of_process fpn_environment
                fpn_refuse fpn_visit_builds fpn_ieee_step)
list(JOIN precompiled "," precompiled)
set(x86 --target=x86_64-linux-gnu -fcf-protection=branch)
add_bitcode(x86_start SOURCES format/parse.c settings/api.c settings/process_start.c
            settings/process_notes.c report/files.c FLAGS ${x86} -Oz)
add_bitcode(x86_ieee SOURCES reduce/ieee.c FLAGS ${x86})
set(wrap ${PROJECT_SOURCE_DIR}/cmake/WrapAssembly.cmake)
if(LLVM_TARGETS-BUILT MATCHES X86)
  add_custom_command(OUTPUT x86.s DEPENDS x86_start.bc x86_ieee.bc ${wrap} VERBATIM
    COMMAND ${LLVM_BINDIR}/llvm-link x86_start.bc x86_ieee.bc -o x86.linked
    COMMAND ${LLVM_BINDIR}/opt -passes=internalize,globaldce,strip
            -internalize-public-api-list=${precompiled} x86.linked -o x86.bc
    COMMAND ${LLVM_BINDIR}/llc -relocation-model=pic -asm-verbose=false x86.bc -o x86.plain.s
    COMMAND ${CMAKE_COMMAND} -DINPUT=x86.plain.s -DOUTPUT=x86.s -P ${wrap})
else()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/x86.s "")
endif()
list(APPEND FPNARROW_BITCODE ${CMAKE_CURRENT_BINARY_DIR}/x86.s)

add_custom_target(fpnarrow-bitcode DEPENDS ${FPNARROW_BITCODE})
set(FPNARROW_BITCODE ${FPNARROW_BITCODE} PARENT_SCOPE)
