/* Each vowel gives evidence by its level, and by its lead over each obstruent beside it. The sum is
 * then set against what the same labels score when they are slid along the recording, which allows
 * for noise and for labels that were never very good. Nothing is asked of pauses, or of long
 * consonants, since people often label only what they need. */
#include <speechstruct/phones.h>

#include "base/memory.h"
#include "labels/envelope.h"

#include <math.h>
#include <stdbool.h>

enum {
    FEWEST_VOWELS = 3,
    MANY_VOWELS = 50,
    SLIDES = 16,
    LOWEST_LEVEL = -200, /* in dB */
    LEVELS = 400
};

static const double LONGEST_OBSTRUENT = 0.25, SAME_END = 0.05; /* seconds */
/* Ranges of level, in dB, of a sound with no speech to find and of a clean recording. */
static const double FLAT = 15, CLEAN = 40;
/* How far below the recording's peaks one speaker's may be. */
static const double QUIETEST_SPEAKER = 25;

typedef enum role {
    PAUSE,
    VOWEL,
    OBSTRUENT,
    OTHER
} role;

typedef struct trial {
    const sst_interval *intervals;
    size_t count, frame_count;
    double offset;
    unsigned char *roles;
    float *levels;
    size_t first, end; /* the frames from the first phone to the last */
    double reference;  /* the speaker's peaks */
    double usual_lead; /* of a vowel over an obstruent, that tells nothing either way */
    double range;
    sst_agreement found;
} trial;

typedef struct histogram {
    size_t counts[LEVELS], total;
} histogram;

static void add_levels(histogram *h, const float *levels, size_t first, size_t end) {
    for (size_t t = first; t < end; t++, h->total++)
        h->counts[(size_t)fminf(fmaxf(levels[t] - LOWEST_LEVEL, 0), LEVELS - 1)]++;
}

static double quantile(const histogram *h, double share) {
    double left = share * (double)h->total;
    for (int i = 0; i < LEVELS; i++) {
        if (h->counts[i] > 0 && left <= (double)h->counts[i])
            return LOWEST_LEVEL + i + left / (double)h->counts[i];
        left -= (double)h->counts[i];
    }
    return LOWEST_LEVEL;
}

static double clamp(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

static size_t frame_at(const trial *t, double time) {
    return (size_t)clamp(round((time + t->offset) * SST_ENVELOPE_RATE), 0, (double)t->frame_count);
}

static void find_roles(trial *t, sst_alphabet alphabet) {
    uint64_t obstruent = sst_phone_class("obstruent"), glottal = sst_phone_class("glottal");
    for (size_t i = 0; i < t->count; i++) {
        const sst_interval *each = &t->intervals[i];
        double middle = ((each->start + each->end) / 2 + t->offset) * SST_ENVELOPE_RATE;
        if (middle < 0 || middle >= (double)t->frame_count || each->end == each->start)
            continue;
        sst_phone phone = sst_phone_read(each->text, alphabet);
        bool closed = (phone.classes & obstruent) && !(phone.classes & glottal) &&
                      each->end - each->start < LONGEST_OBSTRUENT;
        t->roles[i] = phone.kind == SST_PHONE_VOWEL   ? VOWEL
                      : phone.kind >= SST_PHONE_PAUSE ? PAUSE
                      : closed                        ? OBSTRUENT
                                                      : OTHER;
    }
}

static void find_levels(trial *t) {
    histogram all = {0}, own = {0};
    add_levels(&all, t->levels, 0, t->frame_count);
    t->first = t->frame_count;
    for (size_t i = 0; i < t->count; i++) {
        if (t->roles[i] == PAUSE)
            continue;
        size_t first = frame_at(t, t->intervals[i].start), end = frame_at(t, t->intervals[i].end);
        add_levels(&own, t->levels, sst_max_size(first, t->end), end);
        t->first = sst_min_size(t->first, sst_min_size(first, t->frame_count - 1));
        t->end = sst_max_size(t->end, sst_max_size(end, t->first + 1));
    }
    double peak = quantile(&all, 0.95);
    t->found.peak_level = quantile(&all, 0.98);
    t->found.floor_level = quantile(&all, 0.05);
    t->range = peak - t->found.floor_level;
    t->reference = fmax(quantile(&own, 0.93), peak - QUIETEST_SPEAKER);
    t->usual_lead = clamp((t->range - FLAT) / 3, 0, 6);
}

/* Over the middle half of an interval, slid round the labelled stretch by `slide` frames. */
static double level_of(const trial *t, const sst_interval *interval, size_t slide) {
    double quarter = (interval->end - interval->start) / 4, sum = 0;
    size_t first = frame_at(t, interval->start + quarter),
           end = frame_at(t, interval->end - quarter);
    size_t count = sst_min_size(sst_max_size(end, first + 1) - first, SST_ENVELOPE_RATE);
    for (size_t i = 0; i < count; i++)
        sum += t->levels[t->first + (first - t->first + i + slide) % (t->end - t->first)];
    return sum / (double)count;
}

/* The slopes and bounds follow the log likelihood ratios of aligned and of mismatched sentences. */
static sst_agreement score(const trial *t, size_t slide) {
    sst_agreement sum = t->found;
    sum.score = sum.vowel_level = 0;
    sum.vowel_count = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (t->roles[i] != VOWEL)
            continue;
        double level = level_of(t, &t->intervals[i], slide);
        sum.vowel_count++;
        sum.vowel_level += level;
        sum.score += clamp((level - t->reference + 12) / 7, -3, 0.7);
        for (size_t j = i - (i > 0); j <= i + 1 && j < t->count; j++)
            if (t->roles[j] == OBSTRUENT)
                sum.score += clamp(
                    (level - level_of(t, &t->intervals[j], slide) - t->usual_lead) / 4, -3, 1.2);
    }
    sum.vowel_level = sum.vowel_count > 0 ? sum.vowel_level / (double)sum.vowel_count : NAN;
    return sum;
}

