// For SPIR-V a value comes before its target, whatever their type.
// RUN: %hlslc -T ps_6_0 -spirv %s | FileCheck %s
// CHECK: OpConstant %{{.*}} 120
struct Item { int value; };
Item nextItem(inout int at) { Item item = { ++at }; return item; }
int2x2 nextMatrix(inout int at) { return ++at; }

int main() : SV_Target {
  Item items[3] = (Item[3])0;
  int2x2 matrices[3] = (int2x2[3])0;
  int at = 0;
  items[at] = nextItem(at);
  matrices[at] = nextMatrix(at);
  return items[1].value * 100 + matrices[2]._11 * 10;
}
