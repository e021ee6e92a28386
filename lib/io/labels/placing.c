#include <speechstruct/io/placing.h>

#include "io/audio/audio.h"
#include "io/audio/mpeg.h"
#include "io/labels/annotation.h"
#include "io/paths.h"

#include <math.h>

enum {
    MOST_OFFSETS = 3,
    ENOUGH_PHONES = 400 /* of each speaker */
};

/* In seconds: lengths that agree up to an aligner's rounding, and sound kept past the last phone.
 */
static const double NEARLY = 0.03, MARGIN = 0.2;
/* In the log odds of sst_agreement::score: for a length that agrees to the sample, for one that
 * nearly does, and for the offset that is usual in such a file. */
static const double SAME_LENGTH = 8, NEAR_LENGTH = 2, USUAL = 2;
/* In dB: the least range of a channel with speech on it, how far it may be below another, how far
 * vowels are below a recording's peaks, and the least lead that tells channels apart. */
static const double LEAST_RANGE = 10, FAINTEST = 60, BELOW_PEAKS = 8, CLEAR_LEAD = 4;
/* Decibels for a unit of agreement a vowel. */
static const double AGREEMENT_WEIGHT = 7;

typedef struct placing {
    const sst_annotation *annotation;
    const sst_audio *audio;
    const sst_speaker_tiers *speakers;
    size_t count, channel_count;
    double offsets[MOST_OFFSETS], priors[MOST_OFFSETS];
    size_t offset_count;
    sst_envelope *envelopes[SST_MAX_CHANNELS];
    sst_agreement *agreements; /* by speaker, and then by channel */
} placing;

static void offer(placing *p, double offset, double prior) {
    p->offsets[p->offset_count] = offset;
    p->priors[p->offset_count++] = prior;
}

/* Praat's "Extract part" keeps the times of the long recording, and a WAV file cannot. */
static void offer_late_start(placing *p, double duration) {
    const sst_annotation *a = p->annotation;
    if (fabs(a->end - a->start - duration) < NEARLY) {
        offer(p, -a->start, 0);
        return;
    }
    offer(p, 0, USUAL);
    if (a->end > duration + NEARLY)
        offer(p, -a->start, 0);
}

static void offer_timing(placing *p, sst_timing timing, double prior) {
    double rate = p->audio->sound.info.samplerate, length = p->annotation->end * rate;
    double miss = fmax((double)timing.shortest - length, length - (double)timing.longest);
    bool is_exact = timing.shortest == timing.longest && miss < 1;
    offer(p, (double)timing.offset / rate,
          prior + (is_exact                   ? SAME_LENGTH
                   : miss < NEARLY * rate / 3 ? NEAR_LENGTH
                                              : 0));
}

/* An MP3 was labelled on the original, in Praat, or in a program that decodes as we do. */
static void offer_decoder_delays(placing *p) {
    const sst_sound *sound = &p->audio->sound;
    sst_timing original = sst_mpeg_original(sound);
    offer_timing(p, original, USUAL);
    if (original.offset == 0 && p->priors[0] >= SAME_LENGTH)
        return;
    offer_timing(p, sst_mpeg_in_praat(sound), 0);
    if (original.offset != 0)
        offer_timing(p, (sst_timing){0, sound->promised, sound->promised}, 0);
}

static void find_offsets(placing *p) {
    double duration = (double)sst_audio_length(p->audio) / sst_audio_sample_rate(p->audio);
    if (p->annotation->start != 0 && duration > 0)
        offer_late_start(p, duration);
    else if (p->audio->sound.mpeg)
        offer_decoder_delays(p);
    else
        offer(p, 0, 0);
}

/* The survey has left out channels that only repeat another, but may miss a rare speaker's. */
static bool needs_channels(const placing *p) {
    size_t heard = 0;
    for (size_t c = 0; c < p->channel_count; c++)
        heard += p->audio->mix.weights[c] != 0;
    return p->audio->options.channel == 0 && p->channel_count > 1 && (heard > 1 || p->count > 1);
}

