#include "vtr/network/kernels.h"

#include "frontend/shuffle.h"

#if defined(__SSE2__) && !defined(__AVX2__)
#include <emmintrin.h>
#endif

/* Newer processors multiply and add in one instruction. Others with the same vectors do not, so it
 * is written out, and the compiler is not told of it. Older compilers lack the AVX2 form. */
#if defined(__AVX512F__)
#define FUSING "avx512vnni"
#define FUSED(name, sums, a, b) __asm__(name " %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b))
#elif defined(__AVX2__) && (__GNUC__ >= 11 || __clang_major__ >= 19)
#define FUSING "avxvnni"
#define FUSED(name, sums, a, b) __asm__("%{vex%} " name " %2, %1, %0" : "+x"(sums) : "x"(a), "x"(b))
#endif

enum {
    ROWS = SST_LANES == 16 ? 8 : 6, /* of a tile, whose sums fill three quarters of the registers */
    VECTORS = SST_LANES == 16 ? 3 : 2,
    FINE_END = 80, /* bins */
    MIDDLE_END = 160,
    RUMBLE_BINS = 2
};

typedef sst_fixed vfixed __attribute__((vector_size(2 * SST_LANES)));
typedef uint8_t vbytes __attribute__((vector_size(SST_LANES)));
typedef uint32_t vbits __attribute__((vector_size(sizeof(vint))));
typedef int16_t vwords __attribute__((vector_size(sizeof(vint))));

/* Compilers change the width of lanes one lane at a time, so x86's instructions are named. */
#if SST_LANES == 16
#define WIDENED(v) (vint) _mm512_cvtepi16_epi32((__m256i)(v))
#define AS_FIXED(v) (vfixed) _mm512_cvtepi32_epi16((__m512i)(v))
#define AS_BYTES(v) (vbytes) _mm512_cvtepi32_epi8((__m512i)(v))
#elif SST_LANES == 8
#define WIDENED(v) (vint) _mm256_cvtepi16_epi32((__m128i)(v))
#define PACKED(v)                                                                                  \
    _mm_packs_epi32(_mm256_castsi256_si128((__m256i)(v)), _mm256_extracti128_si256((__m256i)(v), 1))
#define AS_FIXED(v) (vfixed) PACKED(v)
#define AS_BYTES(v) (vbytes) _mm_packus_epi16(PACKED(v), PACKED(v))[0]
#else
#define WIDENED(v) __builtin_convertvector(v, vint)
#define AS_FIXED(v) __builtin_convertvector(v, vfixed)
#define AS_BYTES(v) __builtin_convertvector(AS_FIXED(v), vbytes)
#endif
#ifdef SST_X86
typedef long long vlongs __attribute__((vector_size(sizeof(vint))));
#endif

SST_INLINE vfloat load_fixed(const sst_fixed *from) {
    vfixed v;
    memcpy(&v, from, sizeof v);
    return __builtin_convertvector(WIDENED(v), vfloat);
}

SST_INLINE vint rounded(vfloat v, float least, float most) {
    v = v_min(v_max(v, v_splat(least)), v_splat(most));
#ifdef SST_X86
    return (vint)SST_X86(cvtps_epi32)(v);
#else
    const vfloat rounder = v_splat(0x1.8p23F); /* leaves the nearest integer in the low bits */
    return (vint)(v + rounder) - (vint)rounder;
#endif
}

SST_INLINE void store_fixed(sst_fixed *to, vfloat v) {
    vint whole = rounded(v, -INT16_MAX, INT16_MAX);
    vfixed narrow = AS_FIXED(whole);
    memcpy(to, &narrow, sizeof narrow);
}

SST_INLINE void store_bytes(uint8_t *to, vfloat v) {
    vint whole = rounded(v, 0, UINT8_MAX);
    vbytes narrow = AS_BYTES(whole);
    memcpy(to, &narrow, sizeof narrow);
}

static void mean_pairs(const float *from, size_t pairs, float *to) {
    for (size_t i = 0; i < pairs; i += SST_LANES) {
        vfloat low = v_load(from + 2 * i), high = v_load(from + 2 * i + SST_LANES);
        v_store(to + i, 0.5F * (V_PICK(low, high, EVEN_LANES) + V_PICK(low, high, ODD_LANES)));
    }
}

