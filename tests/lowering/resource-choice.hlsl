// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -E ambiguous %s 2>&1 | FileCheck %s --check-prefix=ERROR

Buffer<float> buffers[4] : register(t0);
Buffer<float> other : register(t4);

// CHECK: [[INDEX:%[0-9]+]] = select i1 %{{.*}}, i32 3, i32 1
// CHECK: createHandle(i32 57, i8 0, i32 0, i32 [[INDEX]], i1 false)
float main(bool which : WHICH) : SV_Target {
  Buffer<float> chosen = buffers[1];
  if (which) chosen = buffers[3];
  return chosen[0];
}

// ERROR: error: local resource not guaranteed to map to unique global resource
float ambiguous(bool which : WHICH) : SV_Target {
  Buffer<float> chosen = buffers[1];
  if (which) chosen = other;
  return chosen[0];
}
