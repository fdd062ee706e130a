/* build: -lm */
/* Paint with stb_perlin's noise, and compress the blocks with stb_dxt: float arithmetic. */
#include "common.h"
#define STB_PERLIN_IMPLEMENTATION
#define STB_DXT_IMPLEMENTATION
#include "/usr/include/stb/stb_perlin.h"
#include "/usr/include/stb/stb_dxt.h"

int main(int argc, char **argv)
{
  for (int block = 0; block < 36000 * scale_of(argc, argv); block++) {
    unsigned char pixels[16][4], packed[16];
    for (int i = 0; i < 16; i++) {
      float x = (block % 128 * 4 + i % 4) / 23.f, y = (block / 128 * 4 + i / 4) / 23.f;
      float cloud = stb_perlin_fbm_noise3(x, y, .3f, 2, .5f, 3);
      float vein = stb_perlin_ridge_noise3(x, y, .7f, 2, .5f, 1, 2);
      pixels[i][0] = (int)(128 + 60 * cloud);
      pixels[i][1] = (int)(200 * vein);
      pixels[i][2] = (int)(90 + 40 * cloud + 70 * vein);
      pixels[i][3] = (int)(255 - 100 * vein);
    }
    for (int alpha = 0; alpha < 2; alpha++) {
      stb_compress_dxt_block(packed, pixels[0], alpha, alpha ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
      mix(packed, 8 << alpha);
    }
  }
  return report();
}
