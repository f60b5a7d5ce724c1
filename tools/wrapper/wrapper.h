// A wrapper's command line on its way to the compiler.
#ifndef FPN_WRAPPER_H
#define FPN_WRAPPER_H

#include "toolchain/toolchain.h"

typedef struct {
  toolchain_language language;
  GPtrArray *arguments;      // the user's, for the compiler
  GPtrArray *plugin_options; // taken out of those
  GPtrArray *inputs;
  char *compiler; // as chosen with -fpnarrow-compiler, or NULL
} invocation;

// Sorts `words`, in which response files are already expanded.
invocation read_invocation(toolchain_language language, const GPtrArray *words);
void clear_invocation(invocation *call);

// Whether one of these options, up to a NULL, was given.
bool has_option(const invocation *call, ...) G_GNUC_NULL_TERMINATED;

// The value of the last option that starts with `name`, or NULL.
const char *option_value(const invocation *call, const char *name);

bool asks_for_debug_info(const invocation *call);

// False for a query such as --version, and for a step that only links.
bool may_compile(const invocation *call);

// Appends the flags that let compiler caches and build tools notice a changed plugin.
void add_cache_flags(GPtrArray *flags, const invocation *call);

#endif
