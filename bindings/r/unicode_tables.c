/* Prints libunistring's knowledge of Unicode as C tables, for the R package's stand-in. */
#include <stdio.h>
#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>

enum {
    CHARACTERS = 0x110000
};

static ucs4_t compositions[CHARACTERS][3];

static void print_row(ucs4_t key, const ucs4_t *values, size_t count) {
    printf("{0x%x,{", (unsigned)key);
    for (size_t i = 0; i < count; i++)
        printf("%s0x%x", i ? "," : "", (unsigned)values[i]);
    puts("}},");
}

static int compare_pairs(const void *first, const void *second) {
    const ucs4_t *a = first, *b = second;
    return a[0] != b[0] ? (int)a[0] - (int)b[0] : (int)a[1] - (int)b[1];
}

static void print_pairs(void) {
    size_t count = 0;
    puts("static const row decompositions[] = {");
    for (ucs4_t c = 0; c < CHARACTERS; c++) {
        ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
        int length = uc_canonical_decomposition(c, parts);
        if (length > 0)
            print_row(c, parts, (size_t)length);
        if (length == 2 && uc_composition(parts[0], parts[1]) == c) {
            compositions[count][0] = parts[0];
            compositions[count][1] = parts[1];
            compositions[count++][2] = c;
        }
    }
    qsort(compositions, count, sizeof *compositions, compare_pairs);
    puts("};\nstatic const row compositions[] = {");
    for (size_t i = 0; i < count; i++)
        print_row(compositions[i][0], compositions[i] + 1, 2);
    puts("};");
}

int main(void) {
    puts("/* Generated from the Unicode Character Database, by way of libunistring. */");
    print_pairs();
    puts("static const row classes[] = {");
    for (ucs4_t c = 0; c < CHARACTERS; c++)
        if (uc_combining_class(c))
            print_row(c, &(ucs4_t){(ucs4_t)uc_combining_class(c)}, 1);
    puts("};\nstatic const row foldings[] = {");
    for (ucs4_t c = 0; c < CHARACTERS; c++) {
        ucs4_t folded[8];
        size_t length = 8;
        if (uc_is_property_cased(c) && u32_casefold(&c, 1, NULL, NULL, folded, &length) &&
            folded[0] != c)
            print_row(c, folded, length);
    }
    puts("};");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
