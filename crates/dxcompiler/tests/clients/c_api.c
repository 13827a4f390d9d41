/* Uses all of the C API. Prints the container of the shader that its own arguments describe, in hexadecimal. */
#include <assert.h>
#include <fenv.h>
#include <stdio.h>
#include <string.h>

#include "hlslc.h"

#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static const char KERNEL[] = "#include <size.h>\n"
                             "RWStructuredBuffer<uint> counts : register(u3);\n"
                             "[RootSignature(\"UAV(u3)\")] [numthreads(WIDTH, HEIGHT, 1)]\n"
                             "void main(uint id : SV_DispatchThreadID) { counts[id] = id; }\n";

static int read_from_memory(void *context, const char *path, const void **data, size_t *size) {
    const char *text = !strcmp(path, "second/size.h") ? "#define WIDTH 16" : !strcmp(path, "count.hlsl") ? KERNEL : NULL;
    ++*(int *)context;
    *data = text;
    *size = text ? strlen(text) : 0;
    return text != NULL;
}

static const char *text_of(const hlslc_result *result, uint32_t kind) {
    size_t size = 1;
    const char *text = (const char *)hlslc_output(result, kind, &size);
    assert(strlen(text) == size);
    return text;
}

static int starts_with(const hlslc_result *result, uint32_t kind, const char *start) {
    return !strncmp((const char *)hlslc_output(result, kind, NULL), start, strlen(start));
}

static size_t size_of(const hlslc_result *result, uint32_t kind) {
    size_t size = 1;
    assert(hlslc_output(result, kind, &size));
    return size;
}

static void gives_every_output(void) {
    const char *line[] = {"count.hlsl", "-T", "cs_6_6", "-Ifirst", "-Isecond", "-DHEIGHT=4", "-Zi", "-Fd", "count.pdb"};
    int reads = 0;
    hlslc_result *result = hlslc_compile(line, COUNT(line), NULL, 0, read_from_memory, &reads);
    assert(hlslc_succeeded(result) == 1 && reads >= 3);
    assert(!strcmp(text_of(result, HLSLC_MESSAGES), ""));
    assert(!strcmp(text_of(result, HLSLC_INCLUDES), "second/size.h\n"));
    assert(starts_with(result, HLSLC_OBJECT, "DXBC"));
    assert(strstr(text_of(result, HLSLC_TEXT), "NumThreads=(16,4,1)"));
    assert(text_of(result, HLSLC_TEXT) == text_of(result, HLSLC_TEXT));
    assert(starts_with(result, HLSLC_REFLECTION_JSON, "{") && strstr(text_of(result, HLSLC_REFLECTION_JSON), "counts"));
    assert(starts_with(result, HLSLC_REFLECTION, "STAT") && starts_with(result, HLSLC_ROOT_SIGNATURE, "DXBC"));
    assert(size_of(result, HLSLC_HASH) == 20);
    assert(starts_with(result, HLSLC_PDB, "Microsoft C/C++ MSF 7.00"));
    assert(!strcmp(text_of(result, HLSLC_PDB_NAME), "count.pdb"));
    assert(size_of(result, 0) == 0 && size_of(result, 1000) == 0);
    hlslc_free(result);
}

static void shares_work_in_a_session(void) {
    const char *line[] = {"count.hlsl", "-T", "cs_6_6", "-Ifirst", "-Isecond", "-DHEIGHT=4"};
    int reads = 0, session_reads = 0;
    hlslc_session *session = hlslc_session_new(0);
    hlslc_result *alone = hlslc_compile(line, COUNT(line), NULL, 0, read_from_memory, &reads), *result = NULL;
    for (int round = 0; round < 3; round++) {
        hlslc_free(result);
        result = hlslc_session_compile(session, line, COUNT(line), NULL, 0, read_from_memory, &session_reads);
    }
    assert(session_reads == 3 * reads && hlslc_session_memory_used(session) > 0);
    hlslc_session_free(session);
    hlslc_session_free(NULL);
    assert(hlslc_succeeded(result) && !strcmp(text_of(result, HLSLC_TEXT), text_of(alone, HLSLC_TEXT)));
    hlslc_free(result);
    hlslc_free(alone);
}

