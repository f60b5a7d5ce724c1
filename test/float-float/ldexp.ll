; The optimiser turns this ldexp into a product, and the last bit must survive all the same.
; RUN: %opt -mtriple=$(llvm-config --host-target) -passes='fpnarrow<float-float>,default<O2>' -S %s -o %t.ll
; RUN: %no_double %t.ll
; RUN: %clang -w %t.ll -o %t && %t | FileCheck %s
; CHECK: 0x1.5555555555555p+1 0x1.5555555555555p-1 0x1.5555555555555p+3

@x = global double 0x3FF5555555555555
@layout = constant [10 x i8] c"%a %a %a\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main(i32 %count) {
  %x = load volatile double, ptr @x
  %truth = icmp eq i32 %count, 1
  %one = zext i1 %truth to i32
  %minus_one = sext i1 %truth to i32
  %twice = call double @llvm.ldexp.f64.i32(double %x, i32 %one)
  %half = call double @llvm.ldexp.f64.i32(double %x, i32 %minus_one)
  %eightfold = call double @llvm.ldexp.f64.i32(double %x, i32 3)
  call i32 (ptr, ...) @printf(ptr @layout, double %twice, double %half, double %eightfold)
  ret i32 0
}
