// An array with a length takes the first resources of an unbounded range, and one without takes all.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -fcgl %s | FileCheck %s --check-prefix=HIGH

Buffer<float> numbers[];
RWBuffer<float> results[] : register(u0, space1), few[3];

float second(Buffer<float> pair[2]) { pair[0] = pair[1]; return pair[0][0]; }
void put(inout RWBuffer<float> all[], uint index, float value) { all[index][0] = value; }

void fill(inout RWBuffer<float> one) { one[0] = 1; }
void fill_fifth(RWBuffer<float> all[]) { fill(all[5]); }
static RWBuffer<float> renamed[] = results;

void main(uint index : INDEX) {
  // CHECK: [[INDEX:%[0-9]+]] = call i32 @dx.op.loadInput
  // CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1,
  float sum = second(numbers);

  // CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 2,
  Buffer<float> three[3];
  three = numbers;
  sum += three[2][0];

  // CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 7,
  switch (index) {
  default:
    Buffer<float> all[] = numbers;
    sum += all[7][0];
  }

  // CHECK: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 [[INDEX]],
  put(results, index, sum);

  // CHECK: @dx.op.createHandle(i32 57, i8 1, i32 1, i32 2,
  // HIGH: [[FEW:%[0-9]+]] = bitcast [3 x %"class.RWBuffer<float>"]* {{.*}} to [0 x %"class.RWBuffer<float>"]*
  // HIGH: call void @"\01?put{{.*}}]* [[FEW]], i32 2,
  put(few, 2, sum);

  // CHECK: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 5,
  // CHECK: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 6,
  // CHECK: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 8,
  fill_fifth(results);
  RWBuffer<float> local[] = results;
  fill(local[6]);
  fill(renamed[8]);
}
