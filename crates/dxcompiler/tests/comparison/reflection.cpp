// The reflection interfaces of D3D12 and D3D11.

#include <cstring>

#include "com.h"

namespace {

// Calls a method that fills a struct, and spells the struct by `layout`: s is a string, w a word, b two bytes in a word,
// and _ a word to pass over. What the call leaves alone shows as eeeeeeee.
template <class... Arguments> string filled(const string &layout, void *object, int slot, Arguments... arguments) {
    alignas(8) char bytes[256];
    memset(bytes, 0xEE, sizeof bytes);
    const Status status = call(object, slot, arguments..., bytes);
    string text = hex(uint32_t(status));
    size_t offset = 0;
    for (const char field : status ? "" : layout) {
        if (field == 's') {
            const char *name;
            offset = (offset + 7) / 8 * 8;
            memcpy(&name, bytes + offset, sizeof name);
            text += " " + (name ? escaped(string(name)) : "null");
        } else if (field != '_') {
            text += " " + hex(four_characters(bytes + offset) & (field == 'b' ? 0xFFFF : 0xFFFFFFFF));
        }
        offset += field == 's' ? 8 : 4;
    }
    return text;
}

const string BINDING = "swwwwwwwww", PARAMETER = "swwwwbww", BUFFER = "swwww", VARIABLE = "swww", TYPE = "wwwwwwws";

Object reflect(const string &bytes, const string &name, uint32_t code_page = 0) {
    const Buffer buffer{bytes.data(), bytes.size(), code_page};
    return create("utils", "Utils").take(13, &buffer, id(name));
}

void try_variables(void *shader) {
    void *buffer = call<void *>(shader, 5, "Scene");
    say("reflect a buffer", filled(BUFFER, buffer, 0));
    say("reflect a buffer past the end", filled(BUFFER, call<void *>(shader, 4, 9), 0));
    say("reflect an unknown buffer", filled(BUFFER, call<void *>(shader, 5, "none"), 0));
    say("reflect a null buffer", filled(BUFFER, call<void *>(shader, 5, nullptr), 0));
    for (uint32_t index = 0; index < 4; index++) {
        void *variable = call<void *>(buffer, 1, index);
        say("reflect variable " + hex(index), filled(VARIABLE, variable, 0));
        say("reflect type " + hex(index), filled(TYPE, call<void *>(variable, 1), 0));
    }
    void *lights = call<void *>(shader, 10, "lights"), *type = call<void *>(lights, 1);
    say_whether("reflect the way back", call<void *>(lights, 2) == buffer);
    say("reflect a member", filled(TYPE, call<void *>(type, 2, "power"), 0) + " " + call<const char *>(type, 3, 0));
    say_whether("reflect an unknown member", call<void *>(type, 2, "none"));
    say("reflect a type that is itself", call(type, 4, type));
    say("reflect an unknown variable", filled(VARIABLE, call<void *>(shader, 10, "none"), 0));
}

void try_shader(const string &container) {
    for (const string name : {"D3D12ShaderReflection", "D3D11ShaderReflection", "D3D11ShaderReflection43"}) {
        const string label = "reflect as " + name;
        const Object shader = reflect(container, name);
        say(label, shader.status);
        // Off Windows, DXC does not know the structs of D3D11.
        if (!shader.raw || (WIDE == UTF32 && name != "D3D12ShaderReflection")) continue;
        say(label + " / counts", filled("w___wwwww", shader.raw, 3));
        say(label + " / binding", filled(BINDING, shader.raw, 6, 1));
        say(label + " / binding by name", filled(BINDING, shader.raw, 11, "Scene"));
        say(label + " / input", filled(PARAMETER, shader.raw, 7, 1));
        say(label + " / output", filled(PARAMETER, shader.raw, 8, 0));
        say(label + " / D3D12", shader.query("D3D12ShaderReflection").status);
        say(label + " / D3D11", shader.query("D3D11ShaderReflection").status);
    }
    const Object shader = reflect(container, "D3D12ShaderReflection");
    say("reflect a binding past the end", filled(BINDING, shader.raw, 6, 9));
    say("reflect an unknown binding", filled(BINDING, shader.raw, 11, "none"));
    say("reflect a patch constant", filled(PARAMETER, shader.raw, 9, 0));
    say("reflect without room", call(shader.raw, 3, nullptr));
    say("reflect a binding without room", call(shader.raw, 6, 0, nullptr));
    say("reflect an input without room", call(shader.raw, 7, 0, nullptr));
    say("reflect the feature level", filled("w", shader.raw, 19));
    say("reflect the threads", call(shader.raw, 20, nullptr, nullptr, nullptr));
    say("reflect the flags", hex(call<uint64_t>(shader.raw, 21)));
    try_variables(shader.raw);
}

void try_library() {
    const string source = "RWBuffer<int> b : register(u2); [shader(\"compute\")] [numthreads(1, 1, 1)] void f() { b[0] = 1; }";
    const string container = compile(source, {L"-T", L"lib_6_3"}).primary().bytes();
    const Object library = reflect(container, "D3D12LibraryReflection");
    say("reflect a library as a shader", reflect(container, "D3D12ShaderReflection").status);
    say("reflect a library", filled("__ww", library.raw, 3));
    void *function = call<void *>(library.raw, 4, 0);
    say("reflect a function", filled("w___www", function, 0) + ", " + filled(BINDING, function, 3, 0));
    say("reflect a function past the end", filled("w", call<void *>(library.raw, 4, 5), 0));
}

} // namespace

void try_reflection() {
    const Object result = compile(SHADER, {L"-T", L"ps_6_0", L"-Zi"});
    const string container = result.primary().bytes();
    const std::pair<string, string> inputs[] = {
        {"its output", result.output(REFLECTION).bytes()},
        {"a PDB", result.output(PDB).bytes()},
        {"a part", part(container, "STAT")},
        {"a stripped container", compile(SHADER, {L"-T", L"ps_6_0", L"-Qstrip_reflect"}).primary().bytes()},
        {"half a container", container.substr(0, container.size() / 2)},
        {"text", "neither a container nor bitcode"},
        {"nothing", ""},
    };
    for (const auto &[name, bytes] : inputs) {
        const Object shader = reflect(bytes, "D3D12ShaderReflection");
        say("reflect " + name, shader.raw ? filled(BINDING, shader.raw, 6, 1) : hex(uint32_t(shader.status)));
    }
    say("reflect with a code page", reflect(container, "D3D12ShaderReflection", UTF8).status);
    say("reflect a shader as a library", reflect(container, "D3D12LibraryReflection").status);
    try_shader(container);
    try_library();
}
