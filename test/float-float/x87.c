// The x87 unit would give wrong results in silence.
// RUN: not %pairs --target=i686-linux-gnu -O1 -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: error: {{.*}}float-float cannot run on 32-bit x86
int main(int argc, char **argv) {
  (void)argv;
  return (int)(argc / 3.0);
}
