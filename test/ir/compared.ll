; Comparisons and conversions see rounded operands under :ieee, which a dynamic format may become.
; RUN: %opt -passes='fpnarrow-rewrite<fp16:ieee>' -S %s | FileCheck %s -DFORMAT=fp16:ieee
; RUN: %opt -passes='fpnarrow-rewrite' -S %s | FileCheck %s -DFORMAT=dynamic
; RUN: %opt -passes='fpnarrow-rewrite<fp16>' -S %s | not grep compared.fp16

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @compare(
; CHECK-NEXT: [[A:%.*]] = call double @{{"?}}fpnarrow.compared.[[FORMAT]].f64{{"?}}(double %a)
; CHECK-NEXT: [[B:%.*]] = call double @{{"?}}fpnarrow.compared.[[FORMAT]].f64{{"?}}(double %b)
; CHECK-NEXT: fcmp olt double [[A]], [[B]]
define i1 @compare(double %a, double %b) {
  %less = fcmp olt double %a, %b
  ret i1 %less
}

; CHECK-LABEL: @convert(
; CHECK-NEXT: [[A:%.*]] = call double @{{"?}}fpnarrow.compared.[[FORMAT]].f64{{"?}}(double %a)
; CHECK-NEXT: fptosi double [[A]] to i32
define i32 @convert(double %a) {
  %whole = fptosi double %a to i32
  ret i32 %whole
}
