// What takes a container: the disassembler, assembler, validator, builder, linker and reader of PDBs.

#include "com.h"

namespace {

constexpr uint32_t IN_PLACE = 1, ROOT_SIGNATURE_ONLY = 2, MODULE_ONLY = 4;
constexpr size_t PROGRAM_HEADER_SIZE = 24;

string compiled(const string &source, Words words = {}) {
    words.insert(words.begin(), {L"-T", L"ps_6_0"});
    return compile(source, words).primary().bytes();
}

string replaced(string text, const string &from, const string &to) {
    const size_t start = text.find(from);
    return start == string::npos ? "" : text.replace(start, from.size(), to);
}

bool is_signed(const string &container) { return container.size() > 20 && container.compare(4, 16, string(16, 0)); }

Object validate(const Object &shader, uint32_t flags) { return create("validator", "Validator").take(3, shader.raw, flags); }

Object assemble(const Object &input) { return create("assembler", "Assembler").take(3, input.raw); }

void try_disassembling(const string &shader) {
    const std::pair<string, string> inputs[] = {
        {"a container", shader},
        {"a part", part(shader, "DXIL")},
        {"a reflection part", part(shader, "STAT")},
        {"bitcode", part(shader, "DXIL").substr(PROGRAM_HEADER_SIZE)},
        {"a PDB", compile(SHADER, {L"-T", L"ps_6_0", L"-Zi"}).output(PDB).bytes()},
        {"a root signature", compiled("#define R \"CBV(b0)\"", {L"-T", L"rootsig_1_1", L"-E", L"R"})},
        {"half a container", shader.substr(0, shader.size() / 2)},
        {"text", "neither a container nor bitcode"},
    };
    for (const auto &[name, bytes] : inputs) say_result("disassemble " + name, disassemble(bytes));
    say("disassemble null", create("compiler", "Compiler3").take(4, nullptr, id("Result")).status);
}

// As engines do: the register of the texture is in its metadata, and in the call that makes its handle.
void try_remapping(const string &listing) {
    const string patched = replaced(replaced(listing, "i32 2, i32 3, i32 1, i32 2,", "i32 5, i32 7, i32 1, i32 2,"),
                                    "i8 0, i32 0, i32 3, i1 false", "i8 0, i32 0, i32 7, i1 false");
    const Object container = assemble(blob(patched, UTF8)).primary();
    say_result("remap", validate(container, IN_PLACE));
    say_whether("remap moves the texture", disassemble(container.bytes()).primary().bytes().find("t7,space5") != string::npos);
    write_file("remapped.dxil", container.bytes());
}

void try_assembling(const string &shader) {
    const string listing = disassemble(shader).primary().bytes();
    const auto listed = [](const string &container) { return disassemble(container).primary().bytes(); };
    const struct {
        string name, bytes;
        uint32_t code_page;
    } inputs[] = {
        {"a listing", listing, UTF8},
        {"a listing in no code page", listing, 0},
        {"a wide listing", bytes_of(std::wstring(listing.begin(), listing.end())), WIDE},
        {"a listing with debug information", listed(compiled(SHADER, {L"-Zi", L"-Qembed_debug"})), UTF8},
        {"a library", listed(compiled("export float f(float x) { return x; }", {L"-T", L"lib_6_3"})), UTF8},
        {"bitcode", part(shader, "DXIL").substr(PROGRAM_HEADER_SIZE), 0},
        {"an invalid listing", replaced(listing, "i8 0, i32 0, i32 3, i1 false", "i8 0, i32 0, i32 9, i1 false"), UTF8},
        {"a broken listing", replaced(listing, "ret void", "ret 1"), UTF8},
        {"a listing without a model", replaced(listing, "!dx.shaderModel", "!other"), UTF8},
    };
    for (const auto &[name, bytes, code_page] : inputs) {
        const Object result = assemble(blob(bytes, code_page)), container = result.primary();
        say_result("assemble " + name, result);
        if (container.bytes().empty()) continue;
        say("assemble " + name + " / parts", parts_of(container.bytes()) + (is_signed(container.bytes()) ? "signed" : ""));
        say("assemble " + name + " / validation", status_of(validate(container, 0)));
    }
    say("assemble null", assemble(Object()).status);
    try_remapping(listing);
}

void try_validating(const string &shader) {
    const string plain = compiled(SHADER, {L"-Vd"});
    string wrong = plain;
    wrong[wrong.find("SFI0") + 8] ^= 1;
    const string bitcode = part(shader, "DXIL").substr(PROGRAM_HEADER_SIZE);
    const string rooted = compiled("[RootSignature(\"RootFlags(0)\")] float main() : SV_Target { return 1; }");
    const struct {
        string name, bytes;
        uint32_t flags;
    } inputs[] = {
        {"a copy", plain, 0},
        {"in place", plain, IN_PLACE},
        {"wrong features", wrong, IN_PLACE},
        {"text", "neither a container nor bitcode", 0},
        {"a module", bitcode, MODULE_ONLY},
        {"text as a module", "neither a container nor bitcode", MODULE_ONLY},
        {"a module in place", bitcode, MODULE_ONLY | IN_PLACE},
        {"a root signature", rooted, ROOT_SIGNATURE_ONLY},
        {"a missing root signature", plain, ROOT_SIGNATURE_ONLY},
        {"with unknown flags", plain, 8},
    };
    for (const auto &[name, bytes, flags] : inputs) {
        const Object input = blob(bytes), result = validate(input, flags);
        say_result("validate " + name, result);
        say_whether("validate " + name + " / changes its input", input.bytes() != bytes);
    }
    say("validate null", validate(Object(), 0).status);
    say_result("validate for debugging", create("validator", "Validator2").take(4, blob(plain).raw, 0, nullptr));
}

void try_parts(const string &shader) {
    const Object parts = create("parts", "ContainerReflection"), utils = create("utils", "Utils");
    uint32_t number = 99;
    say("parts counted before loading", call(parts.raw, 4, &number));
    say("parts of text", call(parts.raw, 3, blob("neither a container nor bitcode").raw));
    say("parts loaded", call(parts.raw, 3, blob(shader).raw));
    say("parts counted", call(parts.raw, 4, &number) + Status(number));
    say("parts counted without room", call(parts.raw, 4, nullptr));
    say("parts past the end", call(parts.raw, 5, 99, &number));
    say("parts contents past the end", parts.take(6, 99).status);
    say("parts without the kind", call(parts.raw, 7, four_characters("PRIV"), &number));
    say("parts reflected from the features", parts.take(8, 0, id("D3D12ShaderReflection")).status);
    call(parts.raw, 7, four_characters("DXIL"), &number);
    say_whether("parts have their contents", parts.take(6, number).bytes() == part(shader, "DXIL"));
    for (const string name : {"D3D12ShaderReflection", "D3D11ShaderReflection", "D3D12LibraryReflection", "Blob"})
        say("parts reflected as " + name, parts.take(8, number, id(name)).status);
    say("parts unloaded", call(parts.raw, 3, nullptr) + call(parts.raw, 4, &number));

    const Buffer whole{shader.data(), shader.size(), 0}, half{shader.data(), shader.size() / 2, 0};
    void *data = nullptr;
    say("part that is missing", call(utils.raw, 12, &whole, four_characters("PRIV"), &data, &number));
    say("part of half a container", call(utils.raw, 12, &half, four_characters("DXIL"), &data, &number));
    say("part without room", call(utils.raw, 12, &whole, four_characters("DXIL"), nullptr, nullptr));
}

void try_building(const string &shader) {
    const Object builder = create("builder", "ContainerBuilder"), input = blob(shader), data = blob("mine");
    say("build from text", call(builder.raw, 3, data.raw));
    say("build loads", call(builder.raw, 3, input.raw));
    say("build loads again", call(builder.raw, 3, input.raw));
    for (const char *name : {"DXIL", "RTS0", "STAT"})
        say(string("build removes ") + name, call(builder.raw, 5, four_characters(name)));
    say("build adds null", call(builder.raw, 4, four_characters("PRIV"), nullptr));
    say("build adds an unknown part", call(builder.raw, 4, four_characters("MINE"), data.raw));
    say("build adds a container", call(builder.raw, 4, four_characters("RTS0"), input.raw));
    say("build adds private data", call(builder.raw, 4, four_characters("PRIV"), data.raw));
    say("build adds it again", call(builder.raw, 4, four_characters("PRIV"), data.raw));
    const Object result = builder.take(6);
    say_result("build", result);
    say("build / parts", parts_of(result.primary().bytes()));
    say_whether("build keeps the signature", is_signed(result.primary().bytes()) == is_signed(shader));
    const Object root = blob(part(compiled("#define R \"CBV(b0)\"", {L"-T", L"rootsig_1_1", L"-E", L"R"}), "RTS0"));
    call(builder.raw, 4, four_characters("RTS0"), root.raw);
    say_result("build with a root signature that binds too little", builder.take(6));
}

void try_linking(const string &shader) {
    const Object linker = create("linker", "Linker");
    const auto library = [](const string &source) { return blob(compiled(source, {L"-T", L"lib_6_3", L"-Zi", L"-Qembed_debug"})); };
    const Object first = library("export float color() { return 1; }");
    const Object second = library("float color(); [shader(\"pixel\")] float main() : SV_Target { return color(); }");
    say("register", call(linker.raw, 3, L"first", first.raw) + call(linker.raw, 3, L"second", second.raw));
    say("register twice", call(linker.raw, 3, L"first", first.raw));
    say("register text", call(linker.raw, 3, L"text", blob(shader.substr(4)).raw));
    const auto link = [&](const wchar_t *entry, const wchar_t *profile, Words names, Words words = {}) {
        return linker.take(4, entry, profile, names.data(), uint32_t(names.size()), words.data(), uint32_t(words.size()));
    };
    say_result("link a shader", link(L"main", L"ps_6_3", {L"first", L"second"}));
    say_result("link a library", link(L"", L"lib_6_3", {L"first", L"second"}));
    const Object debugged = link(L"main", L"ps_6_3", {L"first", L"second"}, {L"-Zi"});
    say_result("link with -Zi", debugged);
    say("link with -Zi / parts", parts_of(debugged.primary().bytes()));
    say_result("link too little", link(L"main", L"ps_6_3", {L"second"}));
    say_result("link an unknown name", link(L"main", L"ps_6_3", {L"third"}));
    say_result("link nothing", link(L"main", L"ps_6_3", {}));
    say_result("link with an unknown flag", link(L"main", L"ps_6_3", {L"first", L"second"}, {L"-bogus"}));
}

void try_pdbs(const string &shader) {
    const Object reader = create("pdb", "PdbUtils2");
    const Words words = {L"dir/a.hlsl", L"-T", L"ps_6_0", L"-DA=1", L"-Zpr", L"-Zi", L"-Qembed_debug", L"-Fd", L"a.pdb"};
    const Object result = compile(SHADER, words);
    const auto text = [](const Object &wide) { return wide.raw ? escaped(call<const wchar_t *>(wide.raw, 6)) : describe(wide); };
    const std::pair<string, string> inputs[] = {{"file", result.output(PDB).bytes()},
                                                {"in a container", result.primary().bytes()},
                                                {"in a part", part(result.primary().bytes(), "ILDB")},
                                                {"that is missing", shader}};
    for (const auto &[name, bytes] : inputs) {
        const string label = "PDB " + name;
        say(label, call(reader.raw, 3, blob(bytes).raw));
        const std::pair<string, int> lists[] = {{"flags", 9}, {"words", 11}, {"defines", 15}};
        for (const auto &[what, slot] : lists) {
            uint32_t count = 0;
            string all = hex(uint32_t(call(reader.raw, slot, &count)));
            for (uint32_t index = 0; index < count; index++) all += " " + text(reader.take(slot + 1, index));
            say(label + " / " + what, all);
        }
        say(label + " / source", text(reader.take(6, 0)) + " " + describe(reader.take(5, 0), false));
        say(label + " / names", text(reader.take(17)) + text(reader.take(18)) + text(reader.take(19)) + text(reader.take(21)));
        say(label + " / hash", hex(reader.take(20).bytes().size()));
        say(label + " / version", reader.take(22).status);
        say(label + " / kind", hex(call<uint8_t>(reader.raw, 26)) + hex(call<uint8_t>(reader.raw, 27)));
    }
    say("PDB that is text", call(reader.raw, 3, blob("neither a container nor bitcode").raw));
    say("PDB that is null", call(reader.raw, 3, nullptr));
    for (const auto &[name, bytes] : {inputs[0], inputs[1]}) {
        Object hash, container;
        const Status status = call(create("utils", "Utils").raw, 15, blob(bytes).raw, &hash.raw, &container.raw);
        say("PDB contents, " + name, hex(uint32_t(status)) + " " + hex(hash.bytes().size()) + " " + container.bytes().substr(0, 4));
    }
}

} // namespace

void try_containers() {
    const string shader = compiled(SHADER);
    try_disassembling(shader);
    try_assembling(shader);
    try_validating(shader);
    try_parts(shader);
    try_building(shader);
    try_linking(shader);
    try_pdbs(shader);
}
