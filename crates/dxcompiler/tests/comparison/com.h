// Calls DXC's interfaces by the slots of their vtables, so that no header of DXC's is needed, and prints what comes back.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

using std::string;
using Status = int32_t;
using Words = std::vector<const wchar_t *>;

constexpr uint32_t UTF8 = 65001, UTF16 = 1200, UTF32 = 12000, WIDE = sizeof(wchar_t) == 2 ? UTF16 : UTF32;
enum Output : uint32_t { OBJECT = 1, ERRORS, PDB, HASH, LISTING, HLSL, TEXT, REFLECTION, ROOT_SIGNATURE, KINDS = 14 };

struct Guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
};

// A class or an interface, by its name without `CLSID_Dxc`, `IDxc` or `I`. Those of classes are in lower case.
const Guid *id(const string &name);

// `DxcBuffer`
struct Buffer {
    const void *data;
    size_t size;
    uint32_t code_page;
};

template <class Reply = Status, class... Arguments> Reply call(void *object, int slot, Arguments... arguments) {
    using Method = Reply (*)(void *, Arguments...);
    return (*static_cast<Method **>(object))[slot](object, arguments...);
}

// What a call that gives an object has given: a status, and a reference or null.
struct Object {
    Status status = 0;
    void *raw = nullptr;

    Object() = default;
    Object(Object &&other) noexcept : status(other.status), raw(std::exchange(other.raw, nullptr)) {}
    ~Object() {
        if (raw) call(raw, 2);
    }

    // Calls a method whose last parameter is for an object.
    template <class... Arguments> Object take(int slot, Arguments... arguments) const {
        Object result;
        result.status = raw ? call(raw, slot, arguments..., &result.raw) : status;
        return result;
    }
    Object query(const string &name) const { return take(0, id(name)); }
    // Of a blob.
    string bytes() const;
    // Of a result.
    Object primary() const { return take(4); }
    Object output(uint32_t kind, Object *name = nullptr) const;
};

Status status_of(const Object &result);
Object create(const string &class_name, const string &interface_name);
Object blob(const string &bytes, uint32_t code_page = 0);
Object compile(const string &source, Words words, void *handler = nullptr, uint32_t code_page = 0);
Object disassemble(const string &bytes);
string part(const string &container, const char *name);
uint32_t four_characters(const char *name);
void write_file(const char *path, const string &bytes);

// One line of the output. No label has a colon, and none comes twice.
void say(const string &label, const string &result);
void say(const string &label, Status status);
void say_whether(const string &label, bool holds);
// The status, and then the kind and name of each output.
void say_result(const string &label, const Object &result);

string hex(uint64_t number);
string escaped(const string &bytes);
string escaped(const wchar_t *text);
string bytes_of(const std::wstring &text);
// The encoding and interfaces of a blob, with its bytes or only whether it has any.
string describe(const Object &blob, bool with_bytes = true);
// The names of a container's parts, in alphabetical order.
string parts_of(const string &container);

extern const string SHADER;

// Whether code is the same under this value of MXCSR, and the thread keeps it.
bool ignores_floating_point_mode(unsigned mode);

void try_blobs();
void try_compiling();
void try_containers();
void try_reflection();
