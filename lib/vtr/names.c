/* The words for the tracker's enumerations. */
#include <speechstruct/trainer.h>

#define NAME(value, ...)                                                                           \
    static const char *const names[] = {__VA_ARGS__};                                              \
    return (size_t)(value) < sizeof names / sizeof *names ? names[value] : NULL

const char *sst_frame_status_name(sst_frame_status status) {
    NAME(status, "none", "inferred", "measured");
}

const char *sst_decoder_name(sst_decoder_kind decoder) {
    NAME(decoder, "smooth", "viterbi", "greedy");
}

const char *sst_preset_name(sst_preset preset) {
    NAME(preset, "default", "paper");
}

const char *sst_training_form_name(sst_training_form form) {
    NAME(form, "states", "tied");
}

const char *sst_pass_outcome_name(sst_pass_outcome outcome) {
    NAME(outcome, "channel", "improved", "converged", "discarded");
}
