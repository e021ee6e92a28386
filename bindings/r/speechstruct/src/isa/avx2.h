/* Compiles KERNEL as -mavx2 -mfma would. It only runs where the processor has them. */
#define SST_ISA_SUFFIX avx2
#if defined(__x86_64__) && defined(__clang__)
#include <immintrin.h>
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#define __AVX2__ 1
#include KERNEL
#pragma clang attribute pop
#elif defined(__x86_64__)
#pragma GCC target("avx2,fma")
#include KERNEL
#else
typedef int no_kernel;
#endif
