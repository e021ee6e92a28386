#include "lapacke.h"

#define USE_FC_LEN_T
#include <R_ext/Lapack.h>

/* What LAPACKE gives for a layout that it does not know. */
enum {
    BAD_LAYOUT = -1
};

int LAPACKE_dpotrf_work(int layout, char uplo, int n, double *a, int lda) {
    int info = BAD_LAYOUT;
    if (layout == LAPACK_COL_MAJOR)
        dpotrf_(&uplo, &n, a, &lda, &info FCONE);
    return info;
}

int LAPACKE_dpotri_work(int layout, char uplo, int n, double *a, int lda) {
    int info = BAD_LAYOUT;
    if (layout == LAPACK_COL_MAJOR)
        dpotri_(&uplo, &n, a, &lda, &info FCONE);
    return info;
}

int LAPACKE_dsyev_work(int layout, char jobz, char uplo, int n, double *a, int lda, double *w,
                       double *work, int lwork) {
    int info = BAD_LAYOUT;
    if (layout == LAPACK_COL_MAJOR)
        dsyev_(&jobz, &uplo, &n, a, &lda, w, work, &lwork, &info FCONE FCONE);
    return info;
}

int LAPACKE_dsyevx_work(int layout, char jobz, char range, char uplo, int n, double *a, int lda,
                        double vl, double vu, int il, int iu, double abstol, int *m, double *w,
                        double *z, int ldz, double *work, int lwork, int *iwork, int *ifail) {
    int info = BAD_LAYOUT;
    if (layout == LAPACK_COL_MAJOR)
        dsyevx_(&jobz, &range, &uplo, &n, a, &lda, &vl, &vu, &il, &iu, &abstol, m, w, z, &ldz, work,
                &lwork, iwork, ifail, &info FCONE FCONE FCONE);
    return info;
}

int LAPACKE_dgesvd_work(int layout, char jobu, char jobvt, int m, int n, double *a, int lda,
                        double *s, double *u, int ldu, double *vt, int ldvt, double *work,
                        int lwork) {
    int info = BAD_LAYOUT;
    if (layout == LAPACK_COL_MAJOR)
        dgesvd_(&jobu, &jobvt, &m, &n, a, &lda, s, u, &ldu, vt, &ldvt, work, &lwork,
                &info FCONE FCONE);
    return info;
}

int LAPACKE_dtrtri_work(int layout, char uplo, char diag, int n, double *a, int lda) {
    int info = BAD_LAYOUT;
    if (layout == LAPACK_COL_MAJOR)
        dtrtri_(&uplo, &diag, &n, a, &lda, &info FCONE FCONE);
    return info;
}
