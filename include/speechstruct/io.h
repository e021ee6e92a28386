/** @file
 * The whole of libspeechstruct-io, which reads and writes files for the core library.
 */
#ifndef SPEECHSTRUCT_IO_H
#define SPEECHSTRUCT_IO_H

#include <speechstruct/io/annotation.h>
#include <speechstruct/io/audio.h>
#include <speechstruct/io/columns.h>
#include <speechstruct/io/export.h>
#include <speechstruct/io/job.h>
#include <speechstruct/io/mapping.h>
#include <speechstruct/io/output.h>
#include <speechstruct/io/placing.h>
#include <speechstruct/io/store.h>
#include <speechstruct/io/table.h>

#endif
