// RUN: %hlslc -T lib_6_6 %s | FileCheck %s --implicit-check-not=Unread --implicit-check-not=neverRead \
// RUN:   --implicit-check-not=Corner
// RUN: %hlslc -T lib_6_6 -exports Shade %s | FileCheck %s --check-prefix=NAMED
// RUN: %hlslc -T ps_6_6 -E Shade %s | FileCheck %s --check-prefix=SHADER --implicit-check-not=define

Texture2D<float> first, second, many[8];
Buffer<float> neverRead;
SamplerState bilinear;

[noinline] float Unread(int index) { return neverRead[index]; }
[noinline] float Fetch(Texture2D<float> image, float x, int offset) { return image.Sample(bilinear, x, offset); }
[noinline] float2 Swap(float2 value) { return value.yx; }
[noinline] void Cut(float value) { clip(value); }
[noinline] float Corner(float grid[2][2]) { return grid[1][1]; }
[noinline] export float Twice(float value) { return value * 2; }

// A resource that is chosen at run time cannot be built into a version, and a library's function cannot discard.
// CHECK-LABEL: define void @Shade()
// CHECK: @dx.op.discard
// CHECK: call fastcc float @[[FIRST:".*Fetch[^"]*"]](float %{{.*}}, i32 1)
// CHECK: call fastcc float @[[SECOND:".*Fetch[^"]*"]](float %{{.*}}, i32 2)
// CHECK: @dx.op.sample
// CHECK: call float @"\01?Twice@@YAMM@Z"
// CHECK: call fastcc <2 x float> @"\01?Swap
// NAMED: call fastcc float @"\01?internal.Twice@@YAMM@Z"
[shader("pixel")] float2 Shade(float2 uv : UV, uint index : INDEX) : SV_Target {
  Unread(index);
  Cut(uv.x);
  float sum = Fetch(first, uv.x, 1) + Corner((float[2][2])uv.y);
  sum += Fetch(second, uv.y, 2);
  sum += Fetch(many[index], uv.y, 0);
  return Swap(float2(Twice(sum), 1));
}

// Each version has its own resource, and the offset that all of its calls give.
// CHECK: define internal fastcc float @[[FIRST]](float %x, i32 %offset)
// CHECK: load {{.*}}first
// CHECK: @dx.op.sample{{.*}}, i32 1, i32 1, i32 undef
// CHECK: define internal fastcc float @[[SECOND]](float %x, i32 %offset)
// CHECK: load {{.*}}second
// CHECK: @dx.op.sample{{.*}}, i32 2, i32 2, i32 undef
// CHECK: attributes {{.*}} noinline

// Outside a library, a vector cannot be passed.
// SHADER: define void @Shade()
// SHADER: define internal fastcc void @"\01?Cut
// SHADER-COUNT-2: define internal fastcc float @"\01?Fetch
// SHADER: define internal fastcc float @"\01?Twice
