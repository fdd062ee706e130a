/* A library with no annotation but GCC's own, for each kind of value.  */

#include <complex.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ACCESS(...) __attribute__ ((access (__VA_ARGS__)))
#define SAME(type, name) type name (type value) { return value; }

int add (int left, int right) { return left + right; }
SAME (unsigned, same_unsigned)
SAME (uint64_t, same_u64)
SAME (int64_t, same_i64)
SAME (float, same_float)
int widen (signed char a, unsigned char b, short c, unsigned short d) { return a + b + c + d; }
bool both (bool a, bool b) { return a & b; }
double old_style (x, c) float x; char c; { return x + c; }

typedef enum { RED, GREEN = 5, BLUE = -1 } colour;
colour next_colour (colour now) { return now == RED ? GREEN : BLUE; }

/* Strings.  */

size_t byte_count (const char *text) { return text ? strlen (text) : 99; }
const char *after_colon (const char *text) { return strchr (text, ':'); }
__attribute__ ((malloc)) char *
greet (const char *name)
{
  char *text = malloc (strlen (name) + sizeof "¡Hola, !");
  sprintf (text, "¡Hola, %s!", name);
  return text;
}
char *unowned (const char *text) { return strdup (text); }

static int released;
void release (void *block) { released++, free (block); }
int release_count (void) { return released; }
__attribute__ ((malloc (release))) char *lent (void) { return strdup ("lent"); }
void give_back (int pool, void *block) { }
__attribute__ ((malloc (give_back, 2))) char *pooled (void) { return "pooled"; }

ACCESS (read_only, 1, 2) int last_byte (const char *text, size_t size) { return size << 8 | (text[size - 1] & 255); }
ACCESS (write_only, 1, 2) int describe (char *buffer, size_t size, int n) { return snprintf (buffer, size, "%d", n); }
int total_length (const char *const *words) { return *words ? strlen (*words) + total_length (words + 1) : 0; }
char *find (const char *text, int byte) { return strchr (text, byte); }
long parse_in_place (const char *text, char **end) { return strtol (text, end, 10); }
long parse (const char *text, const char **end) { return strtol (text, (char **) end, 10); }

/* Arrays.  */

double sum (const double *values, int count) { return count ? *values + sum (values + 1, count - 1) : 0; }
double
dot (int n, const double a[n], const double b[n])
{
  return n ? *a * *b + dot (n - 1, a + 1, b + 1) : 0;
}
void twice (int *out, int *in, int count) { while (count--) out[count] = 2 * in[count]; }
void divide (int a, int b, int *quotient, bool *exact) { *quotient = a / b, *exact = a % b == 0; }
float trace (const float matrix[2][2]) { return matrix[0][0] + matrix[1][1]; }
ACCESS (read_write, 1, 2) void invert (void *bytes, uint8_t size) { while (size--) ((char *) bytes)[size] ^= -1; }
double mix (const int *whole, const float *part) { return *whole + *part; }
void negate (int *out, void *in) { *out = -*(int *) in; }
int *larger (int *a, int *b) { return *a > *b ? a : b; }
int row_size (int n, int (*rows[2])[n]) { return n; }
double labelled (const char *label, int n, double values[n], const void *more) { return values[n - 1] += *(char *) more; }
void increment (uint64_t *value) { ++*value; }

/* Structs.  */

struct point { double x, y; };
struct point midpoint (struct point a, struct point b) { return (struct point){ (a.x + b.x) / 2, (a.y + b.y) / 2 }; }
void move (struct point *point, double by) { point->x += by, point->y -= by; }
ACCESS (read_only, 1, 2) double last_x (const struct point *points, int count) { return points[count - 1].x; }
struct point *origin (void) { static struct point at = { 1, 2 }; return &at; }

typedef struct { float metres; } length;
struct byte { unsigned char only[1]; };
length longer (length given, struct byte by) { return (length){ given.metres + by.only[0] }; }
double complex square (double complex z) { return z * z; }

struct __attribute__ ((packed)) record
{
  char name[6];
  uint64_t id;
  const char *note;
  int low : 3;
  unsigned : 2;
  unsigned high : 9;
  bool flag : 1;
  colour shade;
  struct point corners[2];
};
struct record
alter (struct record given)
{
  given.name[0] = 'X', given.id++, given.note++, given.low--, given.high++;
  given.flag = !given.flag, given.corners[1].y = given.corners[0].x;
  return given;
}

struct inherited { double valueOf; int constructor; };
double touch (struct inherited *given) { return given->constructor++, given->valueOf; }

struct tape { int size; char bytes[4]; };
void record_byte (struct tape *tape, int byte) { tape->bytes[tape->size++] = byte; }
unsigned play (struct tape tape) { return *(unsigned *) tape.bytes; }

/* Handles.  */

struct list { int value; struct list *next; };
struct list *
push (struct list *rest, int value)
{
  return memcpy (malloc (sizeof *rest), &(struct list){ value, rest }, sizeof *rest);
}
int list_sum (const struct list *list) { return list ? list->value + list_sum (list->next) : 0; }
int open_list (struct list **out) { return (*out = push (NULL, 7)) != NULL; }

union state { int count; double unused[4]; };
int tick (union state *state) { return ++state->count; }

/* What JavaScript has no type for.  */

int first_of (int count, ...) { return count; }
long double wide (long double x) { return x; }

__attribute__ ((visibility ("hidden"))) int hidden (void) { return 1; }
int pages (void) { return __builtin_wasm_memory_size (0); }
