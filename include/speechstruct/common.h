/** @file
 * What every other header shares: statuses, messages, progress and the version.
 *
 * Times are in seconds and frequencies in hertz. Matrices are dense and row-major. A constructor
 * stores NULL when it fails, and every `*_free(NULL)` does nothing. An options pointer may be NULL
 * for the defaults; otherwise fill the struct with its `*_options_init(&options, sizeof options)`.
 */
#ifndef SPEECHSTRUCT_COMMON_H
#define SPEECHSTRUCT_COMMON_H

#include <stddef.h>
#include <stdint.h>

/** @cond */
#ifdef __cplusplus
#define SST_BEGIN_DECLS extern "C" {
#define SST_END_DECLS }
#else
#define SST_BEGIN_DECLS
#define SST_END_DECLS
#endif

#if defined(_WIN32) && defined(DLL_EXPORT) /* libtool is building a DLL */
#define SST_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SST_API __attribute__((visibility("default")))
#else
#define SST_API
#endif

/* On Windows, gcc's "printf" is the system's, which lacks %zu. */
#if defined(__GNUC__) && !defined(_WIN32)
#define SST_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define SST_PRINTF(pattern, first)
#endif
/** @endcond */

SST_BEGIN_DECLS

/** The outcome of a call. sst_error_message() names the cause of a failure. */
typedef enum sst_status {
    SST_OK = 0,                 /**< Success. */
    SST_ERROR_ARGUMENT = 1,     /**< An impossible argument or option, or a call out of turn. */
    SST_ERROR_MEMORY = 2,       /**< An allocation failed. */
    SST_ERROR_DATA = 3,         /**< Input that cannot be analysed: NaN samples, too few frames. */
    SST_ERROR_FORMAT = 4,       /**< A damaged, ambiguous or unknown file format. */
    SST_ERROR_LIMIT = 5,        /**< Input past a stated limit. */
    SST_ERROR_INCOMPATIBLE = 6, /**< Two objects made with settings that do not go together. */
    SST_ERROR_FILE = 7,         /**< The system could not open, read or write a file. */
    SST_ERROR_CANCELLED = 8,    /**< A progress callback asked to stop. */
    SST_ERROR_INCOMPLETE = 9    /**< A job left some inputs out, and did the rest. */
} sst_status;

/** A status in a word, such as "format" for #SST_ERROR_FORMAT; NULL past the last. */
SST_API const char *sst_status_name(sst_status status);

/** Why the calling thread's latest failed call failed, in UTF-8. Like `errno`, it belongs to the
 * thread and lasts until that thread's next failure. Never NULL. */
SST_API const char *sst_error_message(void);

/** Sets the calling thread's message and returns `status`, for layers built on the library. The
 * arguments may include sst_error_message() itself, to put a file's name before a cause. */
SST_API sst_status sst_fail(sst_status status, const char *format, ...) SST_PRINTF(2, 3);

/** Told the fraction of a long call that is done, from 0 to 1. Return non-zero to cancel it. */
typedef int (*sst_progress)(void *context, double fraction);

/** Releases an array or a text that either library handed over. It is the libraries' own free(),
 * which on Windows, or from another language, need not be the caller's. */
SST_API void sst_free(void *memory);

/** The library's version, such as "1.0.0". */
SST_API const char *sst_version(void);

/** The instruction set that new handles use: "avx512", "avx2" or "baseline" (SSE2 or NEON). The
 * environment variable `SPEECHSTRUCT_ISA` lowers it to one of those names. */
SST_API const char *sst_instruction_set(void);

SST_END_DECLS

#endif
