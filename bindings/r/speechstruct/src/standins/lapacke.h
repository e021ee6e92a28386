/* LAPACKE's column-major calls are LAPACK's own, with values in place of pointers. */
#ifndef STANDIN_LAPACKE_H
#define STANDIN_LAPACKE_H

#define LAPACK_COL_MAJOR 102

typedef int lapack_int;

int LAPACKE_dpotrf_work(int layout, char uplo, int n, double *a, int lda);
int LAPACKE_dpotri_work(int layout, char uplo, int n, double *a, int lda);
int LAPACKE_dtrtri_work(int layout, char uplo, char diag, int n, double *a, int lda);
int LAPACKE_dsyev_work(int layout, char jobz, char uplo, int n, double *a, int lda, double *w,
                       double *work, int lwork);
int LAPACKE_dsyevx_work(int layout, char jobz, char range, char uplo, int n, double *a, int lda,
                        double vl, double vu, int il, int iu, double abstol, int *m, double *w,
                        double *z, int ldz, double *work, int lwork, int *iwork, int *ifail);
int LAPACKE_dgesvd_work(int layout, char jobu, char jobvt, int m, int n, double *a, int lda,
                        double *s, double *u, int ldu, double *vt, int ldvt, double *work,
                        int lwork);

#endif
