/* Starts the command with its arguments, and its console, in UTF-8. */
#include "wide.h"

#include <windows.h>

int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide_argv);

int wmain(int argc, wchar_t **wide_argv) {
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    if (!argv)
        return EXIT_FAILURE;
    for (int i = 0; i < argc; i++) {
        size_t size = 3 * wcslen(wide_argv[i]) + 1;
        if (!(argv[i] = malloc(size)) || !sst_narrow(argv[i], size, wide_argv[i]))
            return EXIT_FAILURE;
    }
    DWORD mode;
    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(messages, &mode)) /* for the progress bar */
        SetConsoleMode(messages, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    UINT page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = main(argc, argv);
    SetConsoleOutputCP(page);
    return status;
}
