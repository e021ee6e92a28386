/* Compiles KERNEL for AVX-512, as avx2.h does for AVX2. */
#define SST_ISA_SUFFIX avx512
#if defined(__x86_64__) && defined(__clang__)
#include <immintrin.h>
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,fma"))),    \
                             apply_to = function)
#define __AVX2__ 1
#define __AVX512F__ 1
#include KERNEL
#pragma clang attribute pop
#elif defined(__x86_64__)
#pragma GCC target("avx512f,avx512dq,avx512bw,avx512vl,fma")
#include KERNEL
#else
typedef int no_kernel;
#endif
