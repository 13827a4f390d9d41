static const float scale = 2;
