ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
	$(WERROR)
AM_CPPFLAGS = -D_GNU_SOURCE $(PLATFORM_CPPFLAGS) -I$(srcdir)/include
AM_CFLAGS = -std=gnu11 -pthread $(PLATFORM_CFLAGS) $(WARNINGS)
LIBRARY_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib $(FFTW_CFLAGS) $(CBLAS_CFLAGS) $(LAPACKE_CFLAGS)
LIBRARY_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-math-errno
CORE_LIBS = $(FFTW_LIBS) $(LAPACKE_LIBS) $(CBLAS_LIBS) -lm
IO_LIBS = $(SNDFILE_LIBS) $(MPG123_LIBS) $(UNISTRING_LIBS) $(JANSSON_LIBS) $(EXPAT_LIBS) -lm
SHARED_LDFLAGS = -version-info $(LIBTOOL_VERSION) -no-undefined
if ELF
SHARED_LDFLAGS += -Wl,-z,nodelete
CORE_EXPORTS = -Wl,--version-script=$(srcdir)/lib/exports.map
IO_EXPORTS = -Wl,--version-script=$(srcdir)/lib/io/exports.map
endif

# Each folder's local.am adds to these.
public_headers = include/speechstruct/speechstruct.h
core_sources =
kernel_sources =
io_sources =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
TESTS =
CLEANFILES =
# Never name a folder that the build writes into, or its products would be distributed.
EXTRA_DIST = \
	CHANGELOG.md Makefile build-aux/install-packages docs examples/demo.sh examples/embedding \
	lib/exports.map lib/io/exports.map setup.cfg

speechstructincludedir = $(includedir)/speechstruct
speechstructinclude_HEADERS = $(public_headers)

# The core is a convenience library first, so that unit tests reach its hidden functions.
noinst_LTLIBRARIES += libcore.la libbaseline.la
libcore_la_SOURCES = $(core_sources)
libcore_la_CPPFLAGS = $(LIBRARY_CPPFLAGS)
libcore_la_CFLAGS = $(LIBRARY_CFLAGS)
libcore_la_LIBADD = libbaseline.la $(CORE_LIBS)

# Kernels are written once and compiled for each instruction set; see lib/base/isa.h.
KERNEL_CFLAGS = $(LIBRARY_CFLAGS) -ffp-contract=fast
libbaseline_la_SOURCES = $(kernel_sources)
libbaseline_la_CPPFLAGS = $(LIBRARY_CPPFLAGS) -DSST_ISA_SUFFIX=baseline
libbaseline_la_CFLAGS = $(KERNEL_CFLAGS)
if X86
noinst_LTLIBRARIES += libavx2.la libavx512.la
libcore_la_LIBADD += libavx2.la libavx512.la
libavx2_la_SOURCES = $(kernel_sources)
libavx2_la_CPPFLAGS = $(LIBRARY_CPPFLAGS) -DSST_ISA_SUFFIX=avx2
libavx2_la_CFLAGS = $(KERNEL_CFLAGS) -mavx2 -mfma
libavx512_la_SOURCES = $(kernel_sources)
libavx512_la_CPPFLAGS = $(LIBRARY_CPPFLAGS) -DSST_ISA_SUFFIX=avx512
libavx512_la_CFLAGS = $(KERNEL_CFLAGS) -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma
endif

lib_LTLIBRARIES = libspeechstruct.la
pkgconfig_DATA = pkgconfig/speechstruct.pc
libspeechstruct_la_SOURCES =
libspeechstruct_la_LIBADD = libcore.la
libspeechstruct_la_LDFLAGS = $(SHARED_LDFLAGS) $(CORE_EXPORTS)
EXTRA_libspeechstruct_la_DEPENDENCIES = lib/exports.map

if IO
noinst_LTLIBRARIES += libio.la
lib_LTLIBRARIES += libspeechstruct-io.la
pkgconfig_DATA += pkgconfig/speechstruct-io.pc
endif
libio_la_SOURCES = $(io_sources)
libio_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib $(SNDFILE_CFLAGS) $(MPG123_CFLAGS) \
	$(JANSSON_CFLAGS) $(EXPAT_CFLAGS)
libio_la_CFLAGS = $(LIBRARY_CFLAGS)
libio_la_LIBADD = $(IO_LIBS)
libspeechstruct_io_la_SOURCES =
libspeechstruct_io_la_LIBADD = libio.la libspeechstruct.la
libspeechstruct_io_la_LDFLAGS = $(SHARED_LDFLAGS) $(IO_EXPORTS)
EXTRA_libspeechstruct_io_la_DEPENDENCIES = lib/io/exports.map

# What a Check program needs; tests/unit/runner.c holds its main().
UNIT_CPPFLAGS = $(LIBRARY_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS)
UNIT_SOURCES = tests/unit/runner.c tests/unit/runner.h
UNIT_LIBS = libcore.la $(CHECK_LIBS)
AM_TESTS_ENVIRONMENT = PYTHON='$(PYTHON)'; export PYTHON;
if !HAVE_CHECK
# Named through a variable, or Automake would take this for a replacement of its own rule.
building_tests = check-am
$(building_tests): needs-check
needs-check:
	@echo "The tests need Check. Install it and configure again, or run make deps check." >&2
	@exit 1
endif

.PHONY: deps
deps:
	@$(srcdir)/build-aux/install-packages $(MAKECMDGOALS)

include lib/base/local.am
include lib/labels/local.am
include lib/phones/local.am
include lib/frontend/local.am
include lib/vtr/local.am
include lib/vtr/training/local.am
include lib/voice/local.am
include lib/vowels/local.am
include lib/structure/local.am
include lib/structure/analysis/local.am
include lib/io/local.am
include lib/corpus/local.am
include tools/local.am
include lib/platform/local.am
include bindings/local.am
include tests/synth/local.am
include tests/eval/local.am
include tests/bench/local.am
include tests/abi/local.am
include tests/hardening/local.am
include tests/hosts/local.am
include tests/install/local.am

.PHONY: reference
reference:
	SOURCE="$(abs_srcdir)" VERSION=$(VERSION) doxygen $(srcdir)/docs/Doxyfile
	@echo "The API reference starts at $(abs_builddir)/reference/files.html"

clean-local:
	rm -rf reference
