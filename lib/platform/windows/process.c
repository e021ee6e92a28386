#include <windows.h>

#undef signal

static sst_windows_handler on_alarm;

sst_windows_handler sst_windows_signal(int number, sst_windows_handler handler) {
    if (number == SIGALRM)
        on_alarm = handler;
    return number == SIGINT || number == SIGTERM ? signal(number, handler) : SIG_DFL;
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    sst_windows_handler was = sst_windows_signal(number, action ? action->sa_handler : SIG_IGN);
    if (!action)
        sst_windows_signal(number, was);
    if (old)
        old->sa_handler = was;
    return 0;
}

static void CALLBACK ring(void *context, BOOLEAN fired) {
    (void)context, (void)fired;
    on_alarm(SIGALRM);
}

unsigned alarm(unsigned seconds) {
    HANDLE timer;
    CreateTimerQueueTimer(&timer, NULL, ring, NULL, 1000 * seconds, 0, WT_EXECUTEONLYONCE);
    return 0;
}

long sysconf(int name) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return name == _SC_NPROCESSORS_ONLN ? (long)system.dwNumberOfProcessors : -1;
}

char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
