int takes_byte (unsigned char c) { return c; }
int returns_int (int x) { return x; }
