/* Stored bytes, structures and trees. */
#include "glue.h"

#include <string.h>

static void free_structure(SEXP holder) {
    sst_structure_free(R_ExternalPtrAddr(holder));
    R_ClearExternalPtr(holder);
}

static void free_bytes(SEXP holder) {
    sst_free(R_ExternalPtrAddr(holder));
    R_ClearExternalPtr(holder);
}

static void free_tree(SEXP holder) {
    sst_tree_free(R_ExternalPtrAddr(holder));
    R_ClearExternalPtr(holder);
}

static SEXP numbers_of(const double *values, size_t count) {
    SEXP numbers = Rf_allocVector(REALSXP, (R_xlen_t)count);
    memcpy(REAL(numbers), values, count * sizeof *values);
    return numbers;
}

static SEXP integers_of(const size_t *values, size_t count) {
    SEXP integers = Rf_allocVector(INTSXP, (R_xlen_t)count);
    for (size_t i = 0; i < count; i++)
        INTEGER(integers)[i] = (int)values[i];
    return integers;
}

SEXP glue_write(SEXP path, SEXP bytes) {
    sst_output *output;
    glue_check(sst_output_open(&output, CHAR(Rf_asChar(path))));
    sst_status status = sst_output_write(output, RAW(bytes), (size_t)XLENGTH(bytes));
    if (status == SST_OK)
        status = sst_output_commit(output);
    sst_output_free(output);
    glue_check(status);
    return R_NilValue;
}

SEXP glue_decode_structure(SEXP bytes) {
    SEXP holder = glue_holder(free_structure);
    sst_structure *structure;
    glue_check(sst_structure_decode(&structure, RAW(bytes), (size_t)XLENGTH(bytes)));
    R_SetExternalPtrAddr(holder, structure);
    size_t count = sst_structure_count(structure);
    SEXP parts = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"events", "distances", ""}));
    SEXP events = Rf_allocVector(STRSXP, (R_xlen_t)count);
    SET_VECTOR_ELT(parts, 0, events);
    for (size_t i = 0; i < count; i++)
        SET_STRING_ELT(events, (R_xlen_t)i, glue_text(sst_structure_events(structure)[i]));
    SET_VECTOR_ELT(parts, 1, numbers_of(sst_structure_distances(structure), count * count));
    free_structure(holder);
    UNPROTECT(2);
    return parts;
}

SEXP glue_encode_structure(SEXP names, SEXP distances) {
    SEXP holder = glue_holder(free_bytes);
    size_t count = (size_t)XLENGTH(names), size = 0;
    const char **events = (const char **)R_alloc(count, sizeof *events);
    for (size_t i = 0; i < count; i++)
        events[i] = Rf_translateCharUTF8(STRING_ELT(names, (R_xlen_t)i));
    sst_structure *structure;
    void *bytes = NULL;
    glue_check(sst_structure_from_distances(&structure, events, REAL(distances), count));
    sst_status status = sst_structure_encode(structure, &bytes, &size);
    sst_structure_free(structure);
    glue_check(status);
    R_SetExternalPtrAddr(holder, bytes);
    SEXP raw = glue_raw(bytes, size);
    free_bytes(holder);
    UNPROTECT(1);
    return raw;
}

SEXP glue_tree(SEXP distances) {
    SEXP holder = glue_holder(free_tree);
    size_t count = (size_t)Rf_nrows(distances);
    sst_tree *tree;
    glue_check(sst_tree_new(&tree, REAL(distances), count, NULL));
    R_SetExternalPtrAddr(holder, tree);
    SEXP parts = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"nodes", "heights", "order", ""}));
    SET_VECTOR_ELT(parts, 0, integers_of(sst_tree_merges(tree), 2 * (count - 1)));
    SET_VECTOR_ELT(parts, 1, numbers_of(sst_tree_heights(tree), count - 1));
    SET_VECTOR_ELT(parts, 2, integers_of(sst_tree_order(tree), count));
    free_tree(holder);
    UNPROTECT(2);
    return parts;
}
