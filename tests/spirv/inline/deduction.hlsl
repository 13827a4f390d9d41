// Templates take inline types apart, whether opcodes and classes are spelled as numbers or as enumerators.
// RUN: %hlslc -spirv -HV 202x -T cs_6_0 %s | FileCheck %s
// CHECK: OpEntryPoint GLCompute

enum Op { TypePointer = 32 };
enum Class { Shared = 4, Physical = 5349 };
template <typename T> using Address = vk::SpirvType<TypePointer, 8, 8, vk::Literal<vk::integral_constant<uint, Physical> >, T>;
template <uint C, typename T> using Pointer = vk::SpirvOpaqueType<TypePointer, vk::Literal<vk::integral_constant<uint, C> >, T>;

template <typename T> struct Kind { static const uint value = 0; };
template <typename I, I C, typename T>
struct Kind<vk::SpirvOpaqueType<TypePointer, vk::Literal<vk::integral_constant<I, C> >, T> > { static const uint value = C; };
template <uint Size, uint Alignment, typename I, I C, typename T>
struct Kind<vk::SpirvType<TypePointer, Size, Alignment, vk::Literal<vk::integral_constant<I, C> >, T> > { static const uint value = 1; };
template <typename I, typename T>
struct Kind<vk::SpirvType<TypePointer, 8, 8, vk::Literal<vk::integral_constant<I, Physical> >, T> > { static const uint value = sizeof(T); };

static_assert(Kind<float>::value == 0, "no pointer");
static_assert(Kind<Pointer<Shared, float> >::value == 4, "a class");
static_assert(Kind<Address<float3> >::value == 12, "an address");

[numthreads(1, 1, 1)]
void main() {}
