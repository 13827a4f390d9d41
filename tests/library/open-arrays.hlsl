// An array parameter without a length is read and written in place. Whatever needs its length is an error.
// RUN: %hlslc -T lib_6_3 %s | FileCheck %s
// RUN: not %hlslc -T lib_6_3 -DCASE=1 %s 2>&1 | FileCheck %s --check-prefix=CHANGED
// RUN: not %hlslc -T lib_6_3 -DCASE=2 %s 2>&1 | FileCheck %s --check-prefix=PASSED
// RUN: not %hlslc -T lib_6_3 -DCASE=3 %s 2>&1 | FileCheck %s --check-prefix=EXTERNAL
// RUN: not %hlslc -T lib_6_3 -DCASE=4 %s 2>&1 | FileCheck %s --check-prefix=ASSIGNED
// RUN: not %hlslc -T lib_6_3 -DCASE=5 %s 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: not %hlslc -T lib_6_3 -DCASE=6 %s 2>&1 | FileCheck %s --check-prefix=OUTPUT

// CHECK: define float @"\01?read{{.*}}([0 x float]* {{.*}}%items, i32 %index)
// CHECK-NEXT: getelementptr inbounds [0 x float], [0 x float]* %items, i32 0, i32 %index
// CHECK-NEXT: load float
export float read(float items[], int index) { return items[index]; }

// CHECK: define void @"\01?write
// CHECK-NEXT: getelementptr inbounds [0 x float], [0 x float]* %items, i32 0, i32 %index
// CHECK-NEXT: store float 1.0
export void write(inout float items[], int index) { items[index] = 1; }

#if CASE == 1
// CHANGED: :[[@LINE+1]]:{{.*}} 'items' needs a copy of its argument, whose length is unknown [array-size]
export float changed(float items[], int index) { items[index] = 1; return items[index + 1]; }
#elif CASE == 2
// PASSED: :[[@LINE+1]]:{{.*}} 'own' needs a copy
float spoil(float own[], int index) { own[index] = 1; return own[index + 1]; }
export float passed(float items[], int index) { return spoil(items, index); }
#elif CASE == 3
float elsewhere(float items[]);
// EXTERNAL: :[[@LINE+1]]:{{.*}} the external function 'elsewhere' needs a length [array-size]
export float external(float x) { float pair[2] = { x, x }; return elsewhere(pair); }
#elif CASE == 4
// ASSIGNED: :[[@LINE+1]]:{{.*}} cannot be assigned as a whole [array-size]
export void assigned(inout float items[], float pair[2]) { items = pair; }
#elif CASE == 5
float last(float four[4]) { return four[3]; }
// SHORT: :[[@LINE+1]]:{{.*}} this array has 2 elements, but 4 are needed [array-size]
float any_length(float items[]) { return last(items); }
export float too_short(float pair[2]) { return any_length(pair); }
#elif CASE == 6
void clear(out float pair[2]) { pair = (float[2])0; }
// OUTPUT: :[[@LINE+1]]:{{.*}} [no-conversion]
export void output(inout float items[]) { clear(items); }
#endif
