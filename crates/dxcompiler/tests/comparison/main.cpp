// Makes ordinary and odd calls to a library with DXC's interfaces, and prints a line for each. Two libraries that behave
// alike print the same: nothing here shows code, or the wording of a message.
//
//   client LIBRARY             in a folder where it may write files; leaves `remapped.dxil` there
//   client LIBRARY --floats    succeeds if no floating-point mode matters, which is not so for DXC
//   client LIBRARY CONTAINER   succeeds if the library's validator accepts the container, digest and all

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstring>
#include <map>

#include "com.h"

const string SHADER = R"(
    struct Light { float3 direction; float power; };
    cbuffer Scene : register(b1) { float4 tint; Light lights[2]; row_major float3x4 world; }
    Texture2D<float4> albedo : register(t3, space2);
    float4 main(int3 at : TEXEL, min16float fade : FADE) : SV_Target {
        return albedo.Load(at) * tint * lights[1].power * fade;
    })";

static const std::map<string, const char *> IDS = {
    {"assembler", "d728db68-f903-4f80-94cd-dccf76ec7151"},
    {"arguments", "3e56ae82-224d-470f-a1a1-fe3016ee9f9d"},
    {"builder", "94134294-411f-4574-b4d0-8741e25240d2"},
    {"compiler", "73e22d93-e6ce-47f3-b5bf-f0664f39c1b0"},
    {"linker", "ef6a8087-b0ea-4d56-9e45-d07e1a8b7806"},
    {"nothing", "01234567-89ab-cdef-0123-456789abcdef"},
    {"optimizer", "ae2cd79f-cc22-453f-9b6b-b124e7a5204c"},
    {"parts", "b9f54489-55b8-400c-ba3a-1675e4728b91"},
    {"pdb", "54621dfb-f2ce-457e-ae8c-ec355faeec7c"},
    {"utils", "6245d6af-66e0-48fd-80b4-4d271796748c"},
    {"validator", "8ca3e215-f728-4cf3-8cdd-88af917587a1"},
    {"Assembler", "091f7a26-1c1f-4948-904b-e6e3a8a771d5"},
    {"Blob", "8ba5fb08-5195-40e2-ac58-0d989c3a0102"},
    {"BlobEncoding", "7241d424-2646-4191-97c0-98e96e42fc68"},
    {"BlobUtf8", "3da636c9-ba71-4024-a301-30cbf125305b"},
    {"BlobWide", "a3f84eab-0faa-497e-a39c-ee6ed60b2d84"},
    {"Compiler", "8c210bf3-011f-4422-8d70-6f9acb8db617"},
    {"Compiler2", "a005a9d9-b8bb-4594-b5c9-0e633bec4d37"},
    {"Compiler3", "228b4687-5a6a-4730-900c-9702b2203f54"},
    {"CompilerArgs", "73effe2a-70dc-45f8-9690-eff64c02429d"},
    {"ContainerBuilder", "334b1f50-2292-4b35-99a1-25588d8c17fe"},
    {"ContainerEvent", "0cfc5058-342b-4ff2-83f7-04c12aad3d01"},
    {"ContainerReflection", "d2c21b26-8350-4bdc-976a-331ce6f4c54c"},
    {"D3D11ShaderReflection", "8d536ca1-0cca-4956-a837-786963755584"},
    {"D3D11ShaderReflection43", "0a233719-3960-4578-9d7c-203b8b1d9cc1"},
    {"D3D12LibraryReflection", "8e349d19-54db-4a56-9dc9-119d87bdb804"},
    {"D3D12ShaderReflection", "5a58797d-a72c-478d-8ba2-efc6b0efe88e"},
    {"LangExtensions", "282a56b4-3f56-4360-98c7-9ea04a752272"},
    {"Library", "e5204dc7-d18c-4c3c-bdfb-851673980fe7"},
    {"Linker", "f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6"},
    {"OperationResult", "cedb484a-d4e9-445a-b991-ca21ca157dc2"},
    {"PdbUtils", "e6c9647e-9d6a-4c3b-b94c-524b5a6c343d"},
    {"PdbUtils2", "4315d938-f369-4f93-95a2-252017cc3807"},
    {"Result", "58346cda-dde7-4497-9461-6f87af5e0659"},
    {"SequentialStream", "0c733a30-2a1c-11ce-ade5-00aa0044773d"},
    {"Stream", "0000000c-0000-0000-c000-000000000046"},
    {"Unknown", "00000000-0000-0000-c000-000000000046"},
    {"Utils", "4605c4cb-2019-492a-ada4-65f20bb7d67f"},
    {"Validator", "a6e82bd2-1fd7-4826-9811-2857e797f49a"},
    {"Validator2", "458e1fd1-b1b2-4750-a6e1-9c10f03bed92"},
    {"VersionInfo", "b04f5b50-2059-4f12-a8ff-a1e0cde1cc7e"},
    {"VersionInfo2", "fb6904c4-42f0-4b62-9c46-983af7da7c83"},
    {"VersionInfo3", "5e13e843-9d25-473c-9ad2-03b2d0b44b1e"},
};

