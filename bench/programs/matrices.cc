/* build: -fno-exceptions -DNDEBUG -DEIGEN_DONT_VECTORIZE -ffp-contract=off -I/usr/include/eigen3 */
/* Eigen's expression templates: products, sums and reductions of large and of small matrices. */
#include "common.h"
#include <Eigen/Core>

enum { N = 96 };

/* Small integers keep each sum exact, in whatever order a compiler's cache sizes put it. */
template <typename M> static void fill(M &m)
{
  for (int j = 0; j < m.cols(); j++)
    for (int i = 0; i < m.rows(); i++)
      m(i, j) = (int)(rnd() % 9) - 4;
}

static void large()
{
  Eigen::MatrixXd a(N, N), b(N, N), c(N, N);
  Eigen::VectorXd x(N), y(N);
  fill(a), fill(b), fill(x);
  c.noalias() = a * b;
  for (int k = 0; k < 12; k++) {
    c = c + 2 * a - b.cwiseProduct(a);
    y.noalias() = c * x;
    mix_word((int)y.sum());
  }
  mix_word((int)(c.array().abs() + b.transpose().array()).maxCoeff());
}

static void small()
{
  Eigen::Matrix4f m[16], total = Eigen::Matrix4f::Zero();
  Eigen::Vector4f v;
  for (auto &each : m)
    fill(each);
  fill(v);
  for (int k = 0; k < 8000; k++) {
    total += m[k % 16] * m[k / 16 % 16] - m[k % 7].transpose();
    mix_word((int)(m[k % 16] * v).dot(v));
  }
  mix_word((int)total.trace());
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 500 * scale_of(argc, argv); r++) {
    large();
    small();
  }
  return report();
}
