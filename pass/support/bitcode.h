// The runtime's bitcode, which the plugin carries inside itself.
#ifndef FPN_BITCODE_H
#define FPN_BITCODE_H

#include <llvm-c/Core.h>

// `name` is one that runtime/CMakeLists.txt gives to add_bitcode. A function's body is read only by
// host_read_body, or when it is linked: a file needs few of them.
LLVMModuleRef load_bitcode(LLVMContextRef context, const char *name);
// For precompiled.h.
const char *precompiled_assembly(void);

#endif
