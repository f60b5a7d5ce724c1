// Dense products and solves, small and large.
#include <Eigen/Dense>
#include <cstdio>

int main() { // NOLINT(bugprone-exception-escape): out of memory may end a benchmark
  const int size = 160;
  const Eigen::MatrixXd a =
      Eigen::MatrixXd::Random(size, size) + size * Eigen::MatrixXd::Identity(size, size);
  Eigen::MatrixXd x = Eigen::MatrixXd::Random(size, size);
  for (int round = 0; round < 15; round++)
    x = a.partialPivLu().solve(a * x);
  const Eigen::Matrix3d turn =
      Eigen::AngleAxisd(0.1, Eigen::Vector3d(1, 2, 3).normalized()).matrix();
  Eigen::Vector3d point(1, 0, 0);
  for (int step = 0; step < 1000000; step++)
    point = (turn * point).normalized();
  std::printf("%g %g\n", x.norm(), point.x());
}
