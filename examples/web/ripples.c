/* A ripple tank, which main.js shows in index.html.  This is all the build:

     wasm32-wasi-gcc -O3 ripples.c -o ripples.mjs

   Each function that is not static can then be called from JavaScript.  */

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

enum scene
{
  TWO_SLITS,
  LENS,
  MIRROR,
  POND
};

struct point
{
  int x, y;
};

/* JavaScript holds a tank only by a pointer.  Its arrays have a value for each
   cell, row by row.  */
struct tank
{
  int width, height;
  enum scene scene;
  float phase;
  float *level, *earlier_level;
  float *stiffness; /* The square of a wave's speed; 0 in a wall.  */
  float *damping;
  float *energy; /* A running mean of the level's square.  */
};

#define WATER 0.36f
#define SHALLOWS 0.16f

/* The width of the beach round the tank, where waves die and do not return. */
#define BEACH 28

/* A const char * arrives as a string.  */
const char *
explain (enum scene scene)
{
  static const char *const texts[] = {
    [TWO_SLITS] = "Waves from two slits cancel wherever their paths differ by "
                  "½λ, 1½λ, … A longer wavelength spreads the fringes.",
    [LENS] = "Waves are slower in the shallows, so a shoal shaped like a lens "
             "bends them to a focus.",
    [MIRROR] = "A parabola turns the rings from its focus into a beam, as a "
               "headlamp does.",
    [POND] = "Still water, with an island. Touch it, or drag across it."
  };
  return texts[scene];
}

static struct point
focus_of (const struct tank *tank)
{
  return (struct point){ BEACH + 50, tank->height / 2 };
}

static float
stiffness_at (const struct tank *tank, int x, int y)
{
  int up = abs (y - tank->height / 2), along = x - tank->width / 4;
  float behind_mirror = focus_of (tank).x - 30 + up * up / 120.0f - x;
  switch (tank->scene)
    {
    case TWO_SLITS:
      return abs (along) < 3 && abs (up - 26) > 5 ? 0 : WATER;
    case LENS:
      return hypotf (abs (along - 20) + 100, up) < 140 ? SHALLOWS : WATER;
    case MIRROR:
      return up < 95 && behind_mirror > 0 && behind_mirror < 6 ? 0 : WATER;
    default:
      return hypotf (x - 0.64f * tank->width, up) < 24 ? 0 : WATER;
    }
}

void
tank_free (struct tank *tank)
{
  free (tank);
}

/* The attribute has the pointer's free () in JavaScript call tank_free.  */
__attribute__ ((malloc (tank_free))) struct tank *
tank_new (int width, int height, enum scene scene)
{
  size_t cells = (size_t) width * height;
  struct tank *tank = calloc (1, sizeof *tank + 5 * cells * sizeof (float));
  if (!tank)
    return NULL;
  float *arrays = (float *) (tank + 1);
  *tank = (struct tank){ width,
                         height,
                         scene,
                         .level = arrays,
                         .earlier_level = arrays + cells,
                         .stiffness = arrays + 2 * cells,
                         .damping = arrays + 3 * cells,
                         .energy = arrays + 4 * cells };
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        float inset = fminf (fminf (x, width - x), fminf (y, height - y));
        float ashore = fmaxf (1 - inset / BEACH, 0);
        tank->stiffness[y * width + x] = stiffness_at (tank, x, y);
        tank->damping[y * width + x] = 0.0004f + 0.2f * ashore * ashore;
      }
  return tank;
}

/* A struct is passed as an object: { x, y }.  */
void
tank_drop (struct tank *tank, struct point at)
{
  for (int y = 1; y < tank->height - 1; y++)
    for (int x = 1; x < tank->width - 1; x++)
      {
        int cell = y * tank->width + x;
        float distance = hypotf (x - at.x, y - at.y);
        if (distance > 20 || !tank->stiffness[cell])
          continue;
        float dent
            = 5 * cosf (distance / 2) * expf (-distance * distance / 70);
        tank->level[cell] -= dent;
        tank->earlier_level[cell] -= dent;
      }
}

static void
paddle (struct tank *tank, float wavelength)
{
  float turn = 2 * (float) M_PI * sqrtf (WATER) / wavelength;
  tank->phase = fmodf (tank->phase + turn, 2 * (float) M_PI);
  float push = turn * cosf (tank->phase);
  struct point focus = focus_of (tank);
  if (tank->scene == MIRROR)
    tank->level[focus.y * tank->width + focus.x] += 25 * push;
  else if (tank->scene != POND)
    for (int y = 1; y < tank->height - 1; y++)
      tank->level[y * tank->width + BEACH]
          += (tank->scene == LENS ? 0.7f : 1.8f) * push;
}

/* One step of the wave equation.  GCC compiles its inner loop to SIMD.  */
void
tank_step (struct tank *tank, float wavelength)
{
  int width = tank->width;
  float *now = tank->level, *other = tank->earlier_level;
  for (int row = width; row < width * (tank->height - 1); row += width)
#pragma GCC ivdep
    for (int cell = row + 1; cell < row + width - 1; cell++)
      {
        float bend = now[cell - 1] + now[cell + 1] + now[cell - width]
                     + now[cell + width] - 4 * now[cell];
        float speed = (now[cell] - other[cell]) * (1 - tank->damping[cell]);
        /* Adding and taking away 1 rounds what is too faint to see to zero,
           before it becomes denormal and slow.  */
        other[cell] = now[cell] + speed + tank->stiffness[cell] * bend + 1 - 1;
        tank->energy[cell]
            += (now[cell] * now[cell] + 1e-9f - tank->energy[cell]) / 100;
      }
  tank->level = other;
  tank->earlier_level = now;
  paddle (tank, wavelength);
}

/* JavaScript passes a typed array, whose length is then SIZE.  */
__attribute__ ((access (write_only, 2, 3))) void
tank_draw (const struct tank *tank, uint8_t *rgba, int size)
{
  for (int cell = 0; cell < tank->width * tank->height && cell < size / 4;
       cell++, rgba += 4)
    {
      float level = tank->level[cell], stiffness = tank->stiffness[cell];
      float light = 0.5f + level / (0.8f + 2 * fabsf (level));
      int sand = stiffness == SHALLOWS ? 30 : 0;
      rgba[0] = stiffness ? sand + 190 * light * light * light : 240;
      rgba[1] = stiffness ? sand + 10 + 215 * light * sqrtf (light) : 200;
      rgba[2] = stiffness ? 50 + 205 * light : 130;
      rgba[3] = 255;
    }
}

/* Tell a function of JavaScript's how bright each row is at column X.  */
void
tank_scan (const struct tank *tank, int x, void (*plot) (int y, float energy))
{
  for (int y = 0; x >= 0 && x < tank->width && y < tank->height; y++)
    plot (y, tank->energy[y * tank->width + x]);
}