using CreateInstance = Status (*)(const Guid *, const Guid *, void **);
static CreateInstance create_instance;

const Guid *id(const string &name) {
    static std::map<string, Guid> parsed;
    const string text = IDS.at(name);
    const auto digits = [&](size_t start, size_t count) { return std::stoul(text.substr(start, count), nullptr, 16); };
    Guid &guid = parsed[name] = {uint32_t(digits(0, 8)), uint16_t(digits(9, 4)), uint16_t(digits(14, 4)), {}};
    for (size_t index = 0; index < 8; index++) guid.rest[index] = uint8_t(digits((index < 2 ? 19 : 20) + 2 * index, 2));
    return &guid;
}

string Object::bytes() const {
    const size_t size = raw ? call<size_t>(raw, 4) : 0;
    return size ? string(call<const char *>(raw, 3), size) : "";
}

Object Object::output(uint32_t kind, Object *name) const {
    Object result;
    result.status = raw ? call(raw, 7, kind, id("Blob"), &result.raw, name ? &name->raw : nullptr) : status;
    return result;
}

Status status_of(const Object &result) {
    Status status = result.status;
    if (result.raw) call(result.raw, 3, &status);
    return status;
}

Object create(const string &class_name, const string &interface_name) {
    Object result;
    result.status = create_instance(id(class_name), id(interface_name), &result.raw);
    return result;
}

Object blob(const string &bytes, uint32_t code_page) {
    return create("utils", "Utils").take(6, bytes.data(), uint32_t(bytes.size()), code_page);
}

Object compile(const string &source, Words words, void *handler, uint32_t code_page) {
    const Buffer buffer{source.data(), source.size(), code_page};
    return create("compiler", "Compiler3").take(3, &buffer, words.data(), uint32_t(words.size()), handler, id("Result"));
}

Object disassemble(const string &bytes) {
    const Buffer buffer{bytes.data(), bytes.size(), 0};
    return create("compiler", "Compiler3").take(4, &buffer, id("Result"));
}

uint32_t four_characters(const char *name) {
    uint32_t code;
    memcpy(&code, name, sizeof code);
    return code;
}

string part(const string &container, const char *name) {
    const Buffer buffer{container.data(), container.size(), 0};
    const char *data = nullptr;
    uint32_t size = 0;
    return call(create("utils", "Utils").raw, 12, &buffer, four_characters(name), &data, &size) ? "" : string(data, size);
}

string parts_of(const string &container) {
    if (container.compare(0, 4, "DXBC")) return "no container";
    std::vector<string> names;
    for (uint32_t index = 0; index < four_characters(&container[28]); index++)
        names.push_back(container.substr(four_characters(&container[32 + 4 * index]), 4));
    std::sort(names.begin(), names.end());
    string list;
    for (const string &name : names) list += name + " ";
    return list;
}

void write_file(const char *path, const string &bytes) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || fclose(file)) exit(2);
}

string hex(uint64_t number) {
    char digits[20];
    snprintf(digits, sizeof digits, "%llx", static_cast<unsigned long long>(number));
    return digits;
}

static string escaped_unit(uint32_t unit) { return unit >= ' ' && unit <= '~' ? string(1, char(unit)) : "<" + hex(unit) + ">"; }

string escaped(const string &bytes) {
    string text = "'";
    for (const unsigned char byte : bytes) text += escaped_unit(byte);
    return text + "'";
}

string escaped(const wchar_t *units) {
    if (!units) return "null";
    string text = "'";
    while (*units) text += escaped_unit(uint32_t(*units++));
    return text + "'";
}

string bytes_of(const std::wstring &text) {
    return string(reinterpret_cast<const char *>(text.data()), text.size() * sizeof(wchar_t));
}

string describe(const Object &blob, bool with_bytes) {
    if (!blob.raw) return "none, " + hex(uint32_t(blob.status));
    string text = with_bytes ? escaped(blob.bytes()) : blob.bytes().empty() ? "empty" : "filled";
    int32_t is_known = 0;
    uint32_t code_page = 0;
    if (const Object encoded = blob.query("BlobEncoding"); encoded.raw) call(encoded.raw, 5, &is_known, &code_page);
    if (is_known) text += ", code page " + std::to_string(code_page);
    for (const char *name : {"BlobUtf8", "BlobWide"})
        if (const Object view = blob.query(name); view.raw)
            text += string(", ") + name + (with_bytes ? " of " + std::to_string(call<size_t>(view.raw, 7)) : "");
    return text;
}

