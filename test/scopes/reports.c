// Rules that do nothing are reported, and those that cannot apply are refused.
// RUN: %cc %format='bf16;matmul=fp32;slove=fp32' %s %S/Inputs/library.c -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=IDLE --implicit-check-not=warning
// RUN: %cc %scopes %s %S/Inputs/library.c -o %t
// RUN: env FPNARROW_FORMAT='bf16;matmul=fp32;slove=fp32' %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=IDLE --implicit-check-not=warning
// IDLE: warning: the rule 'slove=fp32' governs no operation
// RUN: env FPNARROW_FORMAT='bf16;main=fp32' %t 2>&1 | FileCheck %s --check-prefix=TREE
// TREE: 'main=fp32' governs no operation{{.*}}which tree: would cover
// RUN: not env FPNARROW_FORMAT='bf16;main=float-float' %t 2>&1 | grep 'only at compile time'

// RUN: %cc -c %S/Inputs/library.c -o %t.o && %cc %scopes %s %t.o -o %t
// RUN: env FPNARROW_FORMAT='bf16;tree:main=fp32' %t 2>&1 | grep 'compiled without -fpnarrow-scopes'
// RUN: %cc %s %t.o -o %t
// RUN: not env FPNARROW_FORMAT='bf16;main=fp32' %t 2>&1 | grep 'need a build with -fpnarrow-scopes'
// RUN: llvm-nm %t | not grep -E 'fpn_(follow_rules|pattern|thread_state|check_rule)|fnmatch'
// RUN: %cc %format=e11mdyn %scopes %s %S/Inputs/library.c -o %t
// RUN: not env FPNARROW_FORMAT='e11m7;matmul=fp32' %t 2>&1 | grep 'fixed at compile time'
// RUN: %cc %format='bf16;tree:main=fp32' %scopes %s %S/Inputs/library.c -o %t
// RUN: %t | grep third=23
// RUN: not env FPNARROW_FORMAT=fp32 %t 2>&1 | grep 'no code was compiled with a dynamic format'

// DEFINE: %{refused} = not %cc -c %s -o %t.o
// RUN: %{refused} %format='bf16;tree:main=fp32' 2>&1 | grep 'needs -fpnarrow-scopes'
// RUN: %{refused} %scopes %format='bf16;tree:main=float-float' 2>&1 | grep 'applied at run time'
// RUN: %{refused} %format='e11mdyn;main=edynm7' 2>&1 | grep 'one kind of dynamic format'
// RUN: %{refused} -DUSE='"fp33"' 2>&1 | grep 'FPNARROW_USE("fp33") on .main.: no format has'
// RUN: %{refused} -DUSE='"fp32;f=bf16"' 2>&1 | grep 'one format, and no rules'
// RUN: %cc -c %s -o %t.o -DUSE='"fp32"' 2>&1 | grep 'warning: .*"fp32") governs no operation'

// DEFINE: %{firmware} = %cc --target=thumbv7em-none-eabihf -c %s -o %t.o
// RUN: not %{firmware} %format=bf16 %scopes 2>&1 | grep 'cannot use -fpnarrow-scopes for thumb'
// RUN: %{firmware} %format='bf16;slove=fp32' 2>&1 | FileCheck %s --check-prefix=FIRMWARE
// FIRMWARE: warning: {{.*}}'slove=fp32' governs no operation in this file
#include <fpnarrow.h>

double matmul(void);

#ifdef __linux__
#include "Inputs/bits.h"
#endif

#ifdef USE
FPNARROW_USE(USE)
#endif
int main(void) {
#ifdef __linux__
  show("third", matmul());
#endif
}
