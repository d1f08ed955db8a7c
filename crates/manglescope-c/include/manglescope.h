/* Manglescope: C++ name mangling and demangling.
 *
 * Strings are UTF-8 and end in a zero byte. Each function may be called from any thread. Each sets
 * `*out` to a new string, whatever its status: give that to manglescope_free. */

#ifndef MANGLESCOPE_H
#define MANGLESCOPE_H

/* Written by cbindgen from src/lib.rs. */

#include <stddef.h>
#include <stdint.h>

// How a call went.
typedef enum {
  // `*out` is the result.
  MANGLESCOPE_STATUS_OK = 0,
  // `*out` is the result, but it rests on a guess. The job `mangle` tells which.
  MANGLESCOPE_STATUS_GUESSED = 1,
  // The symbol, source, log or file is bad. From here on, `*out` says what is wrong.
  MANGLESCOPE_STATUS_BAD_INPUT = 2,
  // An argument is null, is not UTF-8, or has a value that is not known.
  MANGLESCOPE_STATUS_BAD_USAGE = 3,
  // The engine met a fault of its own. Later calls still work.
  MANGLESCOPE_STATUS_INTERNAL_ERROR = 4,
} ManglescopeStatus;

// A binary, or a listing of one.
typedef struct {
  // What answers call the file.
  const char *name;
  const uint8_t *bytes;
  size_t length;
} ManglescopeFile;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the symbols of a source, with a newline between each two.
//
// `target` is a triple, and `language` is as the command's `--lang`. Null stands for
// `x86_64-linux-gnu` and for `c++`.
//
// # Safety
// Each pointer is null or valid.
ManglescopeStatus manglescope_mangle(const char *source,
                                     const char *target,
                                     const char *language,
                                     char **out);

// Gives the text of one symbol, as LLVM spells it.
//
// # Safety
// Each pointer is null or valid.
ManglescopeStatus manglescope_demangle(const char *symbol, char **out);

// Does a job: `mangle`, `demangle`, `demangle-text`, `explain`, `diff` or `why`. The arguments,
// the answer and a failure are all JSON, as docs/bindings.md describes. Offsets count bytes.
//
// # Safety
// Each pointer is null or valid. `files` has `count` items, and each has `length` bytes.
ManglescopeStatus manglescope_call(const char *job,
                                   const char *arguments,
                                   const ManglescopeFile *files,
                                   size_t count,
                                   char **out);

// Frees a string that this library gave.
//
// # Safety
// It is null, or is as it was given and not yet freed.
void manglescope_free(char *text);

// The release, such as `0.1.0`. It is not to be freed.
const char *manglescope_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MANGLESCOPE_H */
