/* Constants and symbols become offsets of accesses, unless they might wrap.  */
/* { dg-do compile } */

struct record { int head, items[2000], tail; };
short table[100];

int near (struct record *p) { return p->items[3]; }
int far (struct record *p) { return p->tail; }
int indexed (unsigned char i) { return table[i]; }
int before (signed char *p) { return p[-1]; }
int from_number (unsigned long address) { return *(unsigned char *) (address + 0x10000); }

/* { dg-final { scan-wasm {i32\.load offset=16\M} } } */
/* { dg-final { scan-wasm {i32\.load offset=8004\M} } } */
/* { dg-final { scan-wasm {i32\.load16_s offset=\$table} } } */
/* { dg-final { scan-wasm {i32\.(add|sub)\s+i32\.load8_s\)} } } */
/* { dg-final { scan-wasm {i32\.add\s+i32\.load8_u\)} } } */
