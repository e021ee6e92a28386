#include "io/numbers.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_POWERS = 22, /* of ten in a double */
    EXACT_DIGITS = 15,
    PARSED_DIGITS = 40
};

static const double POWERS[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The integer nearest to the exact value x 10^places, which is below 2^52. */
static inline uint64_t round_scaled(double value, int places) {
    double scaled = value * POWERS[places], whole = scaled + 0x1p52 - 0x1p52;
    if (fabs(scaled - whole) == 0.5) {
        double lost = fma(value, POWERS[places], -scaled);
        if (lost != 0)
            whole = scaled + copysign(0.5, lost);
    }
    return (uint64_t)(int64_t)whole;
}

/* The digits of n < 10^8, one a byte and the first lowest, by dividing all lanes at once. */
static inline uint64_t eight_digits(uint64_t n) {
    uint64_t fours = n / 10000 | (n % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007fU;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000fU;
    return tens | (twos - 10 * tens) << 8;
}

static inline void store_digits(char *out, uint64_t digits) {
    digits |= 0x3030303030303030U;
    digits = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? digits : __builtin_bswap64(digits);
    memcpy(out, &digits, sizeof digits);
}

static char *format_long(char *out, uint64_t n, int places) {
    char reversed[EXACT_POWERS + 2];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + n % 10);
        n /= 10;
    } while (n > 0 || count <= places);
    while (count > 0) {
        if (count == places)
            *out++ = '.';
        *out++ = reversed[--count];
    }
    return out;
}

/* Formats n / 10^places. */
static inline char *format_scaled(char *out, uint64_t n, int places) {
    if (n >= 100000000 || places > 7)
        return format_long(out, n, places);
    uint64_t digits = eight_digits(n);
    int zeros = __builtin_ctzll(digits | UINT64_C(1) << 8 * (7 - places)) / 8;
    store_digits(out, digits >> 8 * zeros);
    out += 8 - places - zeros;
    if (places == 0)
        return out;
    *out++ = '.';
    store_digits(out, digits >> 8 * (8 - places));
    return out + places;
}

/* The rare values: printf() finds the digits, and its decimal mark is replaced. */
static char *format_slowly(char *out, double value, int digits) {
    char text[SST_NUMBER_ROOM];
    int tried = digits ? digits : EXACT_DIGITS;
    do
        snprintf(text, sizeof text, "%.*g", tried, value);
    while (digits == 0 && strtod(text, NULL) != value && ++tried <= 17);
    for (const char *c = text; *c; c++) {
        if (is_digit(*c) || strchr("e+-", *c))
            *out++ = *c;
        else if (is_digit(c[1]))
            *out++ = '.';
    }
    return out;
}

char *sst_format_fixed(char *out, double value, int decimals) {
    if (fabs(value) * POWERS[decimals] >= 0x1p52)
        return format_slowly(out, value, 0);
    uint64_t n = round_scaled(fabs(value), decimals);
    *out = '-';
    return format_scaled(out + ((value < 0) & (n > 0)), n, decimals);
}

char *sst_format_number(char *out, double value, int digits) {
    if (value == 0) {
        *out = '0';
        return out + 1;
    }
    int kept = digits ? digits : EXACT_DIGITS;
    double size = fabs(value);
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    /* From the binary exponent comes the decimal one, or one less. */
    int places = kept - 1 - (((int)(bits >> 52) - 1023) * 78913 >> 18);
    if (kept > EXACT_DIGITS || places < 0 || places > EXACT_POWERS)
        return format_slowly(out, value, digits);
    places -= size * POWERS[places] >= POWERS[kept] - 0.25;
    uint64_t n = places < 0 ? 0 : round_scaled(size, places);
    if (places < 0 || places > kept + 3 || (double)(int64_t)n >= POWERS[kept] ||
        (digits == 0 && (double)(int64_t)n / POWERS[places] != size))
        return format_slowly(out, value, digits);
    for (; places > 0 && n % 10 == 0; places--)
        n /= 10;
    *out = '-';
    return format_scaled(out + (value < 0), n, places);
}

sst_number_text sst_formatted(double value, int digits) {
    sst_number_text formatted = {"undefined"};
    if (isfinite(value))
        *sst_format_number(formatted.text, value, digits) = '\0';
    return formatted;
}

/* Steps over a sign, U+2212 included, and says whether it was a minus. */
static bool take_sign(const char **next, const char *end) {
    if (end - *next >= 3 && memcmp(*next, "−", 3) == 0) {
        *next += 3;
        return true;
    }
    return *next < end && (**next == '+' || **next == '-') && *(*next)++ == '-';
}

static bool take_exponent(const char *next, const char *end, long *exponent) {
    if (next == end)
        return true;
    if (*next != 'e' && *next != 'E')
        return false;
    next++;
    bool negative = take_sign(&next, end);
    long power = 0;
    const char *first = next;
    for (; next < end && is_digit(*next); next++)
        power = power < 100000 ? 10 * power + (*next - '0') : power;
    *exponent += negative ? -power : power;
    return next == end && next > first;
}

bool sst_parse_number(const char *text, size_t length, double *value) {
    const char *next = text, *end = text + length;
    bool negative = take_sign(&next, end), in_fraction = false, any = false;
    char digits[PARSED_DIGITS + 24];
    int count = 0;
    uint64_t whole = 0;
    long exponent = 0;
    for (; next < end; next++) {
        if (!in_fraction && (*next == '.' || *next == ',')) {
            in_fraction = true;
            continue;
        }
        if (!is_digit(*next))
            break;
        any = true;
        exponent += (count == PARSED_DIGITS) - in_fraction;
        if (count < PARSED_DIGITS && (count > 0 || *next != '0')) {
            digits[count++] = *next;
            whole = 10 * whole + (uint64_t)(*next - '0');
        }
    }
    if (!any || !take_exponent(next, end, &exponent))
        return false;
    double size;
    if (count <= EXACT_DIGITS && labs(exponent) <= EXACT_POWERS) {
        size = exponent < 0 ? (double)whole / POWERS[-exponent] : (double)whole * POWERS[exponent];
    } else {
        /* With no decimal mark left, the locale has no say. */
        snprintf(digits + count, sizeof digits - (size_t)count, "e%ld", exponent);
        size = strtod(digits, NULL);
    }
    *value = negative && size > 0 ? -size : size;
    return isfinite(size);
}
