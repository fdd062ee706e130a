/* A library for a web page.  index.html beside it calls these.

   wasm32-wasi-gcc -O2 -mexec-model=reactor -Wl,--export=malloc,--export=free \
     library.c -o library.wasm  */

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>

#define EXPORT(name) __attribute__ ((export_name (name)))

/* The page provides this.  */
__attribute__ ((import_module ("page"), import_name ("rowDone"))) void
row_done (int row);

static uint32_t palette[256];

/* The host runs this, by calling _initialize.  */
__attribute__ ((constructor)) static void
make_palette (void)
{
  for (unsigned i = 0; i < 256; i++)
    palette[i] = 0xff000000 | (i * 17 & 255) << 16 | (i * 9 & 255) << 8
                 | (i * 3 & 255);
  puts ("The library is ready.");
}

/* Draw the Mandelbrot set in RGBA PIXELS.  */
EXPORT ("draw") void draw (uint32_t *pixels, int width, int height)
{
  for (int row = 0; row < height; row++)
    {
      for (int column = 0; column < width; column++)
        {
          double c_real = 3.0 * column / width - 2;
          double c_imaginary = 2.0 * row / height - 1, x = 0, y = 0;
          int steps = 0;
          for (; steps < 256 && x * x + y * y <= 4; steps++)
            {
              double next_x = x * x - y * y + c_real;
              y = 2 * x * y + c_imaginary;
              x = next_x;
            }
          *pixels++ = palette[steps % 256];
        }
      row_done (row);
    }
}

EXPORT ("countWords") int count_words (const unsigned char *text)
{
  int count = 0;
  for (; *text; text++)
    count += !isspace (text[0]) && (!text[1] || isspace (text[1]));
  return count;
}
