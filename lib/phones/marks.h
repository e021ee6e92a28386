/* What surrounds a phone's symbol in a label, and the labels that are no phones. */
#ifndef SST_PHONES_MARKS_H
#define SST_PHONES_MARKS_H

#include <speechstruct/phones.h>

#include "base/span.h"

/* Kaldi adds a phone's place in its word, as in AH0_B. */
sst_span sst_without_place(sst_span label);
/* A pause, a noise, or else unknown. */
sst_phone_kind sst_silence_kind(sst_span label);

/* Each removes what it finds from `symbol`, and leaves at least one character. */
int sst_take_stress_mark(sst_span *symbol);  /* -1 if there is none */
int sst_take_stress_digit(sst_span *symbol); /* the same */
sst_span sst_take_tone(sst_span *symbol, bool digits_too);

#endif
