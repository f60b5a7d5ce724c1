// A finding has a location, and stays a warning whatever the project's own flags are.
// DEFINE: %{cc} = fpnarrow-cc -fpnarrow-format=bf16 -c %s -o %t.o
// RUN: %{cc} -Werror 2>&1 | FileCheck %s
// RUN: %{cc} -O2 -g0 -Wall -Werror -Wfatal-errors -Wno-pass-failed 2>&1 | FileCheck %s
// RUN: %{cc} -w -Weverything -Werror -Werror=float-conversion 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: fpnarrow-cc --no-warnings -c -o %t.o -- %s 2>&1 | FileCheck %s
// RUN: clang -Werror $(fpnarrow flags --format=bf16) -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %{cc} -fpnarrow-math=error 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %{cc} -fpnarrow-math=Ignore 2>&1 | count 0

// The user's -g is never lowered.
// RUN: %{cc} -### 2>&1 | FileCheck %s --check-prefix=LINES
// RUN: %{cc} -### -g 2>&1 | FileCheck %s --check-prefix=FULL
// RUN: %{cc} -### -gdwarf-4 2>&1 | FileCheck %s --check-prefix=FULL
// RUN: clang -### -g $(fpnarrow flags) -c %s 2>&1 | FileCheck %s --check-prefix=FULL
// LINES: -debug-info-kind=line-tables-only
// FULL: -debug-info-kind=constructor
#include <math.h>

int main(int count, char **words) {
  const double x = words ? count : 0;
  // CHECK: warnings.c:[[#@LINE+2]]:10: warning: {{.*}}sin
  // ERROR: warnings.c:[[#@LINE+1]]:10: {{.*}}error: {{.*}}sin
  return sin(x) > 0;
}
