/* The C API of hlslc, an HLSL to DXIL compiler. It is in the library `dxcompiler`, shared or static.
 *
 * Any number of threads may call these functions at once, and may read one result. Strings are UTF-8.
 * Later versions only add functions, arguments and output kinds.
 */
#ifndef HLSLC_H
#define HLSLC_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What came of one compilation. */
typedef struct hlslc_result hlslc_result;

/* Keeps the work done on headers, for later compilations. */
typedef struct hlslc_session hlslc_session;

/* The kinds that hlslc_output takes. */
enum {
    /* These three are there after a failure too. */
    HLSLC_MESSAGES = 1,      /* Errors and warnings, as the hlslc program prints them. */
    HLSLC_MESSAGES_JSON = 2, /* The same, as a JSON object on each line. */
    HLSLC_INCLUDES = 3,      /* The path of each included file, on a line of its own. */

    HLSLC_OBJECT = 4,          /* The signed container, which Direct3D 12 takes. */
    HLSLC_TEXT = 5,            /* Its listing; with -P, the preprocessed source. */
    HLSLC_REFLECTION_JSON = 6, /* Its bindings, layouts and signatures, as `hlslc --reflect` prints them. */
    HLSLC_REFLECTION = 7,      /* What -Fre writes. */
    HLSLC_ROOT_SIGNATURE = 8,  /* What -Frs writes. */
    HLSLC_HASH = 9,            /* What -Fsh writes. */
    HLSLC_PDB = 10,            /* With -Zi or -Zs. */
    HLSLC_PDB_NAME = 11        /* The file name under which debuggers look for the PDB. */
};

/* Supplies a file: sets *data and *size and returns nonzero, or returns 0 to make the search go on.
 *
 * It is called on the thread that called hlslc_compile, and must not throw or longjmp. The bytes stay the caller's,
 * and must last until that thread calls the reader again or hlslc_compile returns.
 */
typedef int (*hlslc_reader)(void *context, const char *path, const void **data, size_t *size);

/* Compiles a shader, or preprocesses it with -P. It writes no files.
 *
 * `arguments` are those of the command line, such as {"blur.hlsl", "-T", "cs_6_6"}. If `source` is null, the file that
 * they name is read. Files come from `reader`, which is passed `context`, or from disk if `reader` is null.
 *
 * Errors, also those in the arguments, are in the result. Free it with hlslc_free.
 */
hlslc_result *hlslc_compile(const char *const *arguments, size_t argument_count, const void *source, size_t source_size,
                            hlslc_reader reader, void *context);

/* A session that keeps about `memory_limit` bytes at most, or 256 MiB if that is 0. Free it with hlslc_session_free. */
hlslc_session *hlslc_session_new(size_t memory_limit);

/* As hlslc_compile, with the same result and the same calls of `reader`, but faster for shaders that share headers.
 *
 * Files are read each time and compared, so a session need not be told of changes. Any number of threads may use one
 * at once. `session` may be null.
 */
hlslc_result *hlslc_session_compile(hlslc_session *session, const char *const *arguments, size_t argument_count,
                                    const void *source, size_t source_size, hlslc_reader reader, void *context);

/* About how many bytes a session holds. */
size_t hlslc_session_memory_used(const hlslc_session *session);

/* Frees a session that no thread is using. Its results stay valid. Does nothing with null. */
void hlslc_session_free(hlslc_session *session);

/* 1 if there were no errors, and otherwise 0. */
int hlslc_succeeded(const hlslc_result *result);

/* An output, which lasts as long as the result. Its size goes to *size, unless `size` is null.
 *
 * The pointer is never null: an output that does not apply, or whose kind is unknown, has size 0. A NUL follows the
 * bytes and is not counted, so text can be used as a C string.
 */
const void *hlslc_output(const hlslc_result *result, uint32_t kind, size_t *size);

/* Frees a result and its outputs. Does nothing with null. */
void hlslc_free(hlslc_result *result);

/* The version of the library, such as "0.1.0". */
const char *hlslc_version(void);

#ifdef __cplusplus
}
#endif

#endif
