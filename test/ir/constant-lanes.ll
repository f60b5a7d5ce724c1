; Each lane of a constant is checked, and a splat once.
; RUN: %opt -passes='fpnarrow<fp16>' %s -o %t.bc 2>&1 | FileCheck %s --implicit-check-not=warning:

target triple = "x86_64-unknown-linux-gnu"

define <3 x double> @scale(<3 x double> %x) {
  ; CHECK: warning: {{.*}}the constant 1e+07 overflows fp16
  %mixed = fmul <3 x double> %x, <double 1.0, double poison, double 1.0e7>
  ; CHECK: warning: {{.*}}the constant 1e-09 is flushed in fp16
  %splat = fadd <3 x double> %mixed, <double 1.0e-9, double 1.0e-9, double 1.0e-9>
  ret <3 x double> %splat
}
