// RUN: %scan_expecting %s --format fp32 --target=x86_64-linux-gnu | FileCheck %s
// On 32-bit Arm it is a double, which the plugin rewrites.
// RUN: fpnarrow scan %s --target=armv7-none-eabi 2>&1 | FileCheck %s --check-prefix=ARM
// ARM: {{^}}0 findings
typedef long double wide;

struct totals {
  // CHECK: :[[#@LINE+1]]:8: warning: long double keeps its own precision; only double becomes fp32 [long-double]
  wide sums[4]; // finds: long-double
  double plain;
};

double sum(double x) {
  long double total = 0;      // finds: long-double
  total += total * x + total; // finds: long-double
  // NOLINTNEXTLINE(bugprone-narrowing-conversions)
  x *= 0.1L; // finds: long-double
  x += (double)sizeof(long double);
  return x + (double)total;
}
