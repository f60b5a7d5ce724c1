// The runtime's bitcode, which the plugin carries inside itself.
#ifndef FPN_BITCODE_H
#define FPN_BITCODE_H

#include <llvm-c/Core.h>

// `name` is one that runtime/CMakeLists.txt gives to add_bitcode.
LLVMModuleRef load_bitcode(LLVMContextRef context, const char *name);

#endif