void say(const string &label, const string &result) {
    printf("%s: %s\n", label.c_str(), result.c_str());
    fflush(stdout);
}

void say(const string &label, Status status) { say(label, hex(uint32_t(status))); }

void say_whether(const string &label, bool holds) { say(label, holds ? "yes" : "no"); }

void say_result(const string &label, const Object &given) {
    static const char *const NAMES[KINDS] = {"", "object", "errors", "PDB", "hash", "listing", "HLSL", "text", "reflection",
                                             "root signature", "extra", "remarks", "time report", "time trace"};
    const Object result = given.query("Result");
    if (!result.raw) return say(label, "none, " + hex(uint32_t(result.status)));
    say(label, "status " + hex(uint32_t(status_of(result))) + ", primary " + std::to_string(call(result.raw, 10)));
    for (uint32_t kind = OBJECT; kind < KINDS; kind++) {
        if (!call<uint8_t>(result.raw, 6, kind)) continue;
        Object name;
        string text = describe(result.output(kind, &name), false);
        const string spelled = name.raw ? escaped(call<const wchar_t *>(name.raw, 6)) : "";
        // Unless it is given, the name of a PDB is the hash of the code.
        if (name.raw) text += ", named " + (kind == PDB && spelled.size() == 38 ? "by a hash" : spelled);
        say(label + " / " + NAMES[kind], text);
    }
}

static void try_classes() {
    for (const auto &class_row : IDS) {
        if (!islower(class_row.first[0])) continue;
        const Object object = create(class_row.first, "Unknown");
        say("create " + class_row.first, object.status);
        for (const auto &interface_row : IDS)
            if (object.raw && isupper(interface_row.first[0]) && object.query(interface_row.first).raw)
                say("create " + class_row.first + " / " + interface_row.first, "offered");
    }
    say("create with a wrong interface", create("compiler", "Blob").status);
    say("create without room", create_instance(id("compiler"), id("Compiler3"), nullptr));
    const Object compiler = create("compiler", "Compiler3");
    say("query without room", call(compiler.raw, 0, id("Compiler"), nullptr));
    say_whether("query keeps identity", compiler.query("Compiler").query("Unknown").raw == compiler.query("Unknown").raw);
    say("count up", call(compiler.raw, 1));
    say("count down", call(compiler.raw, 2));
}

static void try_versions() {
    for (const string name : {"compiler", "validator"}) {
        const Object version = create(name, "VersionInfo");
        uint32_t major = 0, minor = 0, flags = 0;
        call(version.raw, 3, &major, &minor);
        call(version.raw, 4, &flags);
        say("version of the " + name, hex(major) + "." + hex(minor));
        say("version flags of the " + name, hex(flags));
        say("version without room, " + name, call(version.raw, 3, nullptr, nullptr));
        say("version flags without room, " + name, call(version.raw, 4, nullptr));
    }
    char *text = nullptr;
    uint32_t count = 0;
    const Object commit = create("compiler", "VersionInfo2"), custom = create("compiler", "VersionInfo3");
    say_whether("version has a commit", commit.raw && !call(commit.raw, 5, &count, &text) && *text);
    say_whether("version has a string", custom.raw && !call(custom.raw, 3, &text) && *text);
}

// Flushing denormals, rounding down, up and to zero, and every trap.
static bool ignores_floating_point_modes() {
    const unsigned modes[] = {0x9FC0, 0x3F80, 0x5F80, 0x7F80, 0};
    return std::all_of(std::begin(modes), std::end(modes), ignores_floating_point_mode);
}

// Validating in place writes the digest.
static bool accepts(const string &path) {
    const Object container = create("utils", "Utils").take(7, std::wstring(path.begin(), path.end()).c_str(), nullptr);
    const string before = container.bytes();
    const Object result = create("validator", "Validator").take(3, container.raw, 1);
    return status_of(result) == 0 && container.bytes() == before;
}

int main(int count, char **words) {
    if (count < 2) return 2;
#ifdef _WIN32
    void *symbol = reinterpret_cast<void *>(GetProcAddress(LoadLibraryA(words[1]), "DxcCreateInstance"));
#else
    // DXC converts text with the C library.
    setlocale(LC_ALL, "C.UTF-8");
    void *library = dlopen(words[1], RTLD_NOW), *symbol = library ? dlsym(library, "DxcCreateInstance") : nullptr;
#endif
    if (!symbol) return 2;
    create_instance = reinterpret_cast<CreateInstance>(symbol);
    if (count > 2) return !(strcmp(words[2], "--floats") ? accepts(words[2]) : ignores_floating_point_modes());
    try_classes();
    try_versions();
    try_blobs();
    try_compiling();
    try_containers();
    try_reflection();
}
