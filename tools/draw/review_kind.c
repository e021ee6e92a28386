/* speechstruct draw review */
#include "corpus/jobs/measure/measuring.h"
#include "draw/kinds.h"
#include "draw/review.h"
#include "draw/spectrogram.h"

#include <math.h>

/* In seconds: the sound that is shown on each side of a token, and the most of the token. */
static const double MARGIN = 0.05, LONGEST_HALF = 1;

typedef struct request {
    figure figure;
    sst_measuring measured;
    size_t wanted;
    review_sheet sheet;
} request;

static void declare(sst_job *job, void *state) {
    request *asked = state;
    add_figure_options(job, &asked->figure);
    asked->wanted = 24;
    sst_declare_size(job, "count", "N", &asked->wanted, 1, 400, "How many tokens to show.");
    sst_vowels_options_init(&asked->measured.options, sizeof asked->measured.options);
    sst_declare_measuring_options(job, &asked->measured);
}

static void find_usual(const sst_vowels *vowels, review_card *card) {
    const sst_vowel *own = card->vowel;
    for (size_t k = 0; k < REVIEW_FORMANTS; k++) {
        double sum = 0, count = 0;
        for (size_t i = 0; i < sst_vowels_count(vowels); i++) {
            const sst_vowel *other = sst_vowels_get(vowels, i);
            if (other->speaker_index == own->speaker_index && other != own && other->counted &&
                !other->stress == !own->stress && strcmp(other->symbol, own->symbol) == 0 &&
                k < other->resonance_count && !isnan(other->frequencies[k])) {
                sum += other->frequencies[k];
                count++;
            }
        }
        card->usual[k] = sum / count;
    }
}

static sst_status fill_card(request *asked, review_card *card) {
    const sst_vowel *vowel = card->vowel;
    sst_job *job = asked->measured.job;
    const sst_input *file = sst_token_input(&asked->measured, vowel);
    SST_TRY(sst_job_check(job));
    if (file->is_pipe)
        return SST_FAIL(SST_ERROR_DATA, "tokens are drawn from files, not from a pipe");
    find_usual(asked->measured.vowels, card);
    double highest = 3500;
    for (size_t k = 0; k < REVIEW_FORMANTS && k < vowel->resonance_count; k++)
        highest = fmax(highest, fmax(vowel->frequencies[k], card->usual[k]));
    card->top = 1000 * ceil((highest + 400) / 1000);
    card->seconds = (range){fmax(vowel->start, vowel->times[0] - LONGEST_HALF) - MARGIN,
                            fmin(vowel->end, vowel->times[0] + LONGEST_HALF) + MARGIN};
    range heard = {card->seconds.from + vowel->offset, card->seconds.to + vowel->offset};
    sst_recording opened = {0};
    sst_status status = sst_recording_start(&opened, &job->corpus, file);
    if (status == SST_OK)
        status = spectrogram_make(job, &card->spectrogram, opened.audio, heard, card->top);
    sst_recording_clear(&opened);
    return sst_in_file(status, file->path);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    review_sheet *sheet = &asked->sheet;
    SST_TRY(figure_check(&asked->figure));
    asked->measured.options.every_frame = 1;
    SST_TRY(sst_measuring_run(job, &asked->measured));
    if (asked->measured.done == 0)
        return SST_OK;
    const sst_vowels *vowels = asked->measured.vowels;
    size_t count = sst_vowels_count(vowels), *order = sst_job_array(job, count, sizeof *order);
    double *outliers = sst_job_array(job, count, sizeof *outliers);
    sheet->cards = sst_job_array(job, asked->wanted, sizeof *sheet->cards);
    SST_TRY(sst_job_check(job));
    SST_TRY(sst_vowels_outliers(vowels, outliers));
    SST_TRY(sst_vowels_review(vowels, order, &count));
    if (count == 0)
        return SST_FAIL(SST_ERROR_DATA, "no vowel is left to review");
    while (sheet->count < MIN(count, asked->wanted)) {
        size_t index = order[sheet->count];
        review_card *card = &sheet->cards[sheet->count++];
        *card = (review_card){.vowel = sst_vowels_get(vowels, index), .outlier = outliers[index]};
        SST_TRY(fill_card(asked, card));
    }
    return draw_review(&asked->figure, sheet);
}

static void release(void *state) {
    request *asked = state;
    for (size_t i = 0; i < asked->sheet.count; i++)
        cairo_surface_destroy(asked->sheet.cards[i].spectrogram);
    sst_measuring_release(&asked->measured);
}

const sst_job_kind review_kind = {
    {.name = "draw review",
     .summary = "a contact sheet of the vowels likeliest to be wrong.",
     .operands = "-o FILE PATH...",
     .description =
         "Draws the doubtful tokens of 'speechstruct measure' over their spectrograms: by "
         "turns the least certain, and the furthest from the rest of their speaker's "
         "vowel. Each is headed by its name for --corrections, and those that are "
         "corrected already are passed over. 'speechstruct measure --review N' lists "
         "the same tokens.",
     .examples = "speechstruct draw review -o review.pdf --stress 1 corpus"},
    sizeof(request),
    declare,
    run,
    release};
