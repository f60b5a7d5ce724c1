; What `fpnarrow` leaves is self-contained, alone or on either side of LLVM's own pipeline.
; DEFINE: %{host} = %opt -mtriple=$(llvm-config --host-target)
; RUN: for passes in 'fpnarrow<bf16>' 'fpnarrow<bf16>,default<O2>' 'fpnarrow<bf16>,default<O0>' \
; RUN:   'fpnarrow-rewrite<bf16>,function(instcombine,gvn),fpnarrow<bf16>'; do \
; RUN:   %{host} -passes="$passes" -S %s -o %t.ll && not grep @fpnarrow[.] %t.ll && \
; RUN:   lli %t.ll | FileCheck %s --match-full-lines || exit 1; done
; RUN: %{host} -passes='default<O2>' -fpnarrow-format=bf16 %s | lli | FileCheck %s --match-full-lines
; RUN: %{host} -passes='default<O2>,fpnarrow<bf16>' %s | lli | FileCheck %s --check-prefix=LATE
;
; RUN: %{host} -passes=fpnarrow %s | llc -relocation-model=pic -filetype=obj -o %t.o
; RUN: %clang %t.o -o %t && FPNARROW_FORMAT=bf16 %t | FileCheck %s --match-full-lines
; RUN: %{host} -passes='fpnarrow<bf16:ieee>' %s | lli | FileCheck %s --match-full-lines
;
; Stopping early leaves the calls through the optimiser, and a later run finishes the work.
; RUN: %{host} -passes='fpnarrow-rewrite<bf16>,default<O2>' -S %s -o %t.marked.ll
; RUN: grep 'call double @fpnarrow.add.bf16.f64' %t.marked.ll
; RUN: %opt -passes='fpnarrow<bf16>' %t.marked.ll | lli | FileCheck %s --match-full-lines
;
; A second run changes nothing.
; RUN: for pass in 'fpnarrow<bf16>' 'fpnarrow<bf16:sr>' fpnarrow 'fpnarrow-rewrite<bf16>'; do \
; RUN:   %{host} -passes="$pass" < %s | opt -S > %t.once && \
; RUN:   %opt -passes="$pass" < %t.once | opt -S | cmp - <(opt < %t.once | opt -S) && \
; RUN:   %{host} -passes="$pass,$pass" < %s | opt -S | cmp - %t.once || exit 1; done
;
; With another format it is an error.
; RUN: not %{host} -passes='fpnarrow<bf16>,fpnarrow<fp16>' %s -o %t.bc 2>&1 | FileCheck %s --check-prefix=TWICE
; RUN: not %{host} -passes='fpnarrow-rewrite<bf16>,fpnarrow<fp16>' %s -o %t.bc 2>&1 | FileCheck %s --check-prefix=TWICE
; RUN: not %opt -passes='fpnarrow<fp16>' %t.marked.ll -o %t.bc 2>&1 | FileCheck %s --check-prefix=TWICE
; RUN: %{host} -passes='fpnarrow<e8m7>' -S %s -o %t.ll
; RUN: not %cc %format=fp16 -c %t.ll -o %t.o 2>&1 | FileCheck %s --check-prefix=TWICE
; TWICE: error: {{.*}}'main' was already rewritten for bf16, and cannot now become fp16

@text = private constant [7 x i8] c"%g %g\0A\00"
@one = global double 1.0

; The sum stalls at 2^8. The optimiser can fold the quotient, unless the pass comes first.
; CHECK: 256 0.333984
; LATE: 256 0.333333
define i32 @main() {
entry:
  %one = load double, ptr @one
  br label %loop
loop:
  %count = phi i32 [0, %entry], [%next, %loop]
  %sum = phi double [0.0, %entry], [%more, %loop]
  %more = fadd double %sum, %one
  %next = add i32 %count, 1
  %done = icmp eq i32 %next, 1000
  br i1 %done, label %end, label %loop
end:
  %third = fdiv double 1.0, 3.0
  call i32 (ptr, ...) @printf(ptr @text, double %more, double %third)
  ret i32 0
}

declare i32 @printf(ptr, ...)
