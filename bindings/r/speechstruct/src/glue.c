#include "glue.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <string.h>

SEXP glue_holder(R_CFinalizer_t release) {
    SEXP holder = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(holder, release);
    return holder;
}

void glue_check(sst_status status) {
    if (status != SST_OK)
        Rf_errorcall(R_NilValue, "%s", sst_error_message());
}

SEXP glue_text(const char *text) {
    return text ? Rf_mkCharCE(text, CE_UTF8) : NA_STRING;
}

SEXP glue_raw(const void *bytes, size_t size) {
    SEXP raw = Rf_allocVector(RAWSXP, (R_xlen_t)size);
    memcpy(RAW(raw), bytes, size);
    return raw;
}

#define CALL(name, arguments)                                                                      \
    { #name, (DL_FUNC)(void (*)(void))glue_##name, arguments }

attribute_visible void R_init_speechstruct(DllInfo *library);
void R_init_speechstruct(DllInfo *library) {
    static const R_CallMethodDef calls[] = {
        CALL(run, 5),  CALL(write, 2), CALL(decode_structure, 1), CALL(encode_structure, 2),
        CALL(tree, 1), {NULL, NULL, 0}};
    R_registerRoutines(library, NULL, calls, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
}
