// Each mistake is reported once, and parsing goes on after it.
// RUN: not %hlslc -T ps_6_0 -HV 2018 %s 2>&1 | FileCheck %s --implicit-check-not ': error: '

// CHECK: [[@LINE+1]]:1: error: templates need -HV 2021 or later
template <typename T> T identity(T value) { return value; }
// CHECK: [[@LINE+1]]:26: error: register type is unsupported
Texture2D map : register(x0);

// CHECK: [[@LINE+1]]:1: error: the declaration of 'half_of' needs a type
half_of(float x) { return x / 2; }
// CHECK: [[@LINE+1]]:3: error: expected an identifier before '<'
::<;

float main(float x : X) : SV_Target
{
    // CHECK: [[@LINE+1]]:11: error: pointers are unsupported in HLSL
    float *pointer;
    // CHECK: [[@LINE+1]]:5: error: 'goto' is a reserved keyword in HLSL
    goto end;
    // CHECK: [[@LINE+1]]:18: error: expected an expression before ';'
    for (int i = ; i < 2; i++) { x++; }
    // CHECK: [[@LINE+1]]:9: error: invalid digit '9' in octal constant
    x = 09;
    // CHECK: [[@LINE+1]]:11: error: unexpected character U+2013 (en dash)
    x = x – 1;
    // CHECK: [[@LINE+1]]:13: error: expected ';'
    return x
}
