// A pointer that is only followed needs no 64-bit integers, and each access states the alignment that is known.
// RUN: %hlslc -spirv -T cs_6_0 -E direct %s | FileCheck %s --check-prefix DIRECT --implicit-check-not Int64
// DIRECT: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// DIRECT: OpMemberDecorate %Node 2 Offset 24
// DIRECT: OpTypeForwardPointer
// DIRECT: OpLoad %float %{{[0-9]+}} Aligned 16
// DIRECT: OpLoad %_ptr_PhysicalStorageBuffer_Node %{{[0-9]+}} Aligned 8
// DIRECT: OpBitcast %_ptr_PhysicalStorageBuffer_Base
// DIRECT: OpAtomicIAdd

// RUN: %hlslc -spirv -T cs_6_0 -E list %s | FileCheck %s --check-prefix LIST
// LIST: OpLoopMerge
// LIST: OpStore %{{[0-9]+}} %{{[0-9]+}} Aligned 4

// The rows of a matrix at an address are contiguous, and a bool takes a word.
// RUN: %hlslc -spirv -T cs_6_0 -E raw %s | FileCheck %s --check-prefix RAW
// RAW: 0 MatrixStride 16
// RAW-NEXT: 0 ColMajor
// RAW: OpLoad %mat3v4float %{{[0-9]+}} Aligned 16
// RAW: [[WORD:%[0-9]+]] = OpSelect %uint
// RAW: OpStore %{{[0-9]+}} [[WORD]] Aligned 4

struct Node;
typedef vk::BufferPointer<Node, 16> Link;
struct Node { float4 color; float weight; Link next; };
struct Base { uint count; };
struct Derived : Base { uint other; };
struct Roots { Link first; vk::BufferPointer<Derived, 8> counters; };
[[vk::push_constant]] Roots roots;

[numthreads(1, 1, 1)]
void direct()
{
    roots.first.Get().next.Get().color = roots.first.Get().weight;
    InterlockedAdd(vk::static_pointer_cast<Base, 4>(roots.counters).Get().count, 1);
}

template <typename T, int Alignment>
bool is_null(vk::BufferPointer<T, Alignment> pointer) { return (uint64_t)pointer == 0; }

[numthreads(1, 1, 1)]
void list()
{
    for (Link link = roots.first; !is_null(link); link = link.Get().next)
        link.Get().color.y += 1;
}

uint64_t address;

[numthreads(1, 1, 1)]
void raw()
{
    float3x4 transform = vk::RawBufferLoad<float3x4>(address, 16);
    vk::RawBufferStore(address + 64, transform[1][2]);
    vk::RawBufferStore<bool>(address + 68, vk::RawBufferLoad(address + 72) > 1);
}
