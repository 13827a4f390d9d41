// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

// Anonymous structs are numbered as in DXC, which counts none that only uncalled code has.
template<typename T> struct Box { struct { T value; } inner; };
void uncalled() { Box<bool> box; }
cbuffer Frame { Box<float> first; Box<int> second; };

// CHECK: struct struct.anon{{$}}
// CHECK: float value;
// CHECK: struct struct.anon.0{{$}}
// CHECK: int value;
float main() : SV_Target { return first.inner.value + second.inner.value; }
