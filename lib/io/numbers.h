/* Numbers to text and back: the digits of printf() and strtod(), but quicker, and with a decimal
 * point in every locale. */
#ifndef SST_IO_NUMBERS_H
#define SST_IO_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    SST_NUMBER_ROOM = 48 /* bytes that formatting a number may touch */
};

/* These format a finite value at `out` and return its end, which is not terminated. Zero has no
 * sign. `decimals` is 0 to 9; `digits` is 1 to 17, or 0 for as many as identify the value. */
char *sst_format_fixed(char *out, double value, int decimals);
char *sst_format_number(char *out, double value, int digits);

/* The same as a string, for a printf() argument: sst_formatted(x, 6).text. */
typedef struct sst_number_text {
    char text[SST_NUMBER_ROOM];
} sst_number_text;
sst_number_text sst_formatted(double value, int digits);

/* Reads a finite decimal number that fills the `length` bytes at `text`. Its decimal mark may be a
 * point or a comma. */
bool sst_parse_number(const char *text, size_t length, double *value);

#endif
