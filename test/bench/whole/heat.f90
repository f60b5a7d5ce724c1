! Heat flow on a plate, in array syntax.
program heat
  implicit none
  integer, parameter :: n = 200
  real(8) :: u(n, n), v(n, n)
  integer :: step
  u = 20
  u(1, :) = 100
  v = u
  do step = 1, 1000
    v(2:n-1, 2:n-1) = 0.2d0 * (u(2:n-1, 2:n-1) + u(1:n-2, 2:n-1) + u(3:n, 2:n-1) &
                               + u(2:n-1, 1:n-2) + u(2:n-1, 3:n))
    u = v
  end do
  print *, u(10, n / 2)
end program