static float bands(const float *spectrum, sst_fixed *features) {
    enum {
        PAIRS = (MIDDLE_END - FINE_END) / 2
    };
    _Alignas(64) float power[SST_FEATURES + SST_MAX_LANES], pairs[6 * SST_MAX_LANES];
    memcpy(power, spectrum, FINE_END * sizeof(float));
    mean_pairs(spectrum + FINE_END, 6 * SST_MAX_LANES, pairs);
    memcpy(power + FINE_END, pairs, PAIRS * sizeof(float));
    mean_pairs(spectrum + MIDDLE_END, 3 * SST_MAX_LANES, pairs);
    mean_pairs(pairs, PAIRS / 2, power + FINE_END + PAIRS);
    memset(power, 0, RUMBLE_BINS * sizeof(float));
    memset(power + SST_BANDS, 0, (SST_FEATURES - SST_BANDS) * sizeof(float));
    vfloat sums = {0};
    for (size_t i = 0; i < SST_FEATURES; i += SST_LANES)
        sums += v_load(power + i);
    float total = v_sum(sums), share = 1 / total;
    for (size_t i = 0; i < SST_FEATURES; i += SST_LANES)
        store_fixed(features + i, (v_log(v_load(power + i) * share + 1e-7F) + 8) * (SST_UNIT / 3));
    return v_log(v_splat(total))[0];
}

/* Each lane holds two 16-bit values. Gives the sum of their two products. */
SST_INLINE vint word_products(vint a, vint b) {
#ifdef SST_X86
    return (vint)SST_X86(madd_epi16)((vlongs)a, (vlongs)b);
#else
    return ((vint)((vbits)a << 16) >> 16) * ((vint)((vbits)b << 16) >> 16) + (a >> 16) * (b >> 16);
#endif
}

/* Likewise for four bytes, the first factors unsigned. */
SST_INLINE vint byte_products(vint a, vint b) {
#ifdef __AVX2__
    return word_products((vint)SST_X86(maddubs_epi16)((vlongs)a, (vlongs)b), 0x10001 + (vint){0});
#else
    vwords even = (vwords)(a & 0xff00ff) * ((vwords)((vbits)b << 8) >> 8);
    vwords odd = (vwords)(a >> 8 & 0xff00ff) * ((vwords)b >> 8);
    return word_products((vint)(even + odd), 0x10001 + (vint){0});
#endif
}

/* Which instructions multiply; the compiler knows it in each copy of the loops. */
typedef struct arithmetic {
    bool fused, of_bytes;
} arithmetic;

SST_INLINE vint add_products(arithmetic kind, vint sums, vint inputs, vint weights) {
#ifdef FUSING
    if (kind.fused && kind.of_bytes)
        FUSED("vpdpbusd", sums, inputs, weights);
    if (kind.fused && !kind.of_bytes)
        FUSED("vpdpwssd", sums, inputs, weights);
    if (kind.fused)
        return sums;
#endif
    sums += kind.of_bytes ? byte_products(inputs, weights) : word_products(inputs, weights);
#if SST_LANES == 8
    __asm__("" : "+x"(sums)); /* or the products wait in memory for their sums */
#endif
    return sums;
}

SST_INLINE void finish(int rows, const sst_layer *layer, const sst_results *to, size_t row,
                       size_t column, const vint *products) {
#define EACH_SUM _Pragma("GCC unroll 24") for (size_t i = 0; i < (size_t)rows * VECTORS; i++)
#define COLUMN (column + i % VECTORS * SST_LANES)
#define AT ((row + i / VECTORS) * layer->outputs + COLUMN)
#define SUM                                                                                        \
    (__builtin_convertvector(products[i], vfloat) * v_load(layer->steps + COLUMN) +                \
     v_load(layer->biases + COLUMN))
    if (to->reals) {
        EACH_SUM v_store(to->reals + AT, SUM * (1 / SST_UNIT));
    } else if (!to->fixed) {
        EACH_SUM store_bytes(to->bytes + AT, SUM * (SST_BYTE_UNIT / SST_UNIT));
    } else {
        vfloat least = v_splat(to->rectified ? 0 : -INT16_MAX);
        EACH_SUM {
            vfloat sum = v_max(SUM, least) + (to->base ? load_fixed(to->base + AT) : v_splat(0));
            store_fixed(to->fixed + AT, sum);
            if (to->bytes)
                store_bytes(to->bytes + AT, sum * v_load(to->narrowing + COLUMN) + SST_BYTE_ZERO);
        }
    }
}

