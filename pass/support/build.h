// Small pieces of code that several stages build in a job's module.
#ifndef FPN_BUILD_H
#define FPN_BUILD_H

#include "support/job.h"

Type pointer_type(Job *job);
// Of a function that takes and returns nothing.
Type procedure_type(Job *job);

// The module's function of that name, which is declared with `type` if it has none.
Value named_function(Job *job, const char *name, Type type);
// Adds an internal function that the pass will not rewrite, and leaves the builder inside.
Value start_function(Job *job, const char *name, Type type);
// Variables of this file alone.
Value add_variable(Job *job, const char *name, Value contents);
Value add_constant(Job *job, const char *name, Value contents);

// A block after the builder's.
Block add_next_block(Job *job);

Value build_offset(Job *job, Value pointer, size_t bytes);
// Keeps the sign of a zero, also where `value` comes from a multiply-add.
Value build_negation(Job *job, Value value);

// The pointer in a thread-local variable. Where it is NULL, calls the runtime's `finder` instead.
// Splits the block before `instruction`.
Value build_cached_pointer(Job *job, Value variable, const char *finder, Value *arguments,
                           unsigned count, Value instruction);

// The classes of llvm.is.fpclass.
enum {
  NAN_CLASSES = 0x3,
  NEGATIVE_CLASSES = 0x1c,
  NORMAL_CLASSES = 0x108,
  FINITE_CLASSES = 0x1f8,
  INFINITE_CLASSES = 0x204,
  ALL_CLASSES = 0x3ff,
};
Value build_class_test(Job *job, Value value, unsigned classes);

#endif
