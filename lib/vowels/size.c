/* The size of the structure of a speaker's vowels, with their formant tracks as features. */
#include "base/memory.h"
#include "vowels/table.h"

#include <speechstruct/structure.h>
#include <speechstruct/utterance.h>

#include <math.h>

static sst_status add_frames(sst_utterance *utterance, const sst_vowel *vowel, const float *values,
                             size_t count, size_t dimension) {
    sst_frames *frames = NULL;
    sst_labels *labels = NULL;
    sst_status status = sst_frames_new(&frames, values, NULL, count, dimension, 1, "formants");
    if (status == SST_OK)
        status = sst_labels_new(&labels, &(sst_interval){0, (double)count, vowel->symbol}, 1);
    if (status == SST_OK)
        status = sst_utterance_add(utterance, frames, labels, NULL);
    sst_labels_free(labels);
    sst_frames_free(frames);
    return status;
}

static sst_status add_token(sst_utterance *utterance, const sst_vowel *vowel) {
    size_t dimension = sst_min_size(vowel->resonance_count, SST_VOWEL_FORMANTS), count = 0;
    float *values = sst_allocate(vowel->frame_count, dimension * sizeof *values);
    if (!values)
        return SST_NO_MEMORY();
    for (size_t n = 0; n < vowel->frame_count; n++) {
        const float *row = vowel->track + n * vowel->resonance_count;
        if (!isnan(row[0] + row[dimension / 2] + row[dimension - 1]))
            memcpy(values + dimension * count++, row, dimension * sizeof *values);
    }
    sst_status status = count ? add_frames(utterance, vowel, values, count, dimension) : SST_OK;
    free(values);
    return status;
}

sst_status sst_speaker_measure_structure(const sst_speaker *speaker, sst_vowel_space *space) {
    sst_utterance *utterance;
    sst_structure *structure = NULL;
    sst_status status = sst_utterance_new(&utterance);
    for (const sst_token *token = speaker->first; token; token = token->next_of_speaker)
        if (status == SST_OK && token->vowel.counted && token->vowel.status != SST_VOWEL_CORRECTED)
            status = add_token(utterance, &token->vowel);
    if (status == SST_OK)
        status = sst_structure_new(&structure, utterance, NULL);
    if (status == SST_OK) {
        space->structure_size = sst_structure_size(structure);
        space->structure_count = sst_structure_count(structure);
    }
    sst_structure_free(structure);
    sst_utterance_free(utterance);
    return status == SST_ERROR_DATA ? SST_OK : status; /* too few frames leave the size NaN */
}
