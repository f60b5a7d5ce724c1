// Written by tools/generate-pair-math. Do not edit.
#ifndef FPNARROW_MATH_CONSTANTS_H
#define FPNARROW_MATH_CONSTANTS_H

#include "pair/pair.h"

// clang-format off

static const fpn_pair half_pi = {0x1.921fb6p0f, -0x1.777a5cp-25f};
static const float half_pi_rest = -0x1.ee59dap-50f;
static const fpn_pair ln_2 = {0x1.62e43p-1f, -0x1.05c61p-29f};
static const float ln_2_rest = -0x1.950d88p-54f;
static const fpn_pair log2_e = {0x1.715476p0f, 0x1.4ae0cp-26f};
static const fpn_pair log10_e = {0x1.bcb7b2p-2f, -0x1.5b235ep-27f};
static const fpn_pair log10_2 = {0x1.344136p-2f, -0x1.ec10cp-27f};

// The bits of 1 / (2 pi) after the point.
static const uint32_t turns_per_radian[] = {
    0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770, 0x36d8a566, 0x4f10e410, 0x7f9458ea, 0xf7aef158,
    0x6dc91b8e, 0x909374b8, 0x01924bba, 0x82746487, 0x3f877ac7, 0x2c4a69cf, 0xba208d7d, 0x4baed121,
    0x3a671c09, 0xad17df90, 0x4e64758e, 0x60d4ce7d, 0x272117e2, 0xef7e4a0e, 0xc7fe25ff, 0xf7816603,
    0xfbcbc462, 0xd6829b47, 0xdb4d9fb3, 0xc9f2c26d, 0xd3d18fd9, 0xa797fa8b, 0x5d49eeb1, 0xfaf97c5e,
    0xcf41ce7d, 0xe294a4ba, 0x9afed7ec, 0x47e35742, 0x1580cc11, 0xbf1edaea,
};

// expm1(r) / r. Relative error below 2^-54.
static const fpn_pair expm1_head[] = {
    {0x1p0f, 0},
    {0x1p-1f, 0},
    {0x1.555556p-3f, -0x1.55555cp-28f},
    {0x1.555556p-5f, -0x1.5558c8p-30f},
    {0x1.111112p-7f, -0x1.ddbeb4p-32f},
    {0x1.6c16c2p-10f, -0x1.0b15b4p-35f},
    {0x1.a01a02p-13f, -0x1.72f5acp-38f},
};
static const float expm1_tail[] = {
    0x1.a019b2p-16f,
    0x1.71def8p-19f,
    0x1.289928p-22f,
    0x1.adb192p-26f,
};

// sin(r) / r in r^2. Relative error below 2^-57.
static const fpn_pair sin_head[] = {
    {0x1p0f, 0},
    {-0x1.555556p-3f, 0x1.555558p-28f},
    {0x1.111112p-7f, -0x1.dde274p-32f},
    {-0x1.a01a02p-13f, 0x1.955448p-39f},
    {0x1.71de34p-19f, 0x1.425ae8p-45f},
};
static const float sin_tail[] = {
    -0x1.ae5d88p-26f,
    0x1.5d548ap-33f,
};

// cos(r) in r^2. Relative error below 2^-53.
static const fpn_pair cos_head[] = {
    {0x1p0f, 0},
    {-0x1p-1f, 0x1.4p-47f},
    {0x1.555556p-5f, -0x1.5566bcp-30f},
    {-0x1.6c16c2p-10f, 0x1.3c77ap-35f},
    {0x1.a019f6p-16f, 0x1.bd327p-43f},
};
static const float cos_tail[] = {
    -0x1.27de8ep-22f,
    0x1.1b579ap-29f,
};

// atan(t) / t in t^2. Relative error below 2^-54.
static const fpn_pair atan_head[] = {
    {0x1p0f, 0},
    {-0x1.555556p-2f, 0x1.5555ap-27f},
    {0x1.99999ap-3f, -0x1.9ae358p-29f},
    {-0x1.24924ap-3f, 0x1.f6525cp-28f},
    {0x1.c71c66p-4f, -0x1.81e33p-30f},
    {-0x1.745bcp-4f, 0x1.abf54p-29f},
    {0x1.3afcp-4f, 0x1.df6ca8p-30f},
    {-0x1.10037ep-4f, 0x1.f3d98p-33f},
};
static const float atan_tail[] = {
    0x1.d2442cp-5f,
    -0x1.64e9dp-5f,
    0x1.5be37cp-6f,
};

