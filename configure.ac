AC_PREREQ([2.69])
AC_INIT([libspeechstruct], [1.1.0])
AC_CONFIG_SRCDIR([include/speechstruct/speechstruct.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# current:revision:age of both libraries; docs/abi.md says when each changes.
AC_SUBST([LIBTOOL_VERSION], [2:0:1])

AC_ARG_ENABLE([io],
    [AS_HELP_STRING([--disable-io], [build the core library alone: no file library, no command])],
    [], [enable_io=yes])
AC_ARG_WITH([pictures],
    [AS_HELP_STRING([--without-pictures], [leave out `speechstruct draw', cairo and Pango])],
    [], [with_pictures=yes])
AC_ARG_ENABLE([werror],
    [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])],
    [], [enable_werror=no])
AS_IF([test "$enable_io" = no], [with_pictures=no])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
# Position-independent archives can be linked into an R package or a Python extension.
LT_INIT([pic-only])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR
AS_IF([test -z "$PKG_CONFIG"], [SST_MISSING([pkg-config], [pkg-config], [pkgconf])])
SST_SET_UP_PLATFORM

# The core stays loaded, as FFTW keeps pointers to the lock that it asks for. Only ELF linkers take
# version scripts; elsewhere visibility alone decides the exports.
AS_CASE([$host_os], [darwin* | mingw* | cygwin*], [elf=no], [elf=yes])
AM_CONDITIONAL([ELF], [test "$elf" = yes])
AS_IF([test "$elf" = yes], [CORE_PC_LIBS="-Wl,-z,nodelete"])

SST_FIND_FFTW
SST_FIND_CBLAS
SST_FIND_LAPACKE

AS_IF([test "$enable_io" != no], [
    SST_FIND_MODULE([SNDFILE], [sndfile], [IO],
        [SST_MISSING([libsndfile (or --disable-io)], [libsndfile1-dev], [libsndfile-devel])])
    SST_FIND_MODULE([JANSSON], [jansson], [IO],
        [SST_MISSING([Jansson (or --disable-io)], [libjansson-dev], [jansson-devel])])
    SST_FIND_MODULE([EXPAT], [expat], [IO],
        [SST_MISSING([Expat (or --disable-io)], [libexpat1-dev], [expat-devel])])
    SST_FIND_MODULE([MPG123], [libmpg123], [IO],
        [SST_MISSING([libmpg123 (or --disable-io)], [libmpg123-dev], [mpg123-devel])])
    SST_FIND_UNISTRING
])

AS_IF([test "$with_pictures" != no], [
    PKG_CHECK_MODULES([PANGOCAIRO], [pangocairo cairo-pdf cairo-png cairo-svg], [],
        [SST_MISSING([cairo and Pango (or --without-pictures)], [libpango1.0-dev], [pango-devel])])
])

SST_REPORT_MISSING

# Only `make check` needs these. A distribution's Python is the one that has its NumPy and pytest.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
SST_TRY_LINK([fftw3.h], [fftwf_init_threads], [$FFTW_CFLAGS], [-lfftw3f_omp $FFTW_LIBS])
AM_CONDITIONAL([HAVE_FFTW_OPENMP], [test "$sst_links" = yes])
AM_CONDITIONAL([LOADABLE], [test "$elf,$enable_shared" = yes,yes])
AC_ARG_VAR([PYTHON], [the Python that runs the command's tests])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin$PATH_SEPARATOR$PATH])

AM_CONDITIONAL([IO], [test "$enable_io" != no])
AM_CONDITIONAL([PICTURES], [test "$with_pictures" != no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AM_CONDITIONAL([X86], [test "$host_cpu" = x86_64])

AC_CONFIG_FILES([GNUmakefile:Makefile.in pkgconfig/speechstruct.pc pkgconfig/speechstruct-io.pc])
AC_OUTPUT

AC_MSG_NOTICE([$PACKAGE_STRING
  prefix                    $prefix
  CBLAS                     $CBLAS_LIBS
  file library and command  $enable_io
  pictures                  $with_pictures
  Check, for the tests      $have_check])
