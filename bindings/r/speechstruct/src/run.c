/* One job. Its callbacks come on R's own thread. */
#include "glue.h"

#include <setjmp.h>
#include <string.h>
#include <time.h>

static const double POLL_SECONDS = 0.05;

typedef struct caller {
    SEXP progress, unwinding;
    const char *stage;
    double fraction, due;
    int jumped;
    jmp_buf back;
} caller;

static void free_job(SEXP holder) {
    sst_job_free(R_ExternalPtrAddr(holder));
    R_ClearExternalPtr(holder);
}

static void free_columns(SEXP holder) {
    sst_columns_free(R_ExternalPtrAddr(holder));
    R_ClearExternalPtr(holder);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static SEXP call_r(void *context) {
    const caller *from = context;
    R_CheckUserInterrupt();
    SEXP stage = PROTECT(Rf_mkString(from->stage));
    SEXP fraction = PROTECT(Rf_ScalarReal(from->fraction));
    Rf_eval(PROTECT(Rf_lang3(from->progress, stage, fraction)), R_BaseEnv);
    UNPROTECT(3);
    return R_NilValue;
}

static void stop_jump(void *context, Rboolean jumping) {
    if (jumping)
        longjmp(((caller *)context)->back, 1);
}

/* An interrupt or an error is held back until the job's threads have ended. */
static int poll_r(void *context, const char *stage, double fraction) {
    caller *from = context;
    if (from->jumped || seconds() < from->due)
        return from->jumped;
    from->stage = stage;
    from->fraction = fraction;
    from->due = seconds() + POLL_SECONDS;
    if (setjmp(from->back))
        from->jumped = 1;
    else
        R_UnwindProtect(call_r, from, stop_jump, from, from->unwinding);
    return from->jumped;
}

static const char *name_at(SEXP values, R_xlen_t index) {
    return CHAR(STRING_ELT(Rf_getAttrib(values, R_NamesSymbol), index));
}

/* Each input is named by its path, and holds NULL or its samples. */
static sst_status prepare(sst_job *job, SEXP inputs, double rate, SEXP options) {
    sst_status status = SST_OK;
    for (R_xlen_t i = 0; status == SST_OK && i < XLENGTH(options); i++)
        status = sst_job_set(job, name_at(options, i), CHAR(STRING_ELT(options, i)));
    for (R_xlen_t i = 0; status == SST_OK && i < XLENGTH(inputs); i++) {
        SEXP given = VECTOR_ELT(inputs, i);
        if (Rf_isNull(given)) {
            status = sst_job_add_path(job, name_at(inputs, i));
            continue;
        }
        size_t count = (size_t)XLENGTH(given);
        const double *values = REAL(given);
        float *samples = (float *)R_alloc(count + 1, sizeof *samples);
        for (size_t n = 0; n < count; n++)
            samples[n] = (float)values[n];
        status = sst_job_add_samples(job, name_at(inputs, i), samples, count, rate);
    }
    return status;
}

static SEXP cells_of(const sst_column *column, R_xlen_t rows) {
    SEXP cells = PROTECT(Rf_allocVector(column->type == SST_COLUMN_NUMBER    ? REALSXP
                                        : column->type == SST_COLUMN_INTEGER ? INTSXP
                                                                             : STRSXP,
                                        rows));
    SEXP levels = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)column->level_count));
    for (size_t i = 0; i < column->level_count; i++)
        SET_STRING_ELT(levels, (R_xlen_t)i, glue_text(column->levels[i]));
    if (column->type == SST_COLUMN_NUMBER) {
        double *numbers = REAL(cells);
        for (R_xlen_t i = 0; i < rows; i++)
            numbers[i] = ISNAN(column->numbers[i]) ? NA_REAL : column->numbers[i];
    } else if (column->type == SST_COLUMN_TEXT) {
        for (R_xlen_t i = 0; i < rows; i++) {
            int32_t level = column->integers[i];
            SET_STRING_ELT(cells, i, level < 0 ? NA_STRING : STRING_ELT(levels, level));
        }
    } else if (rows) {
        memcpy(INTEGER(cells), column->integers, (size_t)rows * sizeof(int));
    }
    UNPROTECT(2);
    return cells;
}

