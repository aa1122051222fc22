#include <c10/cuda/CUDAException.h>
#include <torch/extension.h>
namespace py = pybind11;
using torch::Tensor;
#define CHECK_INPUT(x) TORCH_CHECK(x.is_cuda(), #x " must be on the GPU")
template <typename scalar_t, int TILE>
__global__ void product(const scalar_t *a, const scalar_t *b, scalar_t *out,
                        int h, int w, int inner) {
  int col = blockIdx.x * TILE + threadIdx.x,
      row = blockIdx.y * TILE + threadIdx.y;
  if (row >= h || col >= w)
    return;
  scalar_t sum = 0;
  for (int j = 0; j < inner; j++)
    sum += a[row * inner + j] * b[j * w + col];
  out[row * w + col] = sum;
}
Tensor matmul(Tensor a, Tensor b) {
  CHECK_INPUT(a);
  auto out = torch::zeros({a.size(0), b.size(1)}, a.options());
  const int tile = 8;
  dim3 threads(tile, tile), blocks((b.size(1) + 7) / 8, (a.size(0) + 7) / 8);
  AT_DISPATCH_FLOATING_TYPES(
      a.scalar_type(), "matmul", ([&] {
        product<scalar_t, tile><<<blocks, threads>>>(
            a.data_ptr<scalar_t>(), b.data_ptr<scalar_t>(),
            out.data_ptr<scalar_t>(), a.size(0), b.size(1), a.size(1));
      }));
  return out;
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("matmul", &matmul, py::arg("a"), py::arg("b"));
}
