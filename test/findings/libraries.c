// RUN: %cc -g -fno-caret-diagnostics -mavx512f -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %cc -g -mllvm -fpnarrow-math=round -mavx512f -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=ROUND
// RUN: %cc -g %format=fp64 -Werror -mavx512f -c %s -o %t.o
// REQUIRES: x86_64
#include <immintrin.h>

// NOLINTBEGIN(misc-use-internal-linkage, readability-non-const-parameter)
typedef void routine(double *);
routine dgemm_, zaxpy_, cblas_dnrm2, cblas_zdotc_sub, dgesv_, dsyevd_, zgeqrf_, dorgqr_,
    LAPACKE_dpotrf_work, pdgemm_, fftw_execute, gsl_linalg_LU_decomp;
routine sgemm_, dcopy_, idamax_, dlamch_, dlacpy_, dogleg_, display_, dstart_, drotate, fftw_malloc;
typedef int collective(const void *sent, void *received, int count, int type, int operation,
                       int group);
collective MPI_Allreduce, MPI_Allreduce_init_c, mpi_iexscan_f08ts_, MPI_Allgather;

void computes(double *x) {
  // CHECK: :[[@LINE+2]]:3: warning: fpnarrow: 'dgemm_' from BLAS, unless that is built with fpnarrow too, computes
  // ROUND: 'dgemm_' {{.*}}; -fpnarrow-math=round cannot reach its values
  dgemm_(x);
  zaxpy_(x);               // CHECK: warning: fpnarrow: 'zaxpy_' from BLAS
  cblas_dnrm2(x);          // CHECK: warning: fpnarrow: 'cblas_dnrm2' from BLAS
  cblas_zdotc_sub(x);      // CHECK: warning: fpnarrow: 'cblas_zdotc_sub' from BLAS
  dgesv_(x);               // CHECK: warning: fpnarrow: 'dgesv_' from LAPACK
  dsyevd_(x);              // CHECK: warning: fpnarrow: 'dsyevd_' from LAPACK
  zgeqrf_(x);              // CHECK: warning: fpnarrow: 'zgeqrf_' from LAPACK
  dorgqr_(x);              // CHECK: warning: fpnarrow: 'dorgqr_' from LAPACK
  LAPACKE_dpotrf_work(x);  // CHECK: warning: fpnarrow: 'LAPACKE_dpotrf_work' from LAPACK
  pdgemm_(x);              // CHECK: warning: fpnarrow: 'pdgemm_' from ScaLAPACK
  fftw_execute(x);         // CHECK: warning: fpnarrow: 'fftw_execute' from FFTW
  gsl_linalg_LU_decomp(x); // CHECK: warning: fpnarrow: 'gsl_linalg_LU_decomp' from GSL
}

void stays_quiet(double *x) {
  sgemm_(x), dcopy_(x), idamax_(x), dlamch_(x), dlacpy_(x);
  dogleg_(x), display_(x), dstart_(x), drotate(x), fftw_malloc(x);
  __asm__("" : "+x"(*x));
  __asm__("# addsd in a comment\n\tmovapd %0, %0; maxsd %0, %0" : "+x"(*x));
  __asm__("prefetcht0 (%0)" : : "r"(x));
}

void reduces(double *x, int unknown) {
  enum { DOUBLE = 0x4c00080b, INT = 0x4c000405, MAX = 0x58000001, SUM = 0x58000003 };
  MPI_Allreduce(x, x, 1, DOUBLE, MAX, 0);
  MPI_Allreduce(x, x, 1, INT, SUM, 0);
  // CHECK: :[[@LINE+1]]:3: warning: fpnarrow: a sum or product of doubles in 'MPI_Allreduce'
  MPI_Allreduce(x, x, 1, DOUBLE, SUM, 0);
  // CHECK: :[[@LINE+1]]:3: warning: fpnarrow: a sum
  MPI_Allreduce(x, x, 1, unknown, SUM, 0);
  MPI_Allreduce_init_c(x, x, 1, DOUBLE, SUM, 0); // CHECK: warning: {{.*}} 'MPI_Allreduce_init_c'
  mpi_iexscan_f08ts_(x, x, 1, DOUBLE, SUM, 0);   // CHECK: warning: {{.*}} 'mpi_iexscan_f08ts_'
  MPI_Allgather(x, x, 1, DOUBLE, SUM, 0);
}

void kernel(double *x) {
  // CHECK: :[[@LINE+1]]:3: warning: fpnarrow: inline assembly computes
  __asm__("movupd (%0), %%xmm0\n\taddpd %%xmm0, %%xmm0\n\tmovupd %%xmm0, (%0)" : : "r"(x) : "xmm0");
  // CHECK: :[[@LINE+1]]:3: warning: fpnarrow: inline assembly computes
  __asm__("fsin" : "+t"(*x));
  // CHECK: :[[@LINE+1]]:3: warning: fpnarrow: this makes the processor flush subnormals
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
}

__m512d estimates(__m512d x) {
  // CHECK: :[[@LINE+1]]:10: warning: fpnarrow: 'x86.avx512.rcp14.pd.512' computes
  return _mm512_rcp14_pd(x);
}

// CHECK: warning: fpnarrow: 'dgesv_' {{.*}} (its address is in a variable's initialiser)
routine *const solvers[] = {dgesv_};
// NOLINTEND(misc-use-internal-linkage, readability-non-const-parameter)
