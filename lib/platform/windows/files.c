#include "wide.h"

#include <errno.h>
#include <windows.h>

struct sst_windows_folder {
    _WDIR *wide;
    struct sst_windows_entry entry;
};

static int fail(int cause) {
    errno = cause;
    return -1;
}

static int fail_as_windows_did(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        return fail(ENOENT);
    case ERROR_DISK_FULL:
        return fail(ENOSPC);
    default:
        return fail(EACCES);
    }
}

int open(const char *path, int flags, ...) {
    wchar_t *wide = sst_widened(path);
    int descriptor = wide ? _wopen(wide, flags | _O_BINARY, _S_IREAD | _S_IWRITE) : -1;
    free(wide);
    return descriptor;
}

FILE *fopen(const char *path, const char *mode) {
    wchar_t *wide = sst_widened(path), *wide_mode = sst_widened(mode);
    FILE *file = wide && wide_mode ? _wfopen(wide, wide_mode) : NULL;
    free(wide);
    free(wide_mode);
    return file;
}

/* The C library's own writes in the root of the drive, where few users may. */
FILE *tmpfile(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"sst", 0, path))
        return _wfopen(path, L"w+bD");
    fail_as_windows_did();
    return NULL;
}

static int describe(HANDLE file, struct stat *about) {
    BY_HANDLE_FILE_INFORMATION found;
    *about = (struct stat){.st_ino = (uintptr_t)file, .st_mode = S_IFIFO};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(file, &found))
        return fail_as_windows_did();
    about->st_dev = found.dwVolumeSerialNumber;
    about->st_ino = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
    about->st_size = (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    about->st_mode = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
    return 0;
}

int fstat(int descriptor, struct stat *about) {
    HANDLE file = (HANDLE)_get_osfhandle(descriptor);
    return file == INVALID_HANDLE_VALUE ? -1 : describe(file, about);
}

/* A handle that only answers questions, for a folder too. */
static HANDLE look_at(const char *path) {
    wchar_t *wide = sst_widened(path);
    if (!wide)
        return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        fail_as_windows_did();
    free(wide);
    return file;
}

int stat(const char *path, struct stat *about) {
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return -1;
    int result = describe(file, about);
    CloseHandle(file);
    return result;
}

int access(const char *path, int mode) {
    wchar_t *wide = sst_widened(path);
    int result = wide ? _waccess(wide, mode & ~X_OK) : -1;
    free(wide);
    return result;
}

/* A drive, and the two names that start a network path, cannot be made but are there. */
int mkdir(const char *path, int mode) {
    (void)mode;
    const char *share = strncmp(path, "//", 2) == 0 ? strchr(path + 2, '/') : path;
    if (!share || !strcmp(path, "/") || access(path, F_OK) == 0)
        return fail(EEXIST);
    wchar_t *wide = sst_widened(path);
    int result = wide ? _wmkdir(wide) : -1;
    free(wide);
    return result;
}

int rename(const char *from, const char *to) {
    wchar_t *wide_from = sst_widened(from), *wide_to = sst_widened(to);
    int result = -1;
    if (wide_from && wide_to)
        result =
            MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) ? 0 : fail_as_windows_did();
    free(wide_from);
    free(wide_to);
    return result;
}

int unlink(const char *path) {
    wchar_t *wide = sst_widened(path);
    int result = wide ? _wunlink(wide) : -1;
    free(wide);
    return result;
}

static char *full_path(const char *path, char *full, size_t size) {
    wchar_t *wide = sst_widened(path), *wide_full = wide ? _wfullpath(NULL, wide, 0) : NULL;
    bool found = wide_full && sst_narrow(full, size, wide_full);
    free(wide);
    free(wide_full);
    if (!found)
        return NULL;
    for (char *slash = full; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (strlen(full) > 3 && full[strlen(full) - 1] == '/')
        full[strlen(full) - 1] = '\0';
    return full;
}

char *realpath(const char *path, char *resolved) {
    return access(path, F_OK) == 0 ? full_path(path, resolved, PATH_MAX) : NULL;
}

char *getcwd(char *folder, size_t size) {
    return full_path(".", folder, size);
}

DIR *opendir(const char *path) {
    wchar_t *wide = sst_widened(path);
    DIR *folder = wide ? malloc(sizeof *folder) : NULL;
    if (folder && !(folder->wide = _wopendir(wide))) {
        free(folder);
        folder = NULL;
    }
    free(wide);
    return folder;
}

struct dirent *readdir(DIR *folder) {
    const struct _wdirent *next = _wreaddir(folder->wide);
    struct dirent *entry = &folder->entry;
    return next && sst_narrow(entry->d_name, sizeof entry->d_name, next->d_name) ? entry : NULL;
}

int closedir(DIR *folder) {
    int result = _wclosedir(folder->wide);
    free(folder);
    return result;
}

/* The C library's own takes NUL for a terminal. */
int isatty(int descriptor) {
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(descriptor), &mode);
}

/* The C library's own claims to have moved in a pipe. */
int64_t lseek(int descriptor, int64_t offset, int whence) {
    if (GetFileType((HANDLE)_get_osfhandle(descriptor)) != FILE_TYPE_DISK)
        return fail(ESPIPE);
    return _lseeki64(descriptor, offset, whence);
}

int fcntl(int descriptor, int command, int least) {
    int copy = command == F_DUPFD_CLOEXEC && least == 0 ? _dup(descriptor) : fail(EINVAL);
    if (copy >= 0)
        _setmode(copy, _O_BINARY);
    return copy;
}

ssize_t readlink(const char *path, char *target, size_t size) {
    (void)path, (void)target, (void)size;
    return fail(ENOSYS);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    (void)from_folder, (void)from, (void)to_folder, (void)to, (void)flags;
    return fail(ENOSYS);
}

int fchmod(int descriptor, unsigned mode) {
    (void)descriptor, (void)mode;
    return fail(ENOSYS);
}