static double time_enough(const placing *p) {
    double until = 0;
    for (size_t s = 0; s < p->count; s++) {
        const sst_labels *phones = p->speakers[s].phones->labels;
        const sst_interval *intervals = sst_labels_intervals(phones);
        for (size_t i = 0, seen = 0; i < sst_labels_count(phones) && seen < ENOUGH_PHONES; i++)
            if (!sst_label_is_pause(intervals[i].text))
                until = fmax(until, intervals[i].end), seen++;
    }
    return until + MARGIN - fmin(p->annotation->start, 0);
}

/* `frames` holds a block of all channels, and then one of a single channel. */
static sst_status fill_envelopes(placing *p, sst_sound *sound, float *frames) {
    size_t block = sst_block_frames(sound), channels = p->channel_count, got = block;
    float *samples = frames + block * channels;
    if ((size_t)sound->info.channels != channels || block != sst_block_frames(&p->audio->sound))
        return SST_FAIL(SST_ERROR_FILE, "the file changed while it was being read");
    for (size_t c = 0; c < channels; c++)
        SST_TRY(sst_envelope_new(&p->envelopes[c], sound->info.samplerate));
    for (double end = time_enough(p) * sound->info.samplerate;
         got == block && (double)sound->position < end;) {
        SST_TRY(sst_sound_read(sound, p->audio->options.channel, frames, block, &got));
        for (size_t c = 0; c < channels; c++) {
            for (size_t i = 0; i < got; i++)
                samples[i] = frames[i * channels + c];
            SST_TRY(sst_envelope_push(p->envelopes[c], samples, got));
        }
    }
    return SST_OK;
}

static sst_status listen(placing *p) {
    sst_sound sound;
    float *frames =
        sst_allocate(sst_block_frames(&p->audio->sound) * (p->channel_count + 1), sizeof *frames);
    p->agreements = sst_allocate(p->count * p->channel_count, sizeof *p->agreements);
    sst_status status = sst_sound_open(&sound, p->audio->path, p->audio->options.raw_sample_rate);
    if (status == SST_OK)
        status = frames && p->agreements ? fill_envelopes(p, &sound, frames) : SST_NO_MEMORY();
    sst_sound_close(&sound);
    free(frames);
    return sst_in_file(status, p->audio->path);
}

/* `total` receives the sum over speakers of the score on their best channel. */
static sst_status try_offset(placing *p, double offset, double *total) {
    *total = 0;
    for (size_t s = 0; s < p->count; s++) {
        double best = -INFINITY;
        for (size_t c = 0; c < p->channel_count; c++) {
            sst_agreement *found = &p->agreements[s * p->channel_count + c];
            SST_TRY(sst_labels_agreement(p->speakers[s].phones->labels, p->envelopes[c], offset,
                                         found));
            if (found->peak_level - found->floor_level >= LEAST_RANGE)
                best = fmax(best, found->score);
        }
        *total += isfinite(best) ? best : 0;
    }
    return SST_OK;
}

static sst_status choose_offset(placing *p, bool can_listen, double *offset) {
    double best = -INFINITY;
    for (size_t i = 0; i < p->offset_count; i++) {
        double total = 0;
        if (can_listen && p->offset_count > 1)
            SST_TRY(try_offset(p, p->offsets[i], &total));
        if (total + p->priors[i] > best)
            best = total + p->priors[i], *offset = p->offsets[i];
    }
    return SST_OK;
}

/* A speaker is at home on a channel where their labels fit and nobody is louder, whatever its gain.
 * NaN if there is nothing to hear. */