static void end_trial(trial *t) {
    free(t->roles);
    free(t->levels);
}

static sst_status start_trial(trial *t, const sst_labels *phones, const sst_envelope *envelope,
                              double offset) {
    sst_alphabet alphabet;
    SST_TRY(sst_labels_alphabet(phones, &alphabet));
    *t = (trial){sst_labels_intervals(phones), sst_labels_count(phones),
                 sst_envelope_count(envelope), .offset = offset};
    t->roles = sst_allocate(t->count, sizeof *t->roles);
    t->levels = sst_allocate(t->frame_count, sizeof *t->levels);
    if (!t->roles || !t->levels) {
        end_trial(t);
        return SST_NO_MEMORY();
    }
    sst_envelope_sonority(envelope, t->levels);
    find_roles(t, alphabet);
    find_levels(t);
    t->found = score(t, 0);
    return SST_OK;
}

sst_status sst_labels_agreement(const sst_labels *phones, const sst_envelope *envelope,
                                double offset, sst_agreement *agreement) {
    if (!phones || !envelope || !agreement || !isfinite(offset))
        return SST_FAIL(SST_ERROR_ARGUMENT, "agreement needs labels, an envelope and an offset");
    trial t;
    SST_TRY(start_trial(&t, phones, envelope, offset));
    *agreement = t.found;
    end_trial(&t);
    return SST_OK;
}

/* In standard deviations of the slid scores. */
static double lead_over_chance(const trial *t) {
    double sum = 0, squares = 0;
    for (size_t k = 1; k <= SLIDES; k++) {
        double slid = score(t, (t->end - t->first) * k / (SLIDES + 1)).score;
        sum += slid;
        squares += slid * slid;
    }
    double mean = sum / SLIDES;
    return (t->found.score - mean) / (sqrt(fmax(squares / SLIDES - mean * mean, 0)) + 0.5);
}

/* The score below which a tier that does no better than chance is wrong. A tier's end tells
 * something if it is the recording's, is past it, or closes a pause. */
static double lowest_score(const trial *t, double duration) {
    const sst_interval *last = &t->intervals[t->count - 1];
    bool is_sure = t->range >= CLEAN || t->found.vowel_count >= MANY_VOWELS;
    if (duration > 0 && fabs(last->end - duration) <= SAME_END)
        return is_sure ? -12 : -INFINITY;
    if (duration > 0 && (last->end > duration || sst_label_is_pause(last->text)))
        return is_sure ? 0.2 * fmax((double)t->found.vowel_count - 10, 0) : -6;
    return is_sure ? -6 : -20;
}

static sst_fit judge(const trial *t, double duration) {
    if (t->found.vowel_count < FEWEST_VOWELS || t->range < FLAT)
        return SST_FIT_UNKNOWN;
    /* Right labels on a clean recording lead by more, the more of them there are. */
    double lead = t->range < CLEAN ? 2 : clamp(0.55 * sqrt((double)t->found.vowel_count), 2, 4);
    double lowest = lowest_score(t, duration);
    /* A tier that ends in the wrong place, and whose vowels score badly too, gets no benefit of the
     * doubt: sentences of one length have much the same rhythm. */
    lead = lowest >= 0 && t->range >= CLEAN && t->found.score < 0 ? 4 : lead;
    if (t->found.score < lowest && lead_over_chance(t) < lead)
        return SST_FIT_WRONG;
    return t->found.score >= 0 ? SST_FIT_GOOD : SST_FIT_UNKNOWN;
}

sst_status sst_labels_fit(const sst_labels *phones, const sst_envelope *envelope, double duration,
                          sst_fit *fit) {
    if (!phones || !envelope || !fit)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a fit needs labels, an envelope and a place for it");
    trial t;
    SST_TRY(start_trial(&t, phones, envelope, 0));
    *fit = judge(&t, duration);
    end_trial(&t);
    return SST_OK;
}

const char *sst_fit_name(sst_fit fit) {
    static const char *const names[] = {"unknown", "good", "wrong"};
    return (size_t)fit < sizeof names / sizeof *names ? names[fit] : NULL;
}
