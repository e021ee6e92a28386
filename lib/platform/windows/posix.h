/* The POSIX calls that we make, on Windows: paths are UTF-8, and files are binary. The system's
 * headers come first, so that the macros below rename only our own uses. */
#ifndef SST_PLATFORM_POSIX_H
#define SST_PLATFORM_POSIX_H

#include <direct.h>
#include <dirent.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#undef PATH_MAX
#define PATH_MAX 4096
#define O_CLOEXEC _O_NOINHERIT
#define O_NOCTTY 0
#define F_DUPFD_CLOEXEC 1
#define AT_FDCWD 0
#define AT_SYMLINK_FOLLOW 0
#define _SC_NPROCESSORS_ONLN 1

/* The C library's own has no room for a file's number. */
struct sst_windows_stat {
    uint64_t st_dev, st_ino;
    unsigned st_mode;
    int64_t st_size;
};

typedef struct sst_windows_folder sst_windows_folder;
struct sst_windows_entry {
    char d_name[3 * FILENAME_MAX];
};

int sst_windows_open(const char *path, int flags, ...);
FILE *sst_windows_fopen(const char *path, const char *mode);
FILE *sst_windows_tmpfile(void);
int sst_windows_stat(const char *path, struct sst_windows_stat *about);
int sst_windows_fstat(int descriptor, struct sst_windows_stat *about);
int sst_windows_access(const char *path, int mode);
int sst_windows_mkdir(const char *path, int mode);
int sst_windows_rename(const char *from, const char *to);
int sst_windows_unlink(const char *path);
char *sst_windows_realpath(const char *path, char *resolved);
char *sst_windows_getcwd(char *folder, size_t size);
sst_windows_folder *sst_windows_opendir(const char *path);
struct sst_windows_entry *sst_windows_readdir(sst_windows_folder *folder);
int sst_windows_closedir(sst_windows_folder *folder);
int sst_windows_isatty(int descriptor);
int64_t sst_windows_lseek(int descriptor, int64_t offset, int whence);

/* Only F_DUPFD_CLOEXEC, for standard input and output. The copy is binary. */
int fcntl(int descriptor, int command, int least);

/* A link is not followed, and no file has a mode or is without a name: these fail with ENOSYS. */
ssize_t readlink(const char *path, char *target, size_t size);
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags);
int fchmod(int descriptor, unsigned mode);

#undef stat
#undef fstat
#undef lseek
#define open sst_windows_open
#define fopen sst_windows_fopen
#define tmpfile sst_windows_tmpfile
#define stat sst_windows_stat
#define fstat sst_windows_fstat
#define access sst_windows_access
#define mkdir sst_windows_mkdir
#define rename sst_windows_rename
#define unlink sst_windows_unlink
#define realpath sst_windows_realpath
#define getcwd sst_windows_getcwd
#define DIR sst_windows_folder
#define dirent sst_windows_entry
#define opendir sst_windows_opendir
#define readdir sst_windows_readdir
#define closedir sst_windows_closedir
#define isatty sst_windows_isatty
#define lseek sst_windows_lseek

/* Only SIGINT and SIGTERM exist. The others are taken, and never come, but for alarm()'s. */
#undef SIGHUP
#undef SIGPIPE
#undef SIGALRM
#define SIGHUP 101
#define SIGPIPE 102
#define SIGXFSZ 103
#define SIGALRM 104

typedef void (*sst_windows_handler)(int);
struct sigaction {
    sst_windows_handler sa_handler;
};

int sigaction(int number, const struct sigaction *action, struct sigaction *old);
sst_windows_handler sst_windows_signal(int number, sst_windows_handler handler);
unsigned sst_windows_alarm(unsigned seconds);
long sysconf(int name);
char *strndup(const char *text, size_t most);

#define signal sst_windows_signal
#define alarm sst_windows_alarm

#endif
