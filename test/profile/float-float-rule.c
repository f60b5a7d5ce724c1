// A function that the profile leaves out is named, and the routines supplied for it are not.
// RUN: fpnarrow-cc -fpnarrow-profile '-fpnarrow-format=bf16;main=float-float' -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: fpnarrow: 'main' is in float-float, which the profile leaves out

int main(int count, char **words) {
  const _Complex double z = words ? count : 0;
  return (int)(z * z / z);
}