static double merit(const placing *p, size_t speaker, size_t channel) {
    const sst_agreement *own = &p->agreements[speaker * p->channel_count + channel];
    double loudest = own->peak_level - BELOW_PEAKS;
    for (size_t c = 0; c < p->channel_count; c++)
        if (own->peak_level < p->agreements[c].peak_level - FAINTEST)
            return NAN;
    if (own->vowel_count == 0 || own->peak_level - own->floor_level < LEAST_RANGE)
        return NAN;
    for (size_t s = 0; s < p->count; s++)
        loudest = fmax(loudest, p->agreements[s * p->channel_count + channel].vowel_level);
    return own->vowel_level - loudest + AGREEMENT_WEIGHT * own->score / (double)own->vowel_count;
}

/* Of the channels that are about the best, the loudest; or 0 if all are. */
static int choose_channel(const placing *p, size_t speaker) {
    const sst_agreement *own = &p->agreements[speaker * p->channel_count];
    double merits[SST_MAX_CHANNELS], best = -INFINITY;
    for (size_t c = 0; c < p->channel_count; c++)
        best = fmax(best, merits[c] = merit(p, speaker, c));
    size_t chosen = SIZE_MAX, good = 0;
    for (size_t c = 0; c < p->channel_count; c++)
        if (merits[c] > best - CLEAR_LEAD &&
            (good++ == 0 || own[c].vowel_level > own[chosen].vowel_level))
            chosen = c;
    return good == 0 || good == p->channel_count ? 0 : (int)chosen + 1;
}

static sst_status place(placing *p, double *offset, int *channels) {
    bool can_listen = !p->audio->sound.is_pipe && strcmp(p->audio->path, "-") != 0;
    bool by_channel = channels && can_listen && needs_channels(p);
    find_offsets(p);
    if (can_listen && (by_channel || p->offset_count > 1))
        SST_TRY(listen(p));
    SST_TRY(choose_offset(p, can_listen, offset));
    double total;
    if (by_channel)
        SST_TRY(try_offset(p, *offset, &total));
    for (size_t s = 0; channels && s < p->count; s++)
        channels[s] = by_channel ? choose_channel(p, s) : p->audio->options.channel;
    return SST_OK;
}

sst_status sst_annotation_place(sst_annotation *annotation, const sst_audio *audio,
                                const sst_speaker_tiers *speakers, size_t count, double *offset,
                                int *channels) {
    if (!annotation || !audio || (!speakers && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "placing labels needs them, their speakers and the audio");
    placing p = {annotation, audio, speakers, count,
                 .channel_count = (size_t)sst_audio_channel_count(audio)};
    double found = 0;
    sst_status status = place(&p, &found, channels);
    for (size_t c = 0; c < p.channel_count; c++)
        sst_envelope_free(p.envelopes[c]);
    free(p.agreements);
    SST_TRY(status);
    for (size_t t = 0; found != 0 && t < annotation->tier_count; t++)
        SST_TRY(sst_in_file(sst_labels_shift((sst_labels *)annotation->tiers[t].labels, found),
                            annotation->path));
    if (offset)
        *offset = found;
    return SST_OK;
}

sst_status sst_annotation_check(const sst_annotation *annotation, const sst_speaker_tiers *speakers,
                                size_t count, const sst_envelope *envelope, double duration) {
    if (!annotation || (!speakers && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "checking labels needs them and their speakers");
    const sst_tier *wrong = NULL;
    for (size_t s = 0; s < count; s++) {
        sst_fit fit;
        SST_TRY(sst_labels_fit(speakers[s].phones->labels, envelope, duration, &fit));
        if (fit == SST_FIT_GOOD)
            return SST_OK;
        wrong = fit == SST_FIT_WRONG ? speakers[s].phones : wrong;
    }
    if (!wrong)
        return SST_OK;
    return SST_FAIL(
        SST_ERROR_DATA,
        "%s: the vowels of tier \"%s\" do not lie on the recording's vowels; the labels "
        "are another take's, or one of the two files was edited",
        annotation->path, wrong->name);
}
