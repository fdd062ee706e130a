/* build: -DSTBI_NO_SIMD -DSTBI_NO_THREAD_LOCALS -lm */
/* JPEG encode with stb_image_write, decode with stb_image. */
#include "common.h"
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#include "/usr/include/stb/stb_image.h"
#include "/usr/include/stb/stb_image_write.h"

enum { W = 512, H = 384, C = 3 };
static unsigned char image[W * H * C], file[2 * W * H * C];
static int length;

static void append(void *unused, void *bytes, int n)
{
  memcpy(file + length, bytes, n);
  length += n;
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 16 * scale_of(argc, argv); r++) {
    for (int i = 0; i < W * H * C; i++)
      image[i] = (i / C % W * (1 + i % C) + i / C / W * 2) / 5 + rnd() % 12;
    length = 0;
    if (!stbi_write_jpg_to_func(append, NULL, W, H, C, image, 60 + r % 4 * 12))
      return 1;
    for (int k = 0; k < 3; k++) {
      int w, h, c;
      unsigned char *back = stbi_load_from_memory(file, length, &w, &h, &c, C);
      if (!back)
        return 1;
      mix(back + rnd() % H * W * C, W * C);
      stbi_image_free(back);
    }
  }
  return report();
}
