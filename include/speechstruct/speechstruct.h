/** @file
 * The whole of libspeechstruct. File access is in speechstruct/io.h and its own library.
 */
#ifndef SPEECHSTRUCT_SPEECHSTRUCT_H
#define SPEECHSTRUCT_SPEECHSTRUCT_H

#include <speechstruct/assessment.h>
#include <speechstruct/chart.h>
#include <speechstruct/codebook.h>
#include <speechstruct/common.h>
#include <speechstruct/comparison.h>
#include <speechstruct/fit.h>
#include <speechstruct/frames.h>
#include <speechstruct/frontend.h>
#include <speechstruct/labels.h>
#include <speechstruct/measure.h>
#include <speechstruct/merger.h>
#include <speechstruct/mixture.h>
#include <speechstruct/model.h>
#include <speechstruct/phones.h>
#include <speechstruct/realign.h>
#include <speechstruct/scale.h>
#include <speechstruct/scores.h>
#include <speechstruct/selection.h>
#include <speechstruct/structure.h>
#include <speechstruct/summary.h>
#include <speechstruct/tracker.h>
#include <speechstruct/tracks.h>
#include <speechstruct/trainer.h>
#include <speechstruct/tree.h>
#include <speechstruct/utterance.h>
#include <speechstruct/voice.h>

#endif
