// A choice among bound resources keeps their type when it is converted.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 %s | FileCheck %s

// CHECK: @dx.op.createHandle
// CHECK-NOT: { i32 4106, i32 265 }
// CHECK: @dx.op.bufferStore.f32

RWBuffer<unorm float> levels[2];

void fill(RWBuffer<float> target) { target[0] = 0.25; }

void main(nointerpolation bool isSecond : SECOND) {
    RWBuffer<unorm float> chosen = levels[0];
    if (isSecond)
        chosen = levels[1];
    fill(chosen);
}
