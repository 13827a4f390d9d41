// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// CHECK: i8 0, float 1.010000e+02)
float main() : SV_Target {
#if __has_cpp_attribute(vk::binding) && !__has_cpp_attribute(vk::nothing) && !__has_cpp_attribute(binding)
  return 100 * __has_attribute(noinline) + 10 * __has_attribute(nothing) + 1;
#endif
}
