; Every way to launch through the CUDA runtime sets the device up first, and the driver's is reported.
; RUN: %opt -passes='fpnarrow<dynamic>' -S %s 2>%t | FileCheck %s
; RUN: grep 'does not reach a kernel through the driver API' %t
; RUN: %opt -passes='fpnarrow<dynamic>' -fpnarrow-device-format=bf16 -S %s 2>&1 \
; RUN:   | not grep -E 'guarded|driver API'
target triple = "x86_64-unknown-linux-gnu"

; CHECK: @launcher = global ptr @__fpn_guarded_cudaLaunchKernelExC
@launcher = global ptr @cudaLaunchKernelExC

; CHECK-LABEL: define void @launch
; CHECK-NEXT:    @__fpn_guarded_cudaGraphLaunch_ptsz(
; CHECK-NEXT:    @__fpn_guarded_cudaLaunchCooperativeKernel(
define void @launch(ptr %p) {
  call i32 @cudaGraphLaunch_ptsz(ptr %p, ptr null)
  call i32 @cudaLaunchCooperativeKernel(ptr %p, ptr byval([3 x i32]) %p)
  call i32 @cuLaunchKernel(ptr %p)
  ret void
}

; CHECK-LABEL: define internal i32 @__fpn_guarded_cudaLaunchCooperativeKernel(ptr %0, ptr byval([3 x i32]) %1)
; CHECK-NEXT:    call {{.*}} @__fpn_before_launch()
; CHECK:         call i32 @cudaLaunchCooperativeKernel(ptr %0, ptr byval([3 x i32]) %1)

declare i32 @cudaGraphLaunch_ptsz(ptr, ptr)
declare i32 @cudaLaunchCooperativeKernel(ptr, ptr byval([3 x i32]))
declare i32 @cudaLaunchKernelExC(ptr, ptr, ptr)
declare i32 @cuLaunchKernel(ptr)
