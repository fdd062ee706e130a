/* build: -lm */
/* Resample pictures up and down with stb_image_resize: loops over float pixels. */
#include "common.h"
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include "/usr/include/stb/stb_image_resize.h"

enum { W = 400, H = 300 };
static unsigned char image[W * H * 4], out[4 * W * H * 4];

int main(int argc, char **argv)
{
  for (int r = 0; r < 8 * scale_of(argc, argv); r++) {
    int channels = 1 + r % 4;
    for (int i = 0; i < W * H * channels; i++)
      image[i] = i / channels % W / 2 + rnd() % 48;
    for (int percent = 35; percent < 200; percent += 40) {
      int w = W * percent / 100, h = H * percent / 100;
      int done = r & 4
        ? stbir_resize_uint8_srgb(image, W, H, 0, out, w, h, 0, channels, channels == 4 ? 3 : -1, 0)
        : stbir_resize_uint8(image, W, H, 0, out, w, h, 0, channels);
      if (!done)
        return 1;
      for (int y = 0; y < h; y += 7)
        mix(out + y * w * channels, w * channels);
    }
  }
  return report();
}
