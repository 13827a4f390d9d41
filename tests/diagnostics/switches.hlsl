// RUN: %hlslc -T ps_6_6 %s -Fo %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %hlslc -T ps_6_6 %s -Fo %t -Wno-unused -WX 2>&1 | FileCheck %s --check-prefix=QUIET --allow-empty
// RUN: %hlslc -T ps_6_6 %s -Fo %t -no-warnings -WX 2>&1 | FileCheck %s --check-prefix=QUIET --allow-empty
// RUN: not %hlslc -T ps_6_6 %s -Werror=unused-value 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %hlslc -T ps_6_6 %s -Fo %t -Wextra -Wno-unused-value 2>&1 | FileCheck %s --check-prefix=EXTRA
// RUN: not %hlslc -T ps_6_6 %s -D PRAGMA 2>&1 | FileCheck %s --check-prefix=PRAGMA
// RUN: not %hlslc -T cs_6_8 %s -E wide 2>&1 | FileCheck %s --check-prefix=RANGE-ERROR
// QUIET-NOT: {{warning|error}}

#define CHECKED(x) x
#define EITHER(a, b, c) a && b || c
#define NOTHING

#ifdef PRAGMA
#pragma dxc diagnostic error "-Wunused-variable"
#endif

float4 main(float4 color : COLOR, uint count : COUNT) : SV_Target {
  // PRAGMA: :[[@LINE+2]]:9: error: 'spare' is never used
  // EXTRA: :[[@LINE+1]]:9: warning: 'spare' is never used [-Wunused-variable]
  float spare = 1;

  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} [-Wunused-value]
  // ERROR: :[[@LINE+1]]:3: error: {{.*}} [unused-value]
  saturate(color);

  // As in DXC, none of these is warned of.
  CHECKED(color + 1);
  (void)color;
  if (count) NOTHING;
  if (EITHER(count > 1, count < 4, color.a > 0)) color = 0;
  if ((count = 2)) color = 1;
  if (count > 1 && true || count < 4) color = 2;
  float2 pairs[2] = { color };
  if (count > 9) color.r = pairs[2].x;

#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wparentheses"
  count = count & 3 | 4;
#pragma dxc diagnostic pop
  return color * count;
}

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
// RANGE-ERROR: :[[@LINE+1]]:2: error: {{.*}} [wave-size-range]
[WaveSize(32, 32)] [numthreads(32, 1, 1)] void wide() {}
#endif
