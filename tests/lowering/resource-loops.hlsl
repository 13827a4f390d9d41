// RUN: %hlslc -T ps_6_0 -E main -Od %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E filled %s | FileCheck %s --check-prefix=FILLED

Buffer<float> first : register(t0);
Buffer<float> second : register(t1);

// CHECK-DAG: [[FIRST:%[0-9]+]] = call {{.*}}createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
// CHECK-DAG: [[SECOND:%[0-9]+]] = call {{.*}}createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
// CHECK: bufferLoad.f32(i32 68, %dx.types.Handle [[FIRST]], i32 0,
// CHECK: bufferLoad.f32(i32 68, %dx.types.Handle [[SECOND]], i32 1,
float main() : SV_Target {
  Buffer<float> both[2] = { first, second };
  float sum = 0;
  for (int i = 0; i < 2; i++) sum += both[i][i];
  return sum;
}

// FILLED: createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
float filled(uint count : COUNT) : SV_Target {
  Buffer<float> copies[3];
  for (uint i = 0; i < count; i++) copies[i] = second;
  return copies[1][0];
}
