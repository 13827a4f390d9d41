// IDxcUtils and IDxcLibrary: blobs, encodings, files, streams and lists of arguments.

#include <cstdlib>
#include <cstring>

#include "com.h"

using namespace std::string_literals;

namespace {

struct Sample {
    string name, bytes;
    uint32_t code_page;
};

const string MARK = "\xEF\xBB\xBF";

const Sample SAMPLES[] = {
    {"UTF-8", "a\xC3\xA9\r\nb\rc\n", UTF8},
    {"UTF-8 with a NUL", "ab\0"s, UTF8},
    {"UTF-8 with two NULs", "ab\0\0"s, UTF8},
    {"UTF-8 with a NUL inside", "a\0b"s, UTF8},
    {"UTF-8 with a mark", MARK + "ab", UTF8},
    {"UTF-8 with a mark and a NUL", MARK + "ab\0"s, UTF8},
    {"UTF-8 that is invalid", "a\xFF", UTF8},
    {"UTF-8 that is empty", "", UTF8},
    {"UTF-8 that is a NUL", "\0"s, UTF8},
    {"UTF-8 with a Ctrl-Z", "ab\x1A", UTF8},
    {"wide", bytes_of(L"a\u00E9\U0001F642\r"), WIDE},
    {"wide with a NUL", bytes_of(L"ab\0"s), WIDE},
    {"wide with a mark", bytes_of(L"\uFEFFab"), WIDE},
    {"wide that is empty", "", WIDE},
    {"no code page", "ab\r\n", 0},
    {"no code page and a NUL", "ab\0"s, 0},
    {"no code page and empty", "", 0},
    {"no code page and a mark", MARK + "a\xC3\xA9", 0},
    {"no code page and a wide mark", bytes_of(L"\uFEFFa\u00E9"), 0},
    {"no code page and UTF-8", "a\xC3\xA9", 0},
    {"no code page and Latin", "a\xE9", 0},
    {"legacy Western", "a\xE9\x80", 1252},
    {"legacy Cyrillic", "a\xE6", 1251},
    {"legacy Japanese", "a\x95\x5C", 932},
    {"legacy unknown", "ab", 12345},
    {"big-endian", "\0a\0b"s, 1201},
};

// An `IMalloc` that counts what it is asked to free.
struct Allocator {
    int references = 1, frees = 0;
    void *freed = nullptr;

