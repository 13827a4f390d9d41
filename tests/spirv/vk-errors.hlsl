// RUN: not %hlslc -spirv -T ps_6_0 %s 2>&1 | FileCheck %s --implicit-check-not ': error: '

struct Pair { uint first, second; };
[[vk::ext_instruction(61)]] float load([[vk::ext_reference]] float place, [[vk::ext_literal]] uint mask);

// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: attribute 'vk::location' is valid only on a function, a parameter or a field
[[vk::location(1)]] Texture2D misplaced;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: attribute 'vk::binding' takes 1 to 2 arguments
[[vk::binding(1, 2, 3)]] Texture2D too_many;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: this must be one of unknown, rgba32f
[[vk::image_format("rgb7")]] RWTexture2D<float> unknown_format;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: attribute 'vk::counter_binding' is valid only on
[[vk::counter_binding(1)]] StructuredBuffer<uint> uncounted;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: 'loose' is part of $Globals
[[vk::binding(1)]] float loose;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: there is only one block of push constants
[[vk::push_constant]] Pair first; [[vk::push_constant]] Pair second;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: push constants and shader records have no vk::binding
[[vk::shader_record_ext, vk::binding(0)]] ConstantBuffer<Pair> record;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: a specialisation constant needs a constant
[[vk::constant_id(0)]] const int no_default;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: a specialisation constant can be neither static
[[vk::constant_id(1)]] static const int hidden = 1;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error:
[[vk::constant_id(2)]] const int count = 4; static float sized[count];
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: a built-in input must be 'static const'
[[vk::ext_builtin_input(24)]] static uint3 writable;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: the argument of vk::Literal must be a vk::integral_constant
typedef vk::SpirvOpaqueType<28, float, vk::Literal<bool> > Odd;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: 'uint' is not a base of 'Pair'
void unrelated(vk::BufferPointer<Pair> pair) { vk::static_pointer_cast<uint>(pair); }
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: a cast cannot make a pointer more aligned
void aligned(vk::BufferPointer<Pair, 4> pair) { vk::reinterpret_pointer_cast<uint, 8>(pair); }
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: an alignment must be an integer constant
void varying(uint64_t address, uint alignment) { vk::RawBufferLoad(address, alignment); }
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: a literal operand must be a constant
void literal(uint mask) { float place; load(place, mask); }
// CHECK: [[@LINE+1]]:{{[0-9]+}}: error: vk::ext_reference needs a variable of type 'float'
void temporary() { load(1.5f, 0); }

void main() {}
