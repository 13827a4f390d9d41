// RUN: %hlslc -T cs_6_2 -spirv %s | FileCheck %s
// RUN: %hlslc -T cs_6_2 -spirv -fvk-use-dx-layout %s | FileCheck %s --check-prefix=DX

struct Vertex { uint3 position; uint3 normal; uint2 uv; };
struct Edge { Vertex ends[2]; uint3 corners[2]; uint last; };
struct Placed { uint first; [[vk::offset(32)]] uint second; };

ByteAddressBuffer source;
RWByteAddressBuffer target;

[numthreads(1, 1, 1)] void main() {
    Edge edge = source.Load<Edge>(400);
    // CHECK: %source %uint_0 %uint_116
    // DX: %source %uint_0 %uint_111
    target.Store(0, edge.ends[1].normal.x);
    // CHECK: %source %uint_0 %uint_127
    // DX: %source %uint_0 %uint_119
    target.Store(4, edge.corners[1].x);
    // CHECK: %source %uint_0 %uint_132
    // DX: %source %uint_0 %uint_122
    target.Store(8, edge.last);

    // CHECK: %target %uint_0 %uint_208
    // DX: %target %uint_0 %uint_208
    target.Store<Placed>(800, (Placed)1);
}
