/* usage: sdl PACK [FRAMES PICTURE.bmp]
 *
 * A tentacle reaches for a hero that goes round and round, or to where the mouse is held down.
 * Given a number of frames it stops after them, prints where the two are, and saves the window. */

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <tendril.h>

static void check(tendril_status status) {
  if (status == TENDRIL_OK) return;
  fprintf(stderr, "%s\n", tendril_message());
  exit(1);
}

static void need(int has_worked) {
  if (has_worked) return;
  fprintf(stderr, "%s\n", SDL_GetError());
  exit(1);
}

/* Each number has one slot, and a newcomer takes it over. */
#define SLOTS 1024
static struct {
  uint32_t index;
  SDL_Texture* texture;
} slots[SLOTS];

static SDL_Texture* texture_of(SDL_Renderer* renderer, const tendril_scene* scene, uint32_t index) {
  SDL_Texture** texture = &slots[index % SLOTS].texture;
  if (*texture != NULL && slots[index % SLOTS].index == index) return *texture;
  if (*texture != NULL) SDL_DestroyTexture(*texture);
  slots[index % SLOTS].index = index;

  tendril_texture about;
  check(tendril_scene_texture(scene, index, &about, NULL, 0));
  const size_t size = (size_t)4 * about.width * about.height;
  void* data = SDL_malloc(size);
  check(tendril_scene_texture(scene, index, &about, data, size));
  *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                               about.width, about.height);
  need(*texture != NULL && SDL_UpdateTexture(*texture, NULL, data, 4 * about.width) == 0);
  SDL_SetTextureScaleMode(*texture, about.smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  SDL_free(data);
  return *texture;
}

static SDL_BlendMode mode_of(tendril_blend blend) {
  static const SDL_BlendFactor factors[][2] = {
      {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
      {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE},
      {SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
      {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR}};
  return SDL_ComposeCustomBlendMode(factors[blend][0], factors[blend][1], SDL_BLENDOPERATION_ADD,
                                    SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                    SDL_BLENDOPERATION_ADD);
}

static void draw(SDL_Renderer* renderer, const tendril_scene* scene, tendril_world* world) {
  const tendril_view view = {.premultiplied = 1};
  tendril_triangles all;
  check(tendril_world_triangles(world, &view, &all));
  for (const tendril_batch* batch = all.batches; batch < all.batches + all.batch_count; ++batch) {
    SDL_Texture* texture = texture_of(renderer, scene, batch->texture);
    need(SDL_SetTextureBlendMode(texture, mode_of(batch->blend)) == 0);
    need(SDL_RenderGeometryRaw(renderer, texture, all.positions, 8, (const SDL_Color*)all.colors, 4,
                               all.uvs, 8, (int)all.vertex_count, all.indices + batch->first,
                               (int)batch->count, 4) == 0);
  }
}

static void report(SDL_Renderer* renderer, tendril_world* world, const char* file) {
  const tendril_point* points;
  size_t count;
  check(tendril_world_points(world, "hero", &points, &count));
  printf("hero %g %g\n", points->x, points->y);
  check(tendril_world_points(world, "arm", &points, &count));
  printf("tip %g %g\n", points[count - 1].x, points[count - 1].y);

  int width, height;
  SDL_GetRendererOutputSize(renderer, &width, &height);
  SDL_Surface* shot =
      SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
  need(shot != NULL &&
       SDL_RenderReadPixels(renderer, NULL, shot->format->format, shot->pixels, shot->pitch) == 0);
  need(SDL_SaveBMP(shot, file) == 0);
  SDL_FreeSurface(shot);
}

int main(int argc, char** argv) {
  const long last_tick = argc > 3 ? strtol(argv[2], NULL, 10) : -1;
  size_t size;
  void* pack = SDL_LoadFile(argc > 1 ? argv[1] : "reach.tendril", &size);
  need(pack != NULL);
  tendril_scene* scene;
  tendril_world* world;
  int32_t width, height;
  check(tendril_scene_load(pack, size, &scene));
  SDL_free(pack);
  check(tendril_scene_size(scene, &width, &height));
  check(tendril_world_new(scene, &world));

  SDL_Window* window;
  SDL_Renderer* renderer;
  need(SDL_Init(SDL_INIT_VIDEO) == 0 &&
       SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) == 0);
  const Uint64 start_ms = SDL_GetTicks64();
  for (int64_t tick = 1; !SDL_QuitRequested(); ++tick) {
    double hero[2] = {320 + 140 * SDL_cos((double)tick / 70),
                      200 + 50 * SDL_sin((double)tick / 70)};
    int x, y;
    if (SDL_GetMouseState(&x, &y) != 0) {
      hero[0] = x;
      hero[1] = y;
    }
    check(tendril_world_set(world, "hero.at", hero, 2));
    check(tendril_world_step(world, 1));

    SDL_RenderClear(renderer);
    draw(renderer, scene, world);
    if (tick == last_tick) {
      report(renderer, world, argv[3]);
      break;
    }
    SDL_RenderPresent(renderer);
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    while (SDL_GetTicks64() < start_ms + (Uint64)tick * 1000 / 60) SDL_Delay(1);
  }
  tendril_world_free(world);
  tendril_scene_free(scene);
  SDL_Quit();
  return 0;
}
