// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T ps_6_0 -P -Fi - %s | FileCheck %s --check-prefix MACROS
// MACROS: version = 1 * 10 + 5

// RUN: %hlslc -spirv -T ps_6_0 %s -Fo %t.spv -Fh %t.h -Fc %t.txt && %hlslc -dumpbin %t.spv > %t.dump && cmp %t.txt %t.dump
// RUN: cat %t.h | FileCheck %s --check-prefix HEADER
// HEADER: alignas(4)
// HEADER: const unsigned char g_main[] = {
// HEADER-NEXT: 0x03, 0x02, 0x23, 0x07,

// RUN: %hlslc -spirv -T ps_6_0 %s --emit-header - | FileCheck %s --check-prefix HOST
// HOST: offsetof({{.*}}second) == 16

// Without -spirv, its options and attributes have no effect.
// RUN: %hlslc -fspv-target-env=any -fvk-t-shift 4 all -T ps_6_0 %s | FileCheck %s --check-prefix DXIL
// DXIL: dx.op.storeOutput

// RUN: not %hlslc -spirv -fspv-target-env=any -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix ENVIRONMENT
// ENVIRONMENT: unknown value 'any' of -fspv-target-env
// RUN: not %hlslc -spirv -fvk-t-shift -1 0 -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix SHIFT
// SHIFT: -fvk-t-shift: invalid shift '-1'
// RUN: not %hlslc -spirv -fvk-t-shift 1 0 -vkbr t0 0 1 1 -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix BOTH
// BOTH: cannot be used together
// RUN: not %hlslc -spirv -T ps_6_0 -Fre %t.bin %s 2>&1 | FileCheck %s --check-prefix CONTAINER
// CONTAINER: -Fre is not supported with -spirv
// RUN: not %hlslc -spirv -fspv-max-id 4 -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix IDS
// IDS: more ids than -fspv-max-id allows
// RUN: not %hlslc -spirv -DWAVE -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix WAVE

#ifdef __spirv__
static const int version = __SPIRV_MAJOR_VERSION__ * 10 + __SPIRV_MINOR_VERSION__;
#endif

cbuffer Settings { float first[1]; float second; };

float main([[vk::location(3)]] float value : VALUE) : SV_Target
{
#ifdef WAVE
    // WAVE: [[@LINE+1]]:{{[0-9]+}}: error: wave and quad operations need -fspv-target-env=vulkan1.1
    value = WaveActiveSum(value);
#endif
    return value * second;
}
