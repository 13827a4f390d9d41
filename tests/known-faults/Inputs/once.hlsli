#pragma once
float once() { return 1; }
