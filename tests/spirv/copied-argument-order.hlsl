// Arguments that sema copies are evaluated from the left too, as all are for SPIR-V.
// RUN: %hlslc -T ps_6_0 -spirv %s | FileCheck %s
// CHECK: OpConstant %{{.*}} 12
void fill(int first, int second, out int pair[2]) { pair[0] = first * 10 + second; pair[1] = 0; }

int main() : SV_Target {
  int count = 1, longer[3] = { 0, 0, 0 };
  fill(count++, count++, (int[2])longer);
  return longer[0];
}
