// A profile that was stored in format 2 still opens whole. This program writes one.
// RUN: %enter
// RUN: %clang %s -o write && mkdir kept && ./write > kept/profile-stored
// RUN: fpnarrow profile --from kept | FileCheck %s
// CHECK: First overflow: a.c:9, in f, computes 300 * 400 in fp16. It was called from main.c:21.
// CHECK: Line Operations Exponents Overflows By zero NaNs Flushes Absorbed Cancelled Function
// CHECK-NEXT: a.c:9 500 -20 to 17 14 15 16 13 f
// CHECK-NEXT: a.c:7 1000 -3 to 5 11 12 f
#include <stdint.h>
#include <stdio.h>

typedef struct {
  uint64_t count, absorbed, cancelled;
  double low, high, absorbing_ratio, cancelling_ratio;
  uint32_t format;
  uint16_t lowest_binade, highest_binade;
  uint64_t flushes, overflows, divisions_by_zero, nans, fault_time;
  double fault_operands[3];
  uint32_t fault, fault_format;
  char fault_origin[48];
} tally;

int main(void) {
  // A sum, a loop and a product.
  const struct {
    uint32_t version, size, counters_offset, site_count;
    char sites[48];
    tally sum;
    uint64_t reached, taken;
    tally product;
  } chunk = {0x66706e02,
             sizeof chunk,
             64,
             3,
             "0 7 1 0\0a.c\0f\0"
             "8 8 1 0\0\0\0"
             "2 9 1 0\0\0",
             {.count = 1000,
              .absorbed = 11,
              .cancelled = 12,
              .low = 1,
              .high = 2,
              .lowest_binade = 1100 - 3,
              .highest_binade = 1100 + 5},
             1,
             99,
             {.count = 500,
              .lowest_binade = 1100 - 20,
              .highest_binade = 1100 + 17,
              .flushes = 13,
              .overflows = 14,
              .divisions_by_zero = 15,
              .nans = 16,
              .fault_time = 1,
              .fault_operands = {300, 400},
              .fault_format = 5 << 8 | 10,
              .fault_origin = "main.c:21"}};
  return fwrite(&chunk, sizeof chunk, 1, stdout) != 1;
}