static SEXP columns_of(sst_job *job) {
    SEXP holder = glue_holder(free_columns), list = R_NilValue;
    sst_columns *columns = sst_job_take_columns(job);
    R_SetExternalPtrAddr(holder, columns);
    if (columns) {
        R_xlen_t count = 0;
        while (sst_columns_get(columns, (size_t)count))
            count++;
        list = PROTECT(Rf_allocVector(VECSXP, count));
        SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
        for (R_xlen_t i = 0; i < count; i++) {
            const sst_column *column = sst_columns_get(columns, (size_t)i);
            SET_STRING_ELT(names, i, glue_text(column->name));
            SET_VECTOR_ELT(list, i, cells_of(column, (R_xlen_t)sst_columns_row_count(columns)));
        }
        Rf_setAttrib(list, R_NamesSymbol, names);
        UNPROTECT(2);
    }
    free_columns(holder);
    UNPROTECT(1);
    return list;
}

static SEXP products_of(const sst_job *job) {
    R_xlen_t count = 0;
    while (sst_job_product(job, (size_t)count))
        count++;
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
    for (R_xlen_t i = 0; i < count; i++) {
        const sst_product *made = sst_job_product(job, (size_t)i);
        SEXP parts = Rf_mkNamed(VECSXP, (const char *[]){"kind", "name", "bytes", ""});
        SET_VECTOR_ELT(list, i, parts);
        SET_VECTOR_ELT(parts, 0, Rf_mkString(made->kind));
        SET_VECTOR_ELT(parts, 1, Rf_ScalarString(glue_text(made->name)));
        SET_VECTOR_ELT(parts, 2, glue_raw(made->bytes, made->size));
    }
    UNPROTECT(1);
    return list;
}

/* A matrix with a row for each: severity, cause, subject and message. */
static SEXP problems_of(const sst_job *job) {
    static const char *const severities[] = {"note", "warning", "failure"};
    int count = 0;
    while (sst_job_problem(job, (size_t)count))
        count++;
    SEXP matrix = PROTECT(Rf_allocMatrix(STRSXP, count, 4));
    for (R_xlen_t i = 0; i < count; i++) {
        const sst_problem *found = sst_job_problem(job, (size_t)i);
        const char *cells[] = {severities[found->severity],
                               found->status ? sst_status_name(found->status) : NULL,
                               found->subject, found->message};
        for (R_xlen_t k = 0; k < 4; k++)
            SET_STRING_ELT(matrix, k * count + i, glue_text(cells[k]));
    }
    UNPROTECT(1);
    return matrix;
}

SEXP glue_run(SEXP name, SEXP inputs, SEXP rate, SEXP options, SEXP progress) {
    SEXP holder = glue_holder(free_job);
    caller from = {.progress = progress, .unwinding = PROTECT(R_MakeUnwindCont())};
    sst_job *job;
    glue_check(sst_job_new(&job, CHAR(Rf_asChar(name))));
    R_SetExternalPtrAddr(holder, job);
    sst_job_on_progress(job, poll_r, &from);
    sst_status status = prepare(job, inputs, Rf_asReal(rate), options);
    if (status == SST_OK)
        status = sst_job_run(job);
    if (from.jumped) {
        free_job(holder);
        R_ContinueUnwind(from.unwinding);
    }
    const char *parts[] = {"status", "message", "columns", "products", "problems", ""};
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, parts));
    SET_VECTOR_ELT(result, 0, Rf_mkString(sst_status_name(status)));
    SET_VECTOR_ELT(result, 1, Rf_ScalarString(glue_text(status ? sst_error_message() : "")));
    SET_VECTOR_ELT(result, 2, columns_of(job));
    SET_VECTOR_ELT(result, 3, products_of(job));
    SET_VECTOR_ELT(result, 4, problems_of(job));
    free_job(holder);
    UNPROTECT(3);
    return result;
}
