// What GPUs need beyond other targets, in their own code and in the host code that launches it.
#ifndef FPN_DEVICE_H
#define FPN_DEVICE_H

#include "support/job.h"

// module.c. The first step of the first stage, and the last two of the last, either side of
// link_runtime. They do nothing for other targets.
void prepare_device_module(Job *job);
void declare_device_needs(Job *job);
void finish_device_module(Job *job);
// NULL, or why the device cannot have its format.
const char *refuse_device(const Job *job);

// library.c. Keeps a math library's double code out of the program's functions, where the last stage
// would take it for theirs.
void fence_library(Job *job);
void release_library(Job *job);
// Whether an instruction does more with doubles than move them.
bool computes_on_doubles(Value instruction);
// For a function of that library, itself or through its calls.
bool library_code_computes(Value function);

// instructions.c. A sum, difference or product that the device's own compiler cannot fuse. NULL where
// the target has no such instruction.
Value build_unfusable(Job *job, LLVMOpcode opcode, Value a, Value b);
// An empty assembly statement, through which the back end cannot see.
Value build_barrier(Job *job, Value value);
// Casts bits to `scalar`, or a vector of it, after integer work on their sign.
Value build_from_bits(Job *job, Value bits, Type scalar);
// For one of the two seeds that runtime/pair/pair.h leaves undefined.
Value build_seed(Job *job, Value seed, Value x);
// Replaces an instruction that came from the runtime, if the target spells it otherwise.
Value with_device_spelling(Job *job, Value value);

// variables.c. Puts the runtime's variables where the device keeps such things.
void place_variables(Job *job);
// Whether code built with this SPEC needs the host to set it up.
bool needs_device_state(const fpn_spec *spec);
// Its default or a rule's format, if one is dynamic, and else 0.
fpn_format dynamic_format_in(const fpn_spec *spec);
// NULL, or what the host would not hand to a kernel whose source asks for `format`.
const char *setting_out_of_reach(const Job *job, fpn_format format);

// launch.c. For host code, either side of link_runtime.
void connect_to_kernels(Job *job);
void announce_kernels(Job *job);

// spirv.c
void finish_spirv(Job *job);
// retype.c. Turns every double into a 64-bit integer, in a module that only moves them.
void retype_doubles(Job *job);

#endif
