// Eigen's kernels use SSE2 intrinsics by default, and inline assembly for their fma with AVX.
// REQUIRES: eigen, x86_64, avx2, fma
// DEFINE: %{build} = fpnarrow-c++ -O1 -DNDEBUG -isystem /usr/include/eigen3 -fpnarrow-math=error %s
// RUN: %{build} -o %t && %S/Inputs/judge %t 5
// RUN: %{build} -mavx2 -mfma -o %t && %S/Inputs/judge %t 5
// RUN: %{build} -mavx2 -mfma -fpnarrow-format=float-float -o %t && %t | grep -c 'wide, precise' | grep 5
// RUN: llvm-objdump -d %t | not grep -E %x86_double_instruction
#include "Inputs/narrow.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

int main() {
  constexpr int size = 29;
  const Eigen::MatrixXd a = Eigen::MatrixXd::NullaryExpr(
      size, size, [](Eigen::Index i, Eigen::Index j) { return 1.0 / double(1 + i + 2 * j); });
  const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(size, size);

  Eigen::MatrixXd gram = identity;
  gram.noalias() += a.transpose() * a;
  judge("product", gram.data(), gram.size(), gram.trace() - size - a.squaredNorm());

  const Eigen::VectorXd right = gram * Eigen::VectorXd::Constant(size, 1.0 / 3);
  const Eigen::VectorXd solution = gram.llt().solve(right);
  judge("cholesky", solution.data(), size, solution.sum() - size / 3.0);

  const double reductions[] = {right.dot(solution), right.norm(), right.prod()};
  judge("reductions", reductions, 3, reductions[0] - right.sum() / 3);

  const Eigen::ArrayXd roots = right.array().sqrt();
  judge("roots", roots.data(), size, (roots * roots - right.array()).abs().sum());

  const Eigen::ArrayXcd z = right.array() * std::complex<double>(0.3, 0.7);
  const Eigen::ArrayXcd cubes = z * z * z / z.conjugate();
  judge("complex", cubes.data(), size, (cubes * z.conjugate() / (z * z) - z).abs2().sqrt().sum());
}
