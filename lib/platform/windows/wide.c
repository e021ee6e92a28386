#include "wide.h"

#include <errno.h>
#include <windows.h>

wchar_t *sst_widened(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = length ? malloc((size_t)length * sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    else
        errno = length ? ENOMEM : EILSEQ;
    return wide;
}

bool sst_narrow(char *text, size_t size, const wchar_t *wide) {
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL))
        return true;
    errno = ENAMETOOLONG;
    return false;
}
