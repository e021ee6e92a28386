# Finding the libraries. What is missing is gathered, so that one run of configure names all of it.
# X_CFLAGS and X_LIBS given by the user always win over pkg-config.

# SST_MISSING(what, Debian package, Fedora package)
AC_DEFUN([SST_MISSING], [
    sst_missing="$sst_missing
  $1: $2 on Debian and Ubuntu, $3 on Fedora"
])

AC_DEFUN([SST_REPORT_MISSING], [
    AS_IF([test -n "$sst_missing"], [AC_MSG_ERROR([these are missing:$sst_missing
On Debian and Ubuntu, and with Homebrew, `make deps' installs them.])])
])

# SST_FIND_MODULE(X, module, CORE or IO, if not found)
# Sets X_CFLAGS and X_LIBS, and notes the module or the user's flags for that library's .pc file.
AC_DEFUN([SST_FIND_MODULE], [
    AC_SUBST([$3_PC_REQUIRES])
    AC_SUBST([$3_PC_LIBS])
    AS_IF([test -n "$$1_LIBS"],
        [$3_PC_LIBS="$$1_LIBS $$3_PC_LIBS"],
        [PKG_CHECK_MODULES([$1], [$2], [$3_PC_REQUIRES="$2 $$3_PC_REQUIRES"], [$4])])
])

# SST_TRY_LINK(header, function, cflags, libs, if it links, if not)
AC_DEFUN([SST_TRY_LINK], [
    AC_MSG_CHECKING([for $2 in $4])
    sst_cppflags=$CPPFLAGS sst_libs=$LIBS
    CPPFLAGS="$3 $CPPFLAGS" LIBS="$4 -pthread -lm $LIBS"
    AC_LINK_IFELSE(
        [AC_LANG_PROGRAM([[@%:@include <$1>]],
            [[void (*volatile function)(void) = (void (*)(void))$2; return !function;]])],
        [sst_links=yes], [sst_links=no])
    CPPFLAGS=$sst_cppflags LIBS=$sst_libs
    AC_MSG_RESULT([$sst_links])
    AS_IF([test "$sst_links" = yes], [$5], [$6])
])

# The lock around FFTW's planner is in fftw3f_threads, which has no .pc file.
AC_DEFUN([SST_FIND_FFTW], [
    SST_FIND_MODULE([FFTW], [fftw3f], [CORE], [FFTW_LIBS=-lfftw3f])
    FFTW_LIBS="-lfftw3f_threads $FFTW_LIBS"
    CORE_PC_LIBS="-lfftw3f_threads $CORE_PC_LIBS"
    SST_TRY_LINK([fftw3.h], [fftwf_planner_nthreads], [$FFTW_CFLAGS], [$FFTW_LIBS], [],
        [SST_MISSING([FFTW 3.3.9 or later, single precision, with threads],
            [libfftw3-dev], [fftw-devel])])
])

# No module name is used everywhere, and a module called blas need not hold the C interface.
AC_DEFUN([SST_FIND_CBLAS], [
    AC_ARG_VAR([CBLAS_CFLAGS], [C compiler flags for CBLAS, overriding pkg-config])
    AC_ARG_VAR([CBLAS_LIBS], [linker flags for CBLAS, overriding pkg-config])
    sst_links=no
    AS_IF([test -n "$CBLAS_LIBS"], [
        SST_TRY_LINK([cblas.h], [cblas_ddot], [$CBLAS_CFLAGS], [$CBLAS_LIBS],
            [CORE_PC_LIBS="$CBLAS_LIBS $CORE_PC_LIBS"])
    ], [
        for sst_module in cblas flexiblas blas openblas; do
            $PKG_CONFIG --exists $sst_module 2>/dev/null || continue
            sst_cflags="$CBLAS_CFLAGS `$PKG_CONFIG --cflags $sst_module`"
            CBLAS_LIBS=`$PKG_CONFIG --libs $sst_module`
            SST_TRY_LINK([cblas.h], [cblas_ddot], [$sst_cflags], [$CBLAS_LIBS],
                [CBLAS_CFLAGS=$sst_cflags CORE_PC_REQUIRES="$sst_module $CORE_PC_REQUIRES"; break])
        done
    ])
    AS_IF([test "$sst_links" = no],
        [SST_MISSING([CBLAS (or set CBLAS_CFLAGS and CBLAS_LIBS)], [libblas-dev], [flexiblas-devel])])
])

# Without a module of its own, LAPACKE may be part of the BLAS, as in FlexiBLAS and OpenBLAS.
AC_DEFUN([SST_FIND_LAPACKE], [
    SST_FIND_MODULE([LAPACKE], [lapacke], [CORE], [:])
    SST_TRY_LINK([lapacke.h], [LAPACKE_dsyev_work], [$LAPACKE_CFLAGS $CBLAS_CFLAGS],
        [$LAPACKE_LIBS $CBLAS_LIBS], [], [SST_MISSING([LAPACKE], [liblapacke-dev], [lapack-devel])])
])

# libunistring has no .pc file.
AC_DEFUN([SST_FIND_UNISTRING], [
    AC_ARG_VAR([UNISTRING_LIBS], [linker flags for libunistring])
    : "${UNISTRING_LIBS:=-lunistring}"
    IO_PC_LIBS="$UNISTRING_LIBS $IO_PC_LIBS"
    SST_TRY_LINK([uninorm.h], [u8_normalize], [], [$UNISTRING_LIBS], [],
        [SST_MISSING([libunistring (or --disable-io)], [libunistring-dev], [libunistring-devel])])
])
