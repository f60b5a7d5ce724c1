; fpnarrow-rewrite stops at the runtime calls.
; RUN: %opt -passes='fpnarrow-rewrite<bf16>' -S %s | FileCheck %s
; RUN: %opt -passes='fpnarrow-rewrite< E8M7 >' -S %s | FileCheck %s
; RUN: %opt -passes=fpnarrow-rewrite -fpnarrow-format=bf16 -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @instructions(
; CHECK-NEXT: [[ADD:%.*]] = call double @fpnarrow.add.bf16.f64(double %a, double %b)
; CHECK-NEXT: [[SUB:%.*]] = call double @fpnarrow.sub.bf16.f64(double [[ADD]], double 0.0{{.*}})
; CHECK-NEXT: [[MUL:%.*]] = call double @fpnarrow.mul.bf16.f64(double [[SUB]], double 1.0{{.*}})
; CHECK-NEXT: [[DIV:%.*]] = call double @fpnarrow.div.bf16.f64(double %b, double [[MUL]])
; CHECK-NEXT: ret double [[DIV]]
define double @instructions(double %a, double %b) {
  %add = fadd double %a, %b
  %sub = fsub fast double %add, 0.0
  %mul = fmul contract double %sub, 1.0
  %div = fdiv double %b, %mul
  ret double %div
}

; CHECK-LABEL: @intrinsics(
; CHECK-NEXT: [[ROOT:%.*]] = call double @fpnarrow.sqrt.bf16.f64(double %a)
; CHECK-NEXT: [[FUSED:%.*]] = call double @fpnarrow.fma.bf16.f64(double [[ROOT]], double %a, double %b)
; CHECK-NEXT: [[PRODUCT:%.*]] = call double @fpnarrow.mul.bf16.f64(double [[FUSED]], double %a)
; CHECK-NEXT: call double @fpnarrow.add.bf16.f64(double [[PRODUCT]], double %b)
define double @intrinsics(double %a, double %b) {
  %root = call double @llvm.sqrt.f64(double %a)
  %fused = call double @llvm.fma.f64(double %root, double %a, double %b)
  %split = call double @llvm.fmuladd.f64(double %fused, double %a, double %b)
  ret double %split
}

; CHECK-LABEL: @library(
; CHECK-NEXT: [[FUSED:%.*]] = call double @fpnarrow.fma.bf16.f64(double %a, double %a, double %a)
; CHECK-NEXT: [[ROOT:%.*]] = call double @fpnarrow.sqrt.bf16.f64(double [[FUSED]])
; CHECK-NEXT: call double @fpnarrow.domain.fp64.f64(double [[FUSED]], double [[ROOT]])
; CHECK-NOT: call double
define double @library(double %a) {
  %fused = call double @fma(double %a, double %a, double %a)
  %root = call double @sqrt(double %fused)
  ret double %root
}

; CHECK-LABEL: @vectors(
; CHECK-NEXT: call <3 x double> @fpnarrow.mul.bf16.v3f64(<3 x double> %a, <3 x double> %a)
; CHECK-NEXT: call <3 x double> @fpnarrow.sqrt.bf16.v3f64(
define <3 x double> @vectors(<3 x double> %a) {
  %square = fmul <3 x double> %a, %a
  %root = call <3 x double> @llvm.sqrt.v3f64(<3 x double> %square)
  ret <3 x double> %root
}

; CHECK-LABEL: @constrained(
; CHECK-NEXT: call double @fpnarrow.div.bf16.strict.f64(double %a, double %a)
; CHECK-NEXT: call double @fpnarrow.mul.bf16.strict.f64(
; CHECK-NEXT: call double @fpnarrow.add.bf16.strict.f64(
define double @constrained(double %a) strictfp {
  %div = call double @llvm.experimental.constrained.fdiv.f64(double %a, double %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %split = call double @llvm.experimental.constrained.fmuladd.f64(double %div, double %a, double %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %split
}

; CHECK-LABEL: @nothing_else(
; CHECK-NOT: fpnarrow
; CHECK: ret i1
define i1 @nothing_else(ptr %p, float %single, fp128 %quad, i64 %whole) {
  %loaded = load double, ptr %p
  %negated = fneg double %loaded
  %absolute = call double @llvm.fabs.f64(double %negated)
  store double %absolute, ptr %p
  %converted = sitofp i64 %whole to double
  %narrowed = fptrunc double %converted to float
  %singles = fadd float %single, %narrowed
  %quads = fmul fp128 %quad, %quad
  %less = fcmp olt double %loaded, %converted
  ret i1 %less
}

declare double @sqrt(double)
declare double @fma(double, double, double)
