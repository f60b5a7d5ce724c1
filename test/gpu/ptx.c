// PTX from IR, through opt and llc, which needs no CUDA toolkit. llc is told to fuse all it can.
// DEFINE: %{llc} = llc -mcpu=sm_89 -fp-contract=fast
// RUN: %nvptx_ir -O2 -ffp-contract=fast %s -o %t.ll

// Neither level has an f64 instruction. Every float sum names its rounding, which keeps LLVM and ptxas
// from fusing it, and so does every product but the program's own.
// RUN: for format in float-float float-float:fast; do for level in 0 3; do \
// RUN:   %opt -passes="fpnarrow<$format>,default<O$level>" -fpnarrow-math=error %t.ll \
// RUN:     | %{llc} -O$level -o %t.ptx && %no_f64 %t.ptx && \
// RUN:   FileCheck %s --input-file=%t.ptx --check-prefix=PAIRS \
// RUN:     --implicit-check-not='{{(add|sub|mul|mad)(\.ftz)?\.f32}}' \
// RUN:     || exit 1; done; done
// PAIRS-LABEL: {{^}}.visible .func {{.*}} with_floats(
// PAIRS:       mul{{(\.rn)?}}.f32
// PAIRS-DAG:   rcp.approx.ftz.f32
// PAIRS-DAG:   rsqrt.approx.ftz.f32

// LLVM has no plain operation to fuse in the first place.
// RUN: %opt -passes='fpnarrow<float-float>,default<O3>' -S %t.ll | grep -E '= f(add|sub|mul) ' \
// RUN:   | not grep -v 'fmul contract float'

// PTX's neg and abs may change the payload of a NaN, and so of a box.
// RUN: %opt -passes='fpnarrow<float-float>,default<O3>' %t.ll | %{llc} -o %t.ptx
// RUN: for name in change_sign '\w*_box' '\w*_box_bits' '\w*_pack'; do \
// RUN:   sed -n "/Begin function $name\$/,/End function/p" %t.ptx > %t.body && \
// RUN:   grep -q ret %t.body && not grep 'neg\.f' %t.body || exit 1; done
// RUN: FileCheck %s --input-file=%t.ptx --check-prefix=SIGN
// SIGN-LABEL: {{^}}.visible .func {{.*}} change_sign(
// SIGN-NOT:   {{(neg|abs)\.f}}
// SIGN:       ret;

// A reduced product and sum stay two operations, and nothing else uses the FP64 pipe.
// RUN: for format in bf16 fp32:ieee dynamic; do \
// RUN:   %opt -passes="fpnarrow<$format>,default<O3>" -fpnarrow-math=ignore %t.ll \
// RUN:     | %{llc} | sed -n '/Begin function product_sum/,/End function/p' \
// RUN:     | FileCheck %s --check-prefix=REDUCED --implicit-check-not='{{[a-z]\.f64}}' || exit 1; done
// REDUCED: mul.rn.f64
// REDUCED: add.rn.f64

// The runtime stays private to the file, which has the variable that the host points at its device.
// RUN: %opt -passes='fpnarrow<dynamic>' -fpnarrow-math=ignore %t.ll | %{llc} \
// RUN:   | FileCheck %s --check-prefix=DYNAMIC --implicit-check-not='{{(weak|visible|extern) .func.*fpn}}'
// DYNAMIC: .weak .global {{.*}} __fpn_device_state = generic(__fpn_own_settings);

double with_floats(double a, float x, float y) {
  return x * y + a;
}

double product_sum(double a, double b, double c) {
  return a * b + c;
}

__attribute__((minsize)) double change_sign(double a, double b) {
  return __builtin_sqrt(-__builtin_fabs(a / b)) * b;
}

void everything(double *out, const double *in, long n) {
  const double a = in[0], b = in[1];
  for (long i = 0; i < n; i++)
    out[i] = in[i] < a ? __builtin_fma(in[i], b, (double)i) : __builtin_floor(in[i]) / b;
  out[-1] = (float)(a - b) + (double)(int)a + __builtin_fmax(-a, b);
  out[-2] = __nvvm_add_rz_d(a, b) + __nvvm_rcp_rn_d(a) + __nvvm_rsqrt_approx_d(b);
  out[-3] = __nvvm_lohi_i2d(__nvvm_d2i_lo(a), __nvvm_d2i_rm(b)) + __nvvm_d2f_rp(a);
  out[-4] = __nvvm_atom_add_gen_d(out, a) + __builtin_sin(a) + __builtin_pow(a, b);
}
