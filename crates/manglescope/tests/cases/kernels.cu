// typedefs come from the host
__global__ void widths(__INT64_TYPE__, __SIZE_TYPE__, __WINT_TYPE__, long double*, wchar_t) {}
template <int...> struct Sizes;
__global__ void sizes(Sizes<sizeof(long), sizeof(wchar_t), (char(-1) < 0)>*) {}

// spellings do not
__global__ void brain(__bf16*, __bf16*) {}
__global__ void list(__builtin_va_list*) {}

// scopes and linkage
namespace grid { __global__ void step(float*, float*) {} }
extern "C" __global__ void plain(int) {}
static __global__ void own(int) {}
__global__ void __attribute__((launch_bounds(64))) bounded() {}
void launch() { own<<<1, 1>>>(0); }

// templates are instantiated by a launch
template <class T, int N> __global__ void reduce(T*, T*) {}
template <class T> __host__ T blocks(T n) { return n; }
template <class T> void run(T* p) { reduce<T, 8><<<blocks(1), 32 >> 1>>>(p, p); }
template <class T> __global__ void fill(T) {}
template __global__ void reduce<char, 1>(char*, char*);
void launch(double* p) { run(p); fill<<<1, 1>>>(p); fill<short><<<1, 1, 0, 0>>>(1); }

// kernels as arguments
__global__ void inner(int) {}
template <void (*K)(int)> __global__ void outer() {}
template <void (*K)(int)> void call() {}
void launch() { outer<inner><<<1, 1>>>(); call<inner>(); }

// execution spaces
void on_host(int) {}
__device__ void on_device(int) {}
__host__ __device__ void on_both(int) {}
__device__ void twice(int) {}
void twice(int) {}
struct Cell { __device__ void grow(); void print(); };
__device__ void Cell::grow() {}
void Cell::print() {}
template <class T> __device__ T lane(T x) { return x; }
__global__ void use(int* p) { *p = lane(*p); }

// variables
int counter;
__device__ int total;
namespace grid { __constant__ float weights[4]; }
__global__ void tile() { __shared__ int cells[4]; static int calls; cells[0] = calls++; }

// tables
struct OnHost { OnHost(); virtual void run(); };
OnHost::OnHost() {}
void OnHost::run() {}
struct OnDevice { __device__ OnDevice(); __device__ virtual void run(); };
__device__ OnDevice::OnDevice() {}
__device__ void OnDevice::run() {}

// each side has its macro
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
__host__ __device__ void side(float) {}
#else
__host__ __device__ void side(double) {}
#endif

// lambdas are numbered on both sides
template <class F> __global__ void apply(F f) { f(1); }
void launch(int n) {
  apply<<<1, 1>>>([n] __device__ (int) {});
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  apply<<<1, 1>>>([n] __device__ (long) {});
#endif
  apply<<<1, 1>>>([n] __device__ (int) {});
}
