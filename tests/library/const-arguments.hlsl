// A const template argument makes another instance, with another name.
// RUN: %hlslc -T lib_6_6 %s | FileCheck %s

template<typename T> struct Box { T value; };

// CHECK-DAG: @"\01?open@@YAMU?$Box@M@@@Z"(%"struct.Box<float>"
export float open(Box<float> box) { return box.value; }
// CHECK-DAG: @"\01?open@@YAMU?$Box@$$CBM@@@Z"(%"struct.Box<const float>"
export float open(Box<const float> box) { return box.value; }
// CHECK-DAG: @"\01?open@@YAMU?$Box@$$BY01$$CBM@@@Z"(
export float open(Box<const float[2]> box) { return box.value[0]; }