    virtual Status query(const Guid *, void **) { return -1; }
    virtual uint32_t add_reference() { return ++references; }
    virtual uint32_t release() { return --references; }
    virtual void *allocate(size_t size) { return malloc(size); }
    virtual void *reallocate(void *memory, size_t size) { return realloc(memory, size); }
    virtual void give_back(void *memory) {
        frees += memory == freed;
        free(memory);
    }
};

// DXC frees the wrong address if it has skipped the byte-order mark of a file.
Object leaked(Object loaded) {
    if (loaded.raw) call(loaded.raw, 1);
    return loaded;
}

void try_samples(const Object &utils) {
    for (const auto &[name, bytes, code_page] : SAMPLES) {
        const Object copied = blob(bytes, code_page);
        const Object pinned = utils.take(4, bytes.data(), uint32_t(bytes.size()), code_page);
        say("copy " + name, describe(copied));
        say("pin " + name, describe(pinned));
        say("convert " + name + " / to UTF-8", describe(utils.take(10, pinned.raw)));
        say("convert " + name + " / to wide", describe(utils.take(11, pinned.raw)));
        write_file("sample.txt", bytes);
        say("load " + name, describe(leaked(utils.take(7, L"sample.txt", code_page ? &code_page : nullptr))));
    }
}

void try_odd_blobs(const Object &utils) {
    const Object text = blob("abcdef", UTF8), library = utils.query("Library");
    const std::pair<uint32_t, uint32_t> ranges[] = {{0, 0}, {0, 3}, {2, 3}, {0, 7}, {3, 0}, {4, 4}, {0xFFFFFFFF, 2}};
    for (const auto &[offset, length] : ranges)
        say("slice " + hex(length) + " from " + hex(offset), describe(utils.take(3, text.raw, offset, length)));
    uint32_t is_known = 0xEEEEEEEE, code_page = 0;
    call(text.raw, 5, &is_known, &code_page);
    say("size of a BOOL", hex(is_known));
    say("slice of null", describe(utils.take(3, nullptr, 0, 0)));
    say("copy of null", describe(utils.take(6, nullptr, 0, UTF8)));
    say("copy without room", call(utils.raw, 6, "a", 1, UTF8, nullptr));
    say("convert null", describe(utils.take(10, nullptr)));
    say_whether("convert keeps a string", utils.take(10, text.raw).raw == text.raw);
    say("load a missing file", describe(utils.take(7, L"missing.txt", nullptr)));
    say("load from a missing folder", describe(utils.take(7, L"missing/a.txt", nullptr)));
    say("load null", describe(utils.take(7, nullptr, nullptr)));
    write_file("sample.txt", MARK + "ab");
    say("load through the handler", describe(utils.take(9).take(3, L"./sample.txt")));
    say("load nothing through the handler", describe(utils.take(9).take(3, L"./missing.txt")));
    say("old allocator", call(library.raw, 3, nullptr));
    say("old slice", describe(library.take(4, text.raw, 1, 2)));
    say("old load", describe(leaked(library.take(5, L"sample.txt", &UTF8))));
    say("old pin", describe(library.take(6, "ab", 2, UTF8)));
    say("old copy", describe(library.take(7, "ab", 2, UTF8)));
    say("old conversion", describe(library.take(11, library.take(12, text.raw).raw)));

    Allocator allocator;
    allocator.freed = memcpy(malloc(3), "ab", 3);
    say("move", describe(utils.take(5, allocator.freed, &allocator, 3, UTF8)));
    say_whether("move frees once", allocator.frees == 1 && allocator.references == 1);
}

void try_stream(const Object &utils) {
    const Object stream = utils.take(8, blob("abcdef", UTF8).raw);
    say("stream", stream.status);
    say("stream of null", utils.take(8, nullptr).status);
    if (!stream.raw) return;
    const auto read = [&](const string &label, unsigned long wanted) {
        char bytes[16];
        unsigned long count = 0;
        const Status status = call(stream.raw, 3, bytes, wanted, &count);
        say("stream reads " + label, hex(uint32_t(status)) + " " + escaped(string(bytes, count)));
    };
    const auto seek = [&](const string &label, int64_t distance, uint32_t origin) {
        uint64_t position = 99;
        const Status status = call(stream.raw, 5, distance, origin, &position);
        say("stream seeks " + label, hex(uint32_t(status)) + " " + hex(position));
    };
    read("the start", 2);
    seek("ahead", 1, 1);
    read("past the end", 16);
    read("at the end", 1);
    seek("from the start", 1, 0);
    read("again", 2);
    seek("too far", 100, 0);
    seek("to the end", 0, 2);
    seek("from nowhere", 0, 7);
    seek("backwards", -2, 2);
    uint64_t statistics[10] = {};
    unsigned long count = 0;
    say("stream statistics", call(stream.raw, 12, statistics, 1));
    say("stream type and size", hex(uint32_t(statistics[1])) + " " + hex(statistics[2]));
    say("stream writes", call(stream.raw, 4, "a", 1ul, &count));
    say("stream resizes", call(stream.raw, 6, uint64_t(1)));
    say("stream commits", call(stream.raw, 8, 0));
    say("stream clones", stream.take(13).status);
    say("stream is sequential", stream.query("SequentialStream").status);
}

void say_arguments(const string &label, const Object &list) {
    string text = hex(uint32_t(list.status));
    for (uint32_t index = 0; list.raw && index < call<uint32_t>(list.raw, 4); index++)
        text += " " + escaped(call<const wchar_t **>(list.raw, 3)[index]);
    say("arguments " + label, text);
}

void try_arguments(const Object &utils) {
    const wchar_t *const defines[] = {L"A", L"1", L"B", nullptr, L"C", L""};
    const Words words = {L"-E", L"other", L"/Tvs_6_0", L"-O1", L"", L"\u00E9"};
    const auto build = [&](const wchar_t *name, const wchar_t *entry, const wchar_t *profile) {
        return utils.take(14, name, entry, profile, words.data(), uint32_t(words.size()), defines, 3);
    };
    say_arguments("with everything", build(L"a.hlsl", L"main", L"ps_6_0"));
    say_arguments("with nulls", build(nullptr, nullptr, nullptr));
    say_arguments("with empty strings", build(L"", L"", L""));
    say_arguments("with nothing", utils.take(14, nullptr, nullptr, nullptr, nullptr, 0, nullptr, 0));
    const Object list = create("arguments", "CompilerArgs");
    const char *const narrow[] = {"-WX", "\xC3\xA9"};
    call(list.raw, 5, words.data(), 2);
    call(list.raw, 6, narrow, 2);
    call(list.raw, 7, defines, 2);
    say_arguments("added", list);
}

} // namespace

void try_blobs() {
    const Object utils = create("utils", "Utils");
    try_samples(utils);
    try_odd_blobs(utils);
    try_stream(utils);
    try_arguments(utils);
}
