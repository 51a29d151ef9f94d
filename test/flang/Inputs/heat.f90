! One step of heat flow on a plate, with some of what Fortran programs use.
module heat
  implicit none
  type plate
    character(len=12) :: name
    real, allocatable :: cells(:, :)
  end type
contains
  subroutine step(p, rate)
    type(plate), intent(inout) :: p
    real, intent(in) :: rate
    integer :: n, m
    n = size(p%cells, 1)
    m = size(p%cells, 2)
    p%cells(2:n-1, 2:m-1) = p%cells(2:n-1, 2:m-1) * (1 - 4 * rate) + rate * &
      (p%cells(:n-2, 2:m-1) + p%cells(3:, 2:m-1) + p%cells(2:n-1, :m-2) + p%cells(2:n-1, 3:))
    where (p%cells < 0) p%cells = 0
  end subroutine

  subroutine show(p)
    type(plate), intent(in) :: p
    integer :: row
    do row = 1, size(p%cells, 1)
      print *, trim(p%name), row, maxval(p%cells(row, :)), sum(p%cells(row, :))
    end do
  end subroutine
end module
