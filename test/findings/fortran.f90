! REQUIRES: flang, llvm-22
! RUN: fpnarrow-fortran -fpnarrow-format=bf16 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
! RUN: not fpnarrow-fortran -fpnarrow-math=error -O2 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=ERROR
subroutine computes(a, b, r, z, n)
  real(8) :: a(:, :), b(:, :), r(2)
  complex(8) :: z
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} SUM in flang's runtime computes at full precision
  r(1) = sum(a)
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} SUM in
  r = sum(a, 1)
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} PRODUCT in
  r(1) = product(a)
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} MATMUL in
  b = matmul(a, a)
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} DOT_PRODUCT in
  r(1) = dot_product(a(:, 1), r)
  ! CHECK: warning: fortran.f90:[[@LINE+2]]:{{.*}} NORM2 in
  ! ERROR: error: {{.*}}fortran.f90:[[@LINE+1]]:{{.*}} NORM2 in
  r(1) = norm2(a)
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} ** in
  z = z**n
  ! CHECK: warning: fortran.f90:[[@LINE+1]]:{{.*}} 'dscal_' from BLAS
  call dscal(2, 3d0, r, 1)
end subroutine

subroutine stays_quiet(a, single, counts, z)
  real(8) :: a(:)
  real(4) :: single(:, :)
  integer :: counts(:, :)
  complex(8) :: z
  a(1) = maxval(a)**2 + mod(a(1), a(2))**3
  single(:, 1) = sum(single, 2) + sum(single)
  counts(:, 1) = product(counts, 2)
  z = z / (z + 1)
end subroutine
