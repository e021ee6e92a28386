/* A chart of vowels, turned to match their heights and backness. */
#include <speechstruct/chart.h>
#include <speechstruct/phones.h>

#include "base/memory.h"

#include <math.h>

enum {
    LEAST_VOWELS = 3
};

static sst_status find_alphabet(const char *const *names, size_t count, sst_alphabet *alphabet) {
    sst_inventory *inventory = NULL;
    sst_status status = sst_inventory_new(&inventory);
    for (size_t i = 0; i < count && status == SST_OK; i++)
        status = sst_inventory_add_label(inventory, names[i], 1);
    if (status == SST_OK)
        *alphabet = sst_inventory_alphabet(inventory, NULL, 0);
    sst_inventory_free(inventory);
    return status;
}

static double is(const sst_phone *phone, const char *class_name) {
    return (phone->classes & sst_phone_class(class_name)) != 0;
}

sst_status sst_chart_orient_vowels(double *points, const char *const *names, size_t count,
                                   int *oriented) {
    if (!points || !names)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a chart needs points and names");
    sst_alphabet alphabet = SST_ALPHABET_AUTO;
    SST_TRY(find_alphabet(names, count, &alphabet));
    double *places = sst_allocate(count, 2 * sizeof *places);
    if (!places)
        return SST_NO_MEMORY();
    size_t vowels = 0;
    for (size_t i = 0; i < count; i++) {
        sst_phone phone = sst_phone_read(names[i], alphabet);
        places[2 * i] = is(&phone, "monophthong") ? is(&phone, "back") - is(&phone, "front") : NAN;
        places[2 * i + 1] = is(&phone, "high") - is(&phone, "low");
        vowels += !isnan(places[2 * i]);
    }
    sst_status status = SST_OK;
    if (vowels >= LEAST_VOWELS)
        status = sst_chart_align(points, places, count, 2);
    double centre[2] = {0};
    for (size_t cell = 0; cell < 2 * count && vowels >= LEAST_VOWELS; cell++)
        centre[cell % 2] += points[cell] / (double)count;
    for (size_t cell = 0; cell < 2 * count; cell++)
        points[cell] -= centre[cell % 2];
    if (oriented)
        *oriented = vowels >= LEAST_VOWELS;
    free(places);
    return status;
}
