/* Vectors of the width that the file is being compiled for. Rows that kernels walk are padded to
 * SST_MAX_LANES floats, so that one layout serves every instruction set. */
#ifndef SST_BASE_VECTOR_H
#define SST_BASE_VECTOR_H

#include <stdint.h>
#include <string.h>

#define SST_MAX_LANES 16
#if defined(__AVX512F__)
#define SST_LANES 16
#define SST_X86(operation) _mm512_##operation
#elif defined(__AVX2__)
#define SST_LANES 8
#define SST_X86(operation) _mm256_##operation
#elif defined(__SSE2__)
#define SST_LANES 4
#define SST_X86(operation) _mm_##operation
#else
#define SST_LANES 4
#endif
#ifdef __AVX2__
#include <immintrin.h>
#elif defined(SST_X86)
#include <xmmintrin.h>
#endif
#define SST_DOUBLE_LANES (SST_LANES / 2)

#define SST_INLINE static inline __attribute__((always_inline, unused))
#define SST_UNROLL _Pragma("GCC unroll 16")

#ifdef _WIN32
#define SST_VECTOR __attribute__((vector_size(4 * SST_LANES), aligned(16)))
#else
#define SST_VECTOR __attribute__((vector_size(4 * SST_LANES)))
#endif

typedef float vfloat SST_VECTOR;
typedef int32_t vint SST_VECTOR;
typedef double vdouble SST_VECTOR;

SST_INLINE vfloat v_load(const float *from) {
    vfloat v;
    memcpy(&v, from, sizeof v);
    return v;
}

SST_INLINE void v_store(float *to, vfloat v) {
    memcpy(to, &v, sizeof v);
}

SST_INLINE vdouble v_load_double(const double *from) {
    vdouble v;
    memcpy(&v, from, sizeof v);
    return v;
}

SST_INLINE void v_store_double(double *to, vdouble v) {
    memcpy(to, &v, sizeof v);
}

SST_INLINE vfloat v_splat(float x) {
    return x - (vfloat){0};
}

SST_INLINE vfloat v_select(vint mask, vfloat yes, vfloat no) {
    return (vfloat)((mask & (vint)yes) | (~mask & (vint)no));
}

/* x86 has one instruction for each of these, which compilers do not find. */
SST_INLINE vfloat v_max(vfloat a, vfloat b) {
#ifdef SST_X86
    return SST_X86(max_ps)(a, b);
#else
    return v_select(a > b, a, b);
#endif
}

SST_INLINE vfloat v_min(vfloat a, vfloat b) {
#ifdef SST_X86
    return SST_X86(min_ps)(a, b);
#else
    return v_select(a < b, a, b);
#endif
}

/* Halves of a vector are combined down to four lanes, which every instruction set has. */
typedef float vquad __attribute__((vector_size(16)));
typedef int32_t vquad_mask __attribute__((vector_size(16)));

SST_INLINE float v_sum(vfloat v) {
    vquad quads[SST_LANES / 4];
    memcpy(quads, &v, sizeof v);
    SST_UNROLL
    for (int i = 1; i < SST_LANES / 4; i++)
        quads[0] += quads[i];
    return (quads[0][0] + quads[0][2]) + (quads[0][1] + quads[0][3]);
}

SST_INLINE float v_largest(vfloat v) {
    vquad quads[SST_LANES / 4];
    memcpy(quads, &v, sizeof v);
    SST_UNROLL
    for (int i = 1; i < SST_LANES / 4; i++) {
        vquad_mask more = quads[i] > quads[0];
        quads[0] = (vquad)((more & (vquad_mask)quads[i]) | (~more & (vquad_mask)quads[0]));
    }
    float even = quads[0][0] > quads[0][2] ? quads[0][0] : quads[0][2];
    float odd = quads[0][1] > quads[0][3] ? quads[0][1] : quads[0][3];
    return even > odd ? even : odd;
}

/* e^x to a relative 1e-6, with x held to [-80, 80] so that no result is denormal or infinite. */
SST_INLINE vfloat v_exp(vfloat x) {
    const float rounder = 0x1.8p23F;
    x = v_min(v_max(x, v_splat(-80)), v_splat(80));
    vfloat shifted = x * 1.44269504F + rounder;
    vfloat twos = shifted - rounder;
    vfloat r = x - twos * 0.693359375F + twos * 2.12194440e-4F;
    vfloat series = 1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720));
    series = 1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * series)));
    typedef uint32_t vbits SST_VECTOR;
    return (vfloat)((vbits)series + ((vbits)shifted << 23));
}

/* ln x for positive normal x, from the series of atanh((m - 1) / (m + 1)) with m near 1. */
SST_INLINE vfloat v_log(vfloat x) {
    vint twos = ((vint)x - 0x3f3504f3) >> 23;
    vfloat m = (vfloat)((vint)x - twos * (1 << 23));
    vfloat s = (m - 1) / (m + 1), s2 = s * s;
    vfloat series = s * (2 + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7))));
    return series + __builtin_convertvector(twos, vfloat) * 0.693147181F;
}

#endif
