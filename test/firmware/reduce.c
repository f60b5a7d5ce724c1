// Reduced formats on the boards. One dynamic setting serves all files, and a fixed one refuses.
// REQUIRES: m4f && rv32
// RUN: rm -rf %t.folder && mkdir %t.folder && cd %t.folder
// RUN: for board in m4f rv32; do for build in 'dynamic -O0' 'dynamic -O2' 'bf16 -O2' 'e11mdyn -Os'; do \
// RUN:   set -- $build; %cross $2 %format=$1 -c %s %S/Inputs/third.c %S/Inputs/switch.c && \
// RUN:   %board link *.o -o %t && %board run %t | FileCheck %s --check-prefix=$1 || exit; done; done
// Only third.c is dynamic, and it is linked last. One caller is static, and one has no plugin.
// RUN: for board in m4f rv32; do %cross -O2 %format=dynamic -c %S/Inputs/third.c && \
// RUN:   %cross -O2 %format=fp64 -c %S/Inputs/switch.c && \
// RUN:   %clang $(%board flags) -I%runtime -c %s && %board link switch.o reduce.o third.o -o %t && \
// RUN:   %board run %t | FileCheck %s --check-prefix=mixed || exit; done
// RUN: board=m4f; not %cross -c %s 2>&1 | FileCheck %s --check-prefix=no-format
#include "Inputs/others.h"

#include <fpnarrow.h>
#include <stdio.h>

static volatile double one = 1;

static void show(int status) {
  printf("%d e%dm%d %a %a\n", status, fpnarrow_get_exponent(), fpnarrow_get_mantissa(),
         third_of(one), one * 0x1p20 + 0x1p10);
}

int main(void) {
  show(0);
  show(narrow_to(7));
  show(fpnarrow_set_exponent(5));
  show(switch_to(" FP32 "));
  show(switch_to("e8m7:rz"));
  show(switch_to("e1m1"));
  return 0;
}

// dynamic:      {{^}}0 e11m52 0x1.5555555555555p-2 0x1.004p+20
// dynamic-NEXT: {{^}}0 e11m7 0x1.56p-2 0x1p+20
// dynamic-NEXT: {{^}}0 e5m7 0x1.56p-2 inf
// dynamic-NEXT: {{^}}0 e8m23 0x1.555556p-2 0x1.004p+20
// dynamic-NEXT: {{^}}0 e8m7 0x1.54p-2 0x1p+20
// dynamic-NEXT: -1 e8m7 0x1.54p-2 0x1p+20

// bf16:         {{^}}0 e8m7 0x1.56p-2 0x1p+20
// bf16-COUNT-5: -1 e8m7 0x1.56p-2 0x1p+20

// e11mdyn:         {{^}}0 e11m52 0x1.5555555555555p-2 0x1.004p+20
// e11mdyn-NEXT:    {{^}}0 e11m7 0x1.56p-2 0x1p+20
// e11mdyn-COUNT-4: -1 e11m7 0x1.56p-2 0x1p+20

// mixed:      {{^}}0 e11m52 0x1.5555555555555p-2 0x1.004p+20
// mixed-NEXT: {{^}}0 e11m7 0x1.56p-2 0x1.004p+20
// mixed-NEXT: {{^}}0 e5m7 0x1.56p-2 0x1.004p+20
// mixed-NEXT: {{^}}0 e8m23 0x1.555556p-2 0x1.004p+20

// no-format: give a format with -fpnarrow-format
