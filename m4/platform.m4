# What other systems need before any library is looked for.
AC_DEFUN([SST_SET_UP_PLATFORM], [
    AC_SUBST([PLATFORM_CPPFLAGS])
    AS_CASE([$host_os],
        [mingw*], [
            PLATFORM_CPPFLAGS='-D_FILE_OFFSET_BITS=64 -I$(srcdir)/lib/platform/windows'
            PLATFORM_CPPFLAGS="$PLATFORM_CPPFLAGS -include posix.h "'$(TRE_CFLAGS)'
            # Windows aligns the stack to 16 bytes only, yet gcc spills wider vectors as if aligned.
            AC_SUBST([PLATFORM_CFLAGS], [-Wa,-muse-unaligned-vector-move])
            sst_windows=yes
            SST_FIND_MODULE([TRE], [tre], [CORE],
                [sst_missing="$sst_missing TRE, for regular expressions"])
        ],
        [darwin*], [
            # Homebrew is not on the compiler's path, and keeps these two off pkg-config's too.
            AS_IF([test "$cross_compiling" = no && sst_brew=`brew --prefix 2>/dev/null`], [
                CPPFLAGS="$CPPFLAGS -isystem $sst_brew/include"
                LDFLAGS="$LDFLAGS -L$sst_brew/lib"
                for sst_keg in openblas expat; do
                    PKG_CONFIG_PATH="${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$sst_brew/opt/$sst_keg/lib/pkgconfig"
                done
                export PKG_CONFIG_PATH
            ])
        ])
    AM_CONDITIONAL([WINDOWS], [test "$sst_windows" = yes])
])
