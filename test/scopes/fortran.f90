! REQUIRES: flang, openmp
! RUN: mkdir -p %t.modules
! RUN: %expect fpnarrow-fortran -O1 -fopenmp -module-dir %t.modules
! RULES: bf16;Heat::STEP=fp32;outside=e8m9 -> step=23 outside=9
! LATER: bf16;flux=fp32;outside_=e8m9 -> flux=23 outside=9
! LATER: bf16;_QMheatPstep=fp32 -> step=23
! LATER: bf16;heat::*=fp32 -> step=23 flux=23
! LATER: bf16;tree:step=fp32 -> step=23 flux=23
! LATER: bf16;file:fortran.f90=fp32;step=e8m9 -> step=9 flux=23 outside=23
module heat
contains
  subroutine show(name, third)
    character(*) :: name
    real(8) :: third
    print '(a, "=", i0)', name, 52 - trailz(transfer(third, 0_8))
  end subroutine

  subroutine step(x)
    real(8) :: x
    call show('step', x / 3)
    call flux()
  contains
    subroutine flux()
      call show('flux', x / 3)
    end subroutine
  end subroutine
end module

subroutine outside(x)
  use heat
  real(8) :: x
  !$omp parallel num_threads(2) if(x > 0)
  !$omp critical
  call show('outside', x / 3)
  !$omp end critical
  !$omp end parallel
end subroutine

program study
  use heat
  call step(1d0)
  call outside(1d0)
end program
