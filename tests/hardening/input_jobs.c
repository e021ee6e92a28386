#include "hardening/job.h"

#include <stdio.h>
#include <stdlib.h>

static void inventories(run *r) {
    sst_inventory *inventory = NULL;
    char text[200];
    if (STEP(r, sst_inventory_new(&inventory)))
        r->status = sst_inventory_add(inventory, given.phones);
    for (int i = 0; i < 70 && r->status == SST_OK; i++) {
        snprintf(text, sizeof text, "word%d.", i);
        r->status = sst_inventory_add_label(inventory, text, 1);
    }
    if (r->status == SST_OK) {
        sst_alphabet alphabet = sst_inventory_alphabet(inventory, text, sizeof text);
        digest_number(r, (double)sst_inventory_unknown(inventory, alphabet, text, sizeof text));
        digest_text(r, text);
    }
    sst_inventory_free(inventory);
}

static void fits(run *r) {
    sst_envelope *envelope = NULL;
    sst_agreement agreement;
    sst_fit fit;
    if (STEP(r, sst_envelope_new(&envelope, given.speech->rate)) &&
        STEP(r, sst_envelope_push(envelope, given.speech->samples, given.speech->sample_count)) &&
        STEP(r, sst_labels_agreement(given.phones, envelope, 0.01, &agreement)) &&
        STEP(r, sst_labels_fit(given.phones, envelope, 0, &fit)))
        digest_number(r, agreement.score + fit);
    sst_envelope_free(envelope);
}

static void read_and_place(run *r, const char *text) {
    char path[PATH_BYTES], sound[PATH_BYTES];
    FILE *file = fopen(path_in(path, r->folder, "labels.txt"), "wb");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        abort();
    sst_annotation *annotation = NULL;
    sst_audio *audio = NULL;
    sst_speaker_tiers *speakers = NULL;
    size_t count = 0;
    if (STEP(r, sst_annotation_read(&annotation, path, NULL)) &&
        STEP(r, sst_annotation_speakers(annotation, NULL, &speakers, &count)) &&
        STEP(r, sst_audio_open(&audio, path_in(sound, given.folder, "speech.wav"), NULL)) &&
        STEP(r, sst_annotation_place(annotation, audio, speakers, count, NULL, NULL)))
        digest_labels(r, speakers->phones->labels);
    free(speakers);
    sst_audio_free(audio);
    sst_annotation_free(annotation);
    remove(path);
}

static void other_programs_labels(run *r) {
    read_and_place(
        r, "{\"start\": 0.5, \"end\": 99, \"tiers\": {\"x\": {\"entries\": [[1, 1.5, \"a\"]]}}}");
    read_and_place(r, "call A 0.5 0.25 a\ncall B 1 0.25 i\n");
    read_and_place(r, "phones\tAnn\t0.5\t0.75\t0.25\ta\n");
    read_and_place(r, "Begin Time - ss.msec\tEnd Time - ss.msec\tphones\n0.5\t0.75\ta\n");
    read_and_place(r, "<ANNOTATION_DOCUMENT><TIME_SLOT TIME_SLOT_ID='1' TIME_VALUE='5'/>"
                      "<TIME_SLOT TIME_SLOT_ID='2' TIME_VALUE='90'/><TIER TIER_ID='phones'>"
                      "<ALIGNABLE_ANNOTATION TIME_SLOT_REF1='1' TIME_SLOT_REF2='2'>"
                      "<ANNOTATION_VALUE>a</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
                      "</ANNOTATION_DOCUMENT>");
}

const job input_jobs[] = {
    {"inventories", inventories},
    {"fits", fits},
    {"other programs' labels", other_programs_labels},
    {0},
};
