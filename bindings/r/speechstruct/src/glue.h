/* The C calls behind the R functions. R's errors jump, so what is held across a call into R hangs
 * from an external pointer, whose finaliser frees it. */
#ifndef SPEECHSTRUCT_GLUE_H
#define SPEECHSTRUCT_GLUE_H

#define R_NO_REMAP
#define STRICT_R_HEADERS
#include <Rinternals.h>

#include <speechstruct/io.h>
#include <speechstruct/speechstruct.h>

/* A new pointer, protected, to which nothing is given yet. */
SEXP glue_holder(R_CFinalizer_t release);

/* An R error with the library's message, unless `status` is SST_OK. */
void glue_check(sst_status status);

/* UTF-8 as one of R's strings; NULL is NA. */
SEXP glue_text(const char *text);
SEXP glue_raw(const void *bytes, size_t size);

SEXP glue_run(SEXP name, SEXP inputs, SEXP rate, SEXP options, SEXP progress);
SEXP glue_write(SEXP path, SEXP bytes);
SEXP glue_decode_structure(SEXP bytes);
SEXP glue_encode_structure(SEXP names, SEXP distances);
SEXP glue_tree(SEXP distances);

#endif
