// As in DXC, arithmetic on an enum can give a negative number, unless an enumerator needs all 32 bits.
// RUN: %hlslc -T ps_6_0 -spirv %s | FileCheck %s
// CHECK: OpConstant %float -2{{$}}
enum Level { Low = 1, High = 3 };
enum Mask : uint { Top = 0x80000000 };
float main() : SV_Target {
  Level low = Low;
  return (float)Top > 0 ? float(low - High) : 0;
}
