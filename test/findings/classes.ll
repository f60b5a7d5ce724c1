; A GPU library's test of a class needs the double unit, but has no precision to hide.
; RUN: %opt -passes='fpnarrow-rewrite<float-float>' %s -o %t.bc 2>&1 | FileCheck %s
; RUN: %opt -passes='fpnarrow-rewrite<bf16>' %s -o %t.bc 2>&1 | count 0
; CHECK: warning: {{.*}}'isinf' computes at full precision

target triple = "amdgcn-amd-amdhsa"

define i32 @is_infinite(double %x) {
  %answer = call i32 @__ocml_isinf_f64(double %x)
  ret i32 %answer
}

declare i32 @__ocml_isinf_f64(double)