// atanh(s) / s in s^2. Relative error below 2^-52.
static const fpn_pair atanh_head[] = {
    {0x1p0f, 0},
    {0x1.555556p-2f, -0x1.5558f8p-27f},
    {0x1.99999ap-3f, -0x1.74ba28p-29f},
    {0x1.249242p-3f, -0x1.598244p-28f},
    {0x1.c7228cp-4f, -0x1.213398p-29f},
};
static const float atanh_tail[] = {
    0x1.7329c6p-4f,
    0x1.589382p-4f,
};

// erf(x) / x in x^2. Relative error below 2^-48.
static const fpn_pair erf_head[] = {
    {0x1.20dd76p0f, -0x1.f7ac94p-25f},
    {-0x1.812746p-2f, -0x1.606d08p-27f},
    {0x1.ce2f22p-4f, -0x1.80bap-30f},
    {-0x1.b82ce2p-6f, -0x1.faf51cp-31f},
    {0x1.565bcap-8f, 0x1.bdf4cp-33f},
    {-0x1.c02d6cp-11f, -0x1.5b3cdcp-36f},
    {0x1.f99d46p-14f, 0x1.dc444p-42f},
    {-0x1.f4804cp-17f, 0x1.a2de4p-45f},
    {0x1.b6f092p-20f, 0x1.f1094p-46f},
    {-0x1.4dc906p-23f, -0x1.6f741p-48f},
};
static const float erf_tail[] = {
    0x1.7caffcp-27f,
    -0x1.63e2fcp-32f,
};

// erfc(x) exp(x^2) in t = x - 1.5. Relative error below 2^-47.
static const fpn_pair erfc_near_head[] = {
    {0x1.494dbp-2f, -0x1.754ap-32f},
    {-0x1.4f1988p-3f, -0x1.1132ap-29f},
    {0x1.37ea28p-4f, -0x1.c8878p-29f},
    {-0x1.0dc51ep-5f, 0x1.ad6838p-30f},
    {0x1.b65946p-7f, -0x1.f51cdcp-32f},
    {-0x1.513ed8p-8f, 0x1.4a6eecp-33f},
    {0x1.ee705p-10f, 0x1.ab46fp-35f},
    {-0x1.5b0acp-11f, 0x1.f4214p-36f},
    {0x1.d4557ap-13f, -0x1.ca6fdcp-38f},
    {-0x1.30c234p-14f, -0x1.6d5e18p-40f},
};
static const float erfc_near_tail[] = {
    0x1.7eb644p-16f,
    -0x1.d3639cp-18f,
    0x1.29dbap-19f,
    -0x1.53aa92p-21f,
};

// erfc(x) exp(x^2) in t = x - 2.75. Relative error below 2^-41.
static const fpn_pair erfc_middle_head[] = {
    {0x1.8c9eb6p-3f, 0x1.1fe4ecp-28f},
    {-0x1.030578p-4f, -0x1.32242p-32f},
    {0x1.43b98cp-6f, -0x1.4da8bp-32f},
    {-0x1.84e9acp-8f, 0x1.483844p-33f},
    {0x1.c2c73p-10f, -0x1.526d6p-37f},
    {-0x1.f99e1cp-12f, 0x1.372b48p-38f},
    {0x1.131baap-13f, -0x1.20cc88p-39f},
};
static const float erfc_middle_tail[] = {
    -0x1.2319f6p-15f,
    0x1.2bffdap-17f,
    -0x1.2c4d2p-19f,
    0x1.27565cp-21f,
    -0x1.3ab52ep-23f,
    0x1.2529cep-25f,
};

// erfc(x) exp(x^2) in t = x - 4.75. Relative error below 2^-29.
static const fpn_pair erfc_far_head[] = {
    {0x1.dc603ap-4f, 0x1.1ca6ep-30f},
    {-0x1.81149cp-6f, 0x1.f1b97p-33f},
    {0x1.317c02p-8f, 0x1.c372acp-33f},
};
static const float erfc_far_tail[] = {
    -0x1.dc1aeap-11f,
    0x1.6ccc2cp-13f,
    -0x1.12f7cp-15f,
    0x1.95a0a2p-18f,
    -0x1.28d3c2p-20f,
    0x1.e69dd2p-23f,
    -0x1.577452p-25f,
};

// log2((1 + s) / (1 - s)) / s in s^2, times 2^62. Relative error below 2^-65.
static const uint64_t log2_fixed[] = {
    0xb8aa3b295c17f0bc,
    0x3d8e13b87407f7bc,
    0x24eed8a1df418ef2,
    0x1a61762a6ed6e581,
    0x1484b1454acac92e,
    0x10c9a566d1b710b4,
    0x0e351c17f0f9c42f,
    0x0c3b0e1ec69799e8,
    0x0c436f76df9d4e5b,
};

// clang-format on

#endif
