/* usage: play PACK TICKS [FRAMES]
 *
 * Prints hashes of `inspect` and of the pixels after that many ticks. Given a number of frames, it
 * then prints the least milliseconds that a step with its triangles took, over ten runs of them. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tendril.h>
#include <time.h>

static void check(tendril_status status) {
  if (status == TENDRIL_OK) return;
  fprintf(stderr, "%s\n", tendril_message());
  exit(1);
}

/* FNV-1a. */
static uint32_t hash_of(const void *bytes, size_t size) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
  return hash;
}

int main(int argc, char **argv) {
  static char pack[1 << 24];
  FILE *file = argc > 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return 2;
  tendril_scene *scene;
  tendril_world *world;
  check(tendril_scene_load(pack, fread(pack, 1, sizeof pack, file), &scene));
  fclose(file);
  check(tendril_world_new(scene, &world));
  check(tendril_world_step(world, atoi(argv[2])));

  const char *json;
  tendril_image image;
  tendril_triangles triangles;
  check(tendril_world_inspect(world, NULL, &json));
  check(tendril_world_pixels(world, NULL, &image));
  check(tendril_world_triangles(world, NULL, &triangles));
  printf("%08" PRIx32 " %08" PRIx32 "\n", hash_of(json, strlen(json)), hash_of(image.data, (size_t)4 * image.width * image.height));

  const int frames = argc > 3 ? atoi(argv[3]) : 0;
  double least_ms = 1e9;
  for (int run = 0; frames > 0 && run < 10; ++run) {
    const clock_t start = clock();
    for (int frame = 0; frame < frames; ++frame) {
      check(tendril_world_step(world, 1));
      check(tendril_world_triangles(world, NULL, &triangles));
    }
    const double ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / frames;
    if (ms < least_ms) least_ms = ms;
  }
  if (frames > 0) printf("%g\n", least_ms);
  tendril_world_free(world);
  tendril_scene_free(scene);
  return 0;
}
