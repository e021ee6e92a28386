/* The contact sheet: doubtful tokens, each over its spectrogram. */
#ifndef DRAW_REVIEW_H
#define DRAW_REVIEW_H

#include "draw/panel.h"

#include <speechstruct/measure.h>

enum {
    REVIEW_FORMANTS = 3
};

typedef struct review_card {
    const sst_vowel *vowel;
    double outlier;
    double usual[REVIEW_FORMANTS]; /* the means of the speaker's vowel, or NaN */
    range seconds;                 /* in the labels' times */
    double top;                    /* Hz */
    cairo_surface_t *spectrogram;
} review_card;

typedef struct review_sheet {
    review_card *cards;
    size_t count;
} review_sheet;

sst_status draw_review(const figure *options, const review_sheet *sheet);

#endif