static void preprocesses(void) {
    const char *line[] = {"-P", "-DWORD=expanded"};
    hlslc_result *result = hlslc_compile(line, COUNT(line), "WORD beyond", 4, NULL, NULL);
    assert(hlslc_succeeded(result) && size_of(result, HLSLC_OBJECT) == 0);
    assert(strstr(text_of(result, HLSLC_TEXT), "expanded") && !strstr(text_of(result, HLSLC_TEXT), "beyond"));
    hlslc_free(result);
}

static void reports_errors_in_the_source(void) {
    const char *line[] = {"other.hlsl", "-Tcs_6_6", "-Isecond"};
    int reads = 0;
    hlslc_result *result = hlslc_compile(line, COUNT(line), KERNEL, strlen(KERNEL), read_from_memory, &reads);
    assert(!hlslc_succeeded(result) && size_of(result, HLSLC_OBJECT) == 0 && size_of(result, HLSLC_TEXT) == 0);
    assert(starts_with(result, HLSLC_MESSAGES, "other.hlsl:3:") && strstr(text_of(result, HLSLC_MESSAGES), "HEIGHT"));
    assert(strstr(text_of(result, HLSLC_MESSAGES_JSON), "\"line\":3"));
    assert(!strcmp(text_of(result, HLSLC_INCLUDES), "second/size.h\n"));
    hlslc_free(result);
}

static void refuses(const char *argument, const char *code) {
    const char *line[] = {"-Tcs_6_6", argument};
    hlslc_result *result = hlslc_compile(line, COUNT(line), NULL, 0, NULL, NULL);
    assert(!hlslc_succeeded(result) && strstr(text_of(result, HLSLC_MESSAGES), "error: "));
    assert(strstr(text_of(result, HLSLC_MESSAGES_JSON), code));
    hlslc_free(result);
}

static void takes_null_for_a_failed_result(void) {
    assert(!hlslc_succeeded(NULL) && size_of(NULL, HLSLC_OBJECT) == 0);
    hlslc_free(NULL);
}

/* The quotient is folded, and is not exact. */
static void ignores_the_rounding_mode(void) {
    const char *line[] = {"-Tps_6_0"};
    const char *source = "float main() : SV_Target { float one = 1; return one / 3; }";
    hlslc_result *result;
    assert(!fesetround(FE_DOWNWARD) && !feclearexcept(FE_ALL_EXCEPT));
    result = hlslc_compile(line, COUNT(line), source, strlen(source), NULL, NULL);
    assert(strstr(text_of(result, HLSLC_TEXT), "float 0x3FD5555560000000"));
    assert(fegetround() == FE_DOWNWARD && !fetestexcept(FE_ALL_EXCEPT) && !fesetround(FE_TONEAREST));
    hlslc_free(result);
}

static void print_container(const char *const *line, size_t count) {
    hlslc_result *result = hlslc_compile(line, count, NULL, 0, NULL, NULL);
    size_t size;
    const unsigned char *bytes = (const unsigned char *)hlslc_output(result, HLSLC_OBJECT, &size);
    fputs(text_of(result, HLSLC_MESSAGES), stderr);
    assert(hlslc_succeeded(result));
    for (size_t index = 0; index < size; index++) printf("%02x", bytes[index]);
    hlslc_free(result);
}

int main(int count, char **words) {
    assert(strchr(hlslc_version(), '.'));
    gives_every_output();
    shares_work_in_a_session();
    preprocesses();
    reports_errors_in_the_source();
    refuses("-no-such-flag", "invalid-argument");
    refuses("-M", "invalid-argument");
    refuses("-O3", "invalid-argument");
    refuses(NULL, "invalid-argument");
    refuses("no-such-file.hlsl", "unreadable-file");
    takes_null_for_a_failed_result();
    ignores_the_rounding_mode();
    print_container((const char *const *)words + 1, (size_t)count - 1);
    return 0;
}
