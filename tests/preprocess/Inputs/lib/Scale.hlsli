#pragma once
#define SCALE(x) ((x) * 3)
static const int fromHeader = 7;