SST_INLINE void apply_tile(arithmetic kind, int rows, const sst_layer *layer, const sst_results *to,
                           size_t row, size_t column, size_t width) {
    const char *matrix = (const char *)layer->matrix + column / SST_PANEL * SST_PANEL * width +
                         4 * (column % SST_PANEL);
    size_t apart = SST_LANES == SST_PANEL ? SST_PANEL * width : sizeof(vint);
    vint sums[ROWS * VECTORS];
#pragma GCC unroll 24
    for (int i = 0; i < rows * VECTORS; i++)
        sums[i] = (vint){0};
    for (const sst_piece *piece = layer->pieces; piece < layer->pieces + 3 && piece->width;
         piece++) {
        const char *input = (const char *)piece->rows + row * piece->stride;
        for (const char *last = input + piece->width; input < last;
             input += 4, matrix += 4 * SST_PANEL) {
            vint weights[VECTORS];
            SST_UNROLL
            for (int v = 0; v < VECTORS; v++)
                memcpy(&weights[v], matrix + v * apart, sizeof(vint));
            SST_UNROLL
            for (int r = 0; r < rows; r++) {
                int32_t group;
                memcpy(&group, input + r * piece->stride, sizeof group);
                SST_UNROLL
                for (int v = 0; v < VECTORS; v++)
                    sums[r * VECTORS + v] =
                        add_products(kind, sums[r * VECTORS + v], group + (vint){0}, weights[v]);
            }
        }
    }
    finish(rows, layer, to, row, column, sums);
}

SST_INLINE void apply_tiles(arithmetic kind, const sst_layer *given, size_t rows,
                            const sst_results *results) {
    const sst_layer layer = *given; /* copies, which the stores cannot alias */
    const sst_results to = *results;
    size_t width = layer.pieces[0].width + layer.pieces[1].width + layer.pieces[2].width;
    for (size_t column = 0; column < layer.outputs; column += VECTORS * SST_LANES) {
        size_t row = 0;
        for (; row + ROWS <= rows; row += ROWS)
            apply_tile(kind, ROWS, &layer, &to, row, column, width);
        for (; row + 3 <= rows; row += 3)
            apply_tile(kind, 3, &layer, &to, row, column, width);
        for (; row < rows; row++)
            apply_tile(kind, 1, &layer, &to, row, column, width);
    }
}

SST_INLINE void apply_with(bool fused, const sst_layer *layer, size_t rows,
                           const sst_results *results) {
    if (layer->of_bytes)
        apply_tiles((arithmetic){fused, true}, layer, rows, results);
    else
        apply_tiles((arithmetic){fused, false}, layer, rows, results);
}

static void apply(const sst_layer *layer, size_t rows, const sst_results *results) {
#ifdef FUSING
    if (__builtin_cpu_supports(FUSING)) {
        apply_with(true, layer, rows, results);
        return;
    }
#endif
    apply_with(false, layer, rows, results);
}

static void exponentiate(float *values, size_t count) {
    for (size_t i = 0; i < count; i += SST_LANES)
        v_store(values + i, v_exp(v_load(values + i)));
}

static void add_features(const sst_fixed *features, float weight, float *sums, float *squares) {
    for (size_t i = 0; i < SST_FEATURES; i += SST_LANES) {
        vfloat value = load_fixed(features + i) * (1 / SST_UNIT), weighted = value * weight;
        v_store(sums + i, v_load(sums + i) + weighted);
        if (squares)
            v_store(squares + i, v_load(squares + i) + weighted * value);
    }
}

static void add_hidden(const uint8_t *hidden, size_t count, float weight, float *sums) {
    for (size_t i = 0; i < count; i += SST_LANES) {
        vbytes bytes;
        memcpy(&bytes, hidden + i, sizeof bytes);
        vint whole = WIDENED(__builtin_convertvector(bytes, vfixed));
        v_store(sums + i, v_load(sums + i) +
                              __builtin_convertvector(whole, vfloat) * (weight / SST_BYTE_UNIT));
    }
}

const sst_network_kernels SST_KERNELS(sst_network_kernels) = {bands, apply, exponentiate,
                                                              add_features, add_hidden};
