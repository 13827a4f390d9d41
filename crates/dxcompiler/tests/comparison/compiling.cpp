// The three compiler interfaces: results, include handlers, encodings and floating-point modes.

#include <xmmintrin.h>

#include <map>

#include "com.h"

using namespace std::string_literals;

namespace {

// An `IDxcIncludeHandler` that records what it is asked for, and knows its files by the ends of their paths.
struct Handler {
    std::map<std::wstring, string> files;
    uint32_t code_page = 0;
    Status when_missing = Status(0x80070002);
    string asked;

    virtual Status query(const Guid *, void **) { return Status(0x80004002); }
    virtual uint32_t add_reference() { return 2; }
    virtual uint32_t release() { return 1; }
    virtual Status load(const wchar_t *path, void **out) {
        asked += escaped(path) + " ";
        std::wstring spelled = path;
        for (wchar_t &unit : spelled) unit = unit == L'\\' ? L'/' : unit;
        *out = nullptr;
        for (const auto &[end, bytes] : files) {
            if (spelled.size() < end.size() || spelled.compare(spelled.size() - end.size(), end.size(), end)) continue;
            Object file = blob(bytes, code_page);
            *out = std::exchange(file.raw, nullptr);
            return 0;
        }
        return when_missing;
    }
};

const string WARNING = "float main(float2 x : X) : SV_Target { return x; }";
const string ROOTED = "#define ROOT \"RootFlags(0)\"\n[RootSignature(ROOT)] float main() : SV_Target { return 1; }";
const string PLAIN = "float main() : SV_Target { return 1; }";

Words with_profile(Words words) {
    words.insert(words.end(), {L"-T", L"ps_6_0"});
    return words;
}

void try_results() {
    const struct {
        string label, source;
        Words words;
    } cases[] = {
        {"plain", SHADER, {}},
        {"with a warning", WARNING, {}},
        {"with a warning as an error", WARNING, {L"-WX"}},
        {"with no warnings", WARNING, {L"-no-warnings"}},
        {"with an error", "float main() : SV_Target { return missing; }", {}},
        {"of nothing", "", {}},
        {"with names", ROOTED, {L"-Fo", L"o", L"-Fe", L"e", L"-Fre", L"re", L"-Frs", L"rs", L"-Fsh", L"sh"}},
        {"with a listing's name", PLAIN, {L"-Fc", L"c", L"-Fh", L"h"}},
        {"with -Frs and no root signature", PLAIN, {L"-Frs", L"rs"}},
        {"stripped", ROOTED, {L"-Qstrip_reflect", L"-Qstrip_rootsignature", L"-Qstrip_debug"}},
        {"unvalidated", SHADER, {L"-Vd"}},
        {"with -Zi", SHADER, {L"-Zi"}},
        {"with -Zi embedded", SHADER, {L"-Zi", L"-Qembed_debug"}},
        {"with -Zi and a name", SHADER, {L"-Zi", L"-Fd", L"a.pdb"}},
        {"with -Zi and a folder", SHADER, {L"-Zi", L"-Fd", L"pdbs/"}},
        {"with -Zi in private", SHADER, {L"-Zi", L"-Qpdb_in_private"}},
        {"with -Zs", SHADER, {L"-Zs"}},
        {"with -Zsb", SHADER, {L"-Zsb"}},
        {"with -Fd alone", SHADER, {L"-Fd", L"a.pdb"}},
        {"with -Qembed_debug alone", SHADER, {L"-Qembed_debug"}},
        {"with -fcgl", SHADER, {L"-fcgl"}},
        {"with -P", SHADER, {L"-P", L"-Fi", L"a.i"}},
        {"with -M", SHADER, {L"a.hlsl", L"-M"}},
        {"with -MD", SHADER, {L"a.hlsl", L"-MD"}},
        {"with -MF", SHADER, {L"a.hlsl", L"-MF", L"a.d", L"-Fo", L"a.dxil"}},
        {"with -ftime-report", SHADER, {L"-ftime-report"}},
        {"with -ftime-trace", SHADER, {L"-ftime-trace"}},
        {"with wide text", bytes_of(L"\uFEFF#warning a\nfloat main() : SV_Target { return 1; }"), {L"-encoding", L"wide"}},
        {"with wide text and -P", bytes_of(L"\uFEFFa"), {L"-encoding", L"wide", L"-P", L"-Fi", L"a.i"}},
        {"with a wrong encoding", SHADER, {L"-encoding", L"latin"}},
        {"with an unknown flag", SHADER, {L"-bogus"}},
        {"with rival flags", SHADER, {L"-Zpr", L"-Zpc"}},
        {"with a missing entry", SHADER, {L"-E", L"other"}},
        {"with an empty argument", SHADER, {L"-I", L"", L"-Zpr"}},
        {"with MSVC's format", WARNING, {L"-fdiagnostics-format=msvc"}},
        {"with -extractrootsignature", ROOTED, {L"-extractrootsignature", L"-Fo", L"o"}},
    };
    for (const auto &[label, source, words] : cases) {
        const Object result = compile(source, with_profile(words));
        say_result("compile " + label, result);
        if (const string object = result.output(OBJECT).bytes(); !object.empty())
            say("compile " + label + " / parts", parts_of(object));
    }
    say_result("compile without a profile", compile(SHADER, {}));
    say_result("compile with a wrong profile", compile(SHADER, {L"-T", L"xx_6_0"}));
    say_result("compile without a value", compile(SHADER, {L"-T", L"ps_6_0", L"-E"}));
    say_result("compile a root signature", compile(ROOTED, {L"-T", L"rootsig_1_1", L"-E", L"ROOT"}));
    say_result("compile a library", compile("export float f() { return 1; }", {L"-T", L"lib_6_3", L"-E", L""}));
    const string message = compile(WARNING, with_profile({L"a.hlsl", L"-fdiagnostics-format=msvc"})).output(ERRORS).bytes();
    say("message in MSVC's format", escaped(message.substr(0, 9)));
}

void try_odd_calls() {
    const Object compiler = create("compiler", "Compiler3"), result = compile(SHADER, with_profile({}));
    const Buffer source{SHADER.data(), SHADER.size(), 0};
    Words words = with_profile({});
    say("compile null", compiler.take(3, nullptr, words.data(), 2, nullptr, id("Result")).status);
    say("compile null arguments", compiler.take(3, &source, nullptr, 2, nullptr, id("Result")).status);
    say("compile to a blob", compiler.take(3, &source, words.data(), 2, nullptr, id("Blob")).status);
    say("compile to the old result", compiler.take(3, &source, words.data(), 2, nullptr, id("OperationResult")).status);
    say("compile without room", call(compiler.raw, 3, &source, words.data(), 2, nullptr, id("Result"), nullptr));
    say("result status without room", call(result.raw, 3, nullptr));
    say("result count", call(result.raw, 8));
    string kinds;
    for (uint32_t index = 0; index < 6; index++) kinds += hex(call<uint32_t>(result.raw, 9, index)) + " ";
    say("result kinds by index", kinds);
    for (const uint32_t kind : {0, 3, 99}) say("result output " + hex(kind), result.output(kind).status);
    Object text;
    say("result object as text", call(result.raw, 7, OBJECT, id("BlobUtf8"), &text.raw, nullptr));
    say("result output without room", call(result.raw, 7, OBJECT, id("Blob"), nullptr, nullptr));
    say("result error buffer", describe(result.take(5)));
    say("result hash", hex(result.output(HASH).bytes().size()));
}

void try_source_encodings() {
    const auto preprocess = [](const string &label, const string &source, uint32_t code_page, Words words = {}) {
        words.insert(words.end(), {L"-P", L"-Fi", L"a.i"});
        const Object result = compile(source, words, nullptr, code_page);
        const string text = create("utils", "Utils").take(10, result.primary().raw).bytes();
        const size_t start = text.find("\"<"), end = text.find(">\"");
        say("source in " + label, start < end && end != string::npos ? escaped(text.substr(start, end - start)) : "refused");
    };
    preprocess("UTF-8", "\"<\xC3\xA9>\"", UTF8);
    preprocess("UTF-8 with a NUL", "\"<\xC3\xA9>\"\0"s, UTF8);
    preprocess("UTF-8 with a mark", "\xEF\xBB\xBF\"<\xC3\xA9>\"", UTF8);
    preprocess("no code page", "\"<\xC3\xA9>\"", 0);
    preprocess("no code page with a mark", "\xEF\xBB\xBF\"<\xC3\xA9>\"", 0);
    preprocess("wide", bytes_of(L"\"<\u00E9>\""), WIDE);
    preprocess("wide with a mark", bytes_of(L"\uFEFF\"<\u00E9>\""), 0);
    preprocess("wide by a flag", bytes_of(L"\"<\u00E9>\""), 0, {L"-encoding", L"wide"});
    preprocess("legacy Cyrillic", "\"<\xE6>\"", 1251);
}

void try_includes() {
    const auto include = [](const string &label, const string &source, Words words, Handler handler = {}) {
        handler.files.insert({{L"found.h", "\n"}, {L"lib/only.h", "\n"}, {L"outer.h", "#include \"in/found.h\"\n"}});
        const Object result = compile(source + "\n" + PLAIN, with_profile(words), &handler);
        say("include " + label, hex(uint32_t(status_of(result))) + " " + handler.asked);
    };
    for (const string name : {"found.h", "./found.h", "a/found.h", "a\\found.h", "a//found.h", "a/./found.h", "../found.h",
                              "a/../found.h", "/root/found.h", "a b/found.h", "\xC3\xA9/found.h", "missing.h"})
        include(escaped(name), "\xEF\xBB\xBF#include \"" + name + "\"", {});
    include("from a drive", "#include \"C:\\a\\found.h\"", {});
    include("from a server", "#include \"\\\\server\\a\\found.h\"", {});
    const Words sources = {L"a.hlsl", L"dir/a.hlsl", L"./dir/a.hlsl", L"dir\\a.hlsl", L"dir//a.hlsl", L"../a.hlsl"};
    for (const wchar_t *name : sources) include("beside " + escaped(name), "#include \"found.h\"", {name});
    const Words folders = {L"lib", L"lib/", L"./lib", L"a\\lib", L"a//lib", L"../lib"};
    for (const wchar_t *folder : folders) include("from " + escaped(folder), "#include \"only.h\"", {L"-I", folder});
    include("in brackets", "#include <only.h>", {L"-I", L"other", L"-I", L"lib"});
    include("in brackets beside the source", "#include <found.h>", {L"-I", L"."});
    include("nested", "#include \"dir/outer.h\"", {});
    include("twice", "#include \"found.h\"\n#include \"found.h\"", {});
    include("by two spellings", "#include \"found.h\"\n#include \"./a/../found.h\"", {});
    Handler silent, wide;
    silent.when_missing = 0;
    include("after a null blob", "#include \"only.h\"", {L"-I", L"lib"}, silent);
    wide.files = {{L"wide.h", bytes_of(L"#define WIDE\n")}};
    wide.code_page = WIDE;
    include("of wide text", "#include \"wide.h\"\n#ifndef WIDE\n#error\n#endif", {}, wide);
    say("include without a handler", status_of(compile("#include \"found.h\"\n" + PLAIN, with_profile({}))));

    Handler handler;
    handler.files = {{L"found.h", "\n"}};
    const string source = "#include \"a/found.h\"\n" + PLAIN;
    const string rule = compile(source, with_profile({L"a.hlsl", L"-MD", L"-Fo", L"a.o"}), &handler).output(TEXT).bytes();
    say_whether("include in a rule", rule.rfind("a.o: a.hlsl", 0) == 0 && rule.find("found.h") != string::npos);
    say_whether("include in remarks", compile(source, with_profile({L"-H"}), &handler).output(11).bytes().find("found.h]") != string::npos);
}

void try_attached_files() {
    Handler handler;
    const string root_signature = compile(ROOTED, {L"-T", L"rootsig_1_1", L"-E", L"ROOT"}).primary().bytes();
    handler.files = {{L"private.bin", "\xEF\xBB\xBF\r\0"s}, {L"root.bin", root_signature}};
    const Object with_private = compile(PLAIN, with_profile({L"-setprivate", L"dir/private.bin"}), &handler);
    say("attach private data", escaped(part(with_private.primary().bytes(), "PRIV")) + " " + handler.asked);
    const Object with_root = compile(PLAIN, with_profile({L"-setrootsignature", L"root.bin"}), &handler);
    say_result("attach a root signature", with_root);
    say("attach a root signature / parts", parts_of(with_root.primary().bytes()));
    say("attach a root signature that binds too little",
        status_of(compile(SHADER, with_profile({L"-setrootsignature", L"root.bin"}), &handler)));
    say_result("attach a missing file", compile(PLAIN, with_profile({L"-setprivate", L"missing"}), &handler));
    say_result("attach without a handler", compile(PLAIN, with_profile({L"-setprivate", L"private.bin"})));
}

void try_old_interfaces() {
    const Object compiler = create("compiler", "Compiler2"), source = blob(SHADER, UTF8);
    const wchar_t *const defines[] = {L"A", L"1"};
    const auto old = [&](void *text, const wchar_t *entry, const wchar_t *profile, Words words) {
        return compiler.take(3, text, L"a.hlsl", entry, profile, words.data(), uint32_t(words.size()), defines, 1, nullptr);
    };
    say_result("old compile", old(source.raw, L"main", L"ps_6_0", {}));
    say_result("old compile without an entry", old(source.raw, nullptr, L"ps_6_0", {}));
    say_result("old compile without a profile", old(source.raw, L"main", nullptr, with_profile({})));
    say_result("old compile of null", old(nullptr, L"main", L"ps_6_0", {}));
    say_result("old compile with an unknown flag", old(source.raw, L"main", L"ps_6_0", {L"-bogus"}));
    say_result("old compile with -ftime-trace", old(source.raw, L"main", L"ps_6_0", {L"-ftime-trace"}));
    const Object embedded = old(source.raw, L"main", L"ps_6_0", {L"-Zi"});
    say_result("old compile with -Zi", embedded);
    say("old compile with -Zi / parts", parts_of(embedded.primary().bytes()));
    say_result("old preprocess", compiler.take(4, source.raw, L"a.hlsl", nullptr, 0, defines, 1, nullptr));
    say("old disassemble", describe(compiler.take(5, embedded.primary().raw), false));
    say("old disassemble of text", describe(compiler.take(5, source.raw), false));
    say("old disassemble of null", describe(compiler.take(5, nullptr), false));
    for (Words words : {Words{}, Words{L"-Zi", L"-Fd", L"a.pdb"}}) {
        Object result, pdb;
        wchar_t *name = nullptr;
        const Status status = call(compiler.raw, 6, source.raw, nullptr, L"main", L"ps_6_0", words.data(),
                                   uint32_t(words.size()), nullptr, 0, nullptr, &result.raw, &name, &pdb.raw);
        say("old compile for debugging with " + hex(words.size()) + " words",
            hex(uint32_t(status)) + " " + escaped(name) + " " + describe(pdb, false) + " " + parts_of(result.primary().bytes()));
    }
}

// The constants need rounding, one is denormal and one infinite.
string compile_and_list_floats() {
    const string source = R"hlsl(RWStructuredBuffer<float> b; RWStructuredBuffer<double> d;
        [RootSignature("UAV(u0), UAV(u1), StaticSampler(s0, mipLODBias = 0.1)")] [numthreads(1, 1, 1)] void main() {
            float third = 1, tiny = 1e-20, zero = 0;
            b[0] = third / 3; b[1] = 0.1; b[2] = tiny * tiny; b[3] = sin(third); b[4] = 16777217; b[5] = third / zero;
            d[0] = double(third) / 10; })hlsl";
    const string container = compile(source, {L"-T", L"cs_6_0", L"-Zi", L"-ftime-report"}).primary().bytes();
    const Object listing = disassemble(container).primary();
    return container + listing.bytes() + create("assembler", "Assembler").take(3, listing.raw).primary().bytes();
}

} // namespace

bool ignores_floating_point_mode(unsigned mode) {
    constexpr unsigned RAISED_FLAGS = 0x3F;
    const string expected = compile_and_list_floats();
    const unsigned normal = _mm_getcsr();
    _mm_setcsr(mode);
    const string found = compile_and_list_floats();
    const unsigned after = _mm_getcsr();
    _mm_setcsr(normal);
    return !found.empty() && found == expected && (after & ~RAISED_FLAGS) == mode;
}

void try_compiling() {
    try_results();
    try_odd_calls();
    try_source_encodings();
    try_includes();
    try_attached_files();
    try_old_interfaces();
}
