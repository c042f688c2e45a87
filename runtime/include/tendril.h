/* Runs a scene inside a game. It is C99, and no exception crosses it.
 *
 * A scene never changes, and threads may share it. Use each world from one thread at a time; worlds
 * know nothing of each other. Whatever a call on a world hands back belongs to that world, and
 * lasts until the same function is next called on it. Text is UTF-8.
 */

#ifndef TENDRIL_H
#define TENDRIL_H

#include <stddef.h>
#include <stdint.h>

#ifndef TENDRIL_API
#define TENDRIL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */

typedef struct tendril_scene tendril_scene;
typedef struct tendril_world tendril_world;

typedef enum tendril_status {
  TENDRIL_OK = 0,
  TENDRIL_BAD_INPUT = 1, /* an argument or the pack is wrong, or past a limit */
  TENDRIL_FAILED = 2     /* such as running out of memory */
} tendril_status;

typedef enum tendril_phase {
  TENDRIL_POINTER_DOWN = 0,
  TENDRIL_POINTER_MOVE = 1,
  TENDRIL_POINTER_UP = 2,
  TENDRIL_POINTER_DOUBLE = 3, /* a double click */
  TENDRIL_POINTER_CANCEL = 4  /* lets go, but is no click */
} tendril_phase;

typedef struct tendril_point {
  double x, y;
} tendril_point;

/* What a tentacle does to something that it is tied to. */
typedef struct tendril_pull {
  tendril_point at;
  tendril_point kg; /* the weight that would pull as hard under the default gravity */
} tendril_pull;

typedef enum tendril_event_type {
  TENDRIL_EVENT_GRAB = 0,    /* `object` took hold of `other`, or `pointer` took `object` */
  TENDRIL_EVENT_RELEASE = 1, /* likewise, and let go */
  TENDRIL_EVENT_CUT = 2,     /* `object` was cut, or snapped */
  TENDRIL_EVENT_CONTACT = 3, /* `object` began to touch `other` */
  TENDRIL_EVENT_TRIGGER = 4  /* `other` set off `object` */
} tendril_event_type;

typedef struct tendril_event {
  int64_t tick; /* that the step led to */
  tendril_point at;
  double speed; /* of a contact, in px/s */
  tendril_event_type type;
  int32_t pointer;    /* or -1 */
  const char* object; /* an id */
  const char* other;  /* likewise, or NULL */
} tendril_event;

/* How to draw. All zeros, or NULL in its place, is the scene's own picture. */
typedef struct tendril_view {
  double scale;          /* multiplies the picture's size; 0 means 1 */
  const char* only;      /* ids between commas: these alone, on transparency */
  int32_t premultiplied; /* not 0: colours and textures come multiplied by their alpha */
} tendril_view;

/* Red, green, blue and alpha bytes; rows from the top, with no padding. */
typedef struct tendril_image {
  int32_t width, height;
  const uint8_t* data;
} tendril_image;

typedef struct tendril_texture {
  int32_t width, height;
  int32_t smooth; /* 1 to filter it linearly, 0 to take the nearest texel */
} tendril_texture;

/* Each gives OpenGL's two factors, for a premultiplied source. */
typedef enum tendril_blend {
  TENDRIL_BLEND_NORMAL = 0,   /* ONE, ONE_MINUS_SRC_ALPHA */
  TENDRIL_BLEND_ADD = 1,      /* ONE, ONE */
  TENDRIL_BLEND_MULTIPLY = 2, /* DST_COLOR, ONE_MINUS_SRC_ALPHA */
  TENDRIL_BLEND_SCREEN = 3    /* ONE, ONE_MINUS_SRC_COLOR */
} tendril_blend;

typedef struct tendril_batch {
  uint32_t first, count; /* of the indices */
  uint32_t texture;      /* for tendril_scene_texture; 0 is plain white */
  tendril_blend blend;
} tendril_batch;

/* Something that only pixels can show. */
typedef struct tendril_omission {
  const char* object; /* an id, or "scene" */
  const char* what;
} tendril_omission;

/* Draw the batches in order, without culling. A pixel is its texel times its colour. */
typedef struct tendril_triangles {
  int32_t width, height; /* of the picture, which holds them all */
  uint32_t vertex_count, index_count, batch_count, left_out_count;
  const float* positions;  /* x and y, in the picture's pixels */
  const float* uvs;        /* u and v, from 0 to 1; no texture need repeat */
  const uint8_t* colors;   /* red, green, blue and alpha */
  const uint32_t* indices; /* three for each triangle */
  const tendril_batch* batches;
  const tendril_omission* left_out;
} tendril_triangles;

/* NOLINTEND(modernize-use-using) */

/* The release, such as "1.2.0". */
TENDRIL_API const char* tendril_version(void);
/* Why this thread's last call to fail did so. */
TENDRIL_API const char* tendril_message(void);

/* From the bytes that `tendril pack` wrote, which it does not keep. */
TENDRIL_API tendril_status tendril_scene_load(const void* pack, size_t size, tendril_scene** scene);
/* Its worlds go on. NULL is ignored. */
TENDRIL_API void tendril_scene_free(tendril_scene* scene);
TENDRIL_API tendril_status tendril_scene_size(const tendril_scene* scene, int32_t* width,
                                              int32_t* height);
/* In drawing order; NULL past the last. */
TENDRIL_API const char* tendril_scene_object_id(const tendril_scene* scene, size_t index);
/* Describes a batch's texture, which never changes. Unless `data` is NULL it is filled as a
 * tendril_image's is, and `size` must be at least 4 * width * height. */
TENDRIL_API tendril_status tendril_scene_texture(const tendril_scene* scene, uint32_t index,
                                                 tendril_texture* texture, void* data, size_t size);

/* At tick 0. */
TENDRIL_API tendril_status tendril_world_new(const tendril_scene* scene, tendril_world** world);
/* NULL is ignored. */
TENDRIL_API void tendril_world_free(tendril_world* world);

/* These five act from the next step on. If one fails it has changed nothing. */

/* Any setting that can be animated, such as "hero.at". A point has two numbers, and a colour four
 * from 0 to 255. */
TENDRIL_API tendril_status tendril_world_set(tendril_world* world, const char* path,
                                             const double* numbers, size_t count);
TENDRIL_API tendril_status tendril_world_set_color(tendril_world* world, const char* path,
                                                   const char* css_color);
/* In the world's pixels. `pointer` is 0 or more, and tells fingers apart. */
TENDRIL_API tendril_status tendril_world_pointer(tendril_world* world, int32_t phase, double x,
                                                 double y, int32_t pointer);
/* From 0 to 1. It holds until changed. */
TENDRIL_API tendril_status tendril_world_action(tendril_world* world, const char* name,
                                                double value);
/* As a browser names it, such as "KeyA". */
TENDRIL_API tendril_status tendril_world_key(tendril_world* world, const char* code, int32_t down);

/* There are 60 ticks to a second. Once the physics has blown up, every step fails. */
TENDRIL_API tendril_status tendril_world_step(tendril_world* world, int32_t ticks);
TENDRIL_API int64_t tendril_world_tick(const tendril_world* world);
/* Those of the last call of tendril_world_step. They last until its next. */
TENDRIL_API tendril_status tendril_world_events(tendril_world* world, const tendril_event** events,
                                                size_t* count);

/* A body's centre, or a tentacle's or a river's centre line. */
TENDRIL_API tendril_status tendril_world_points(tendril_world* world, const char* id,
                                                const tendril_point** points, size_t* count);
/* On a tentacle's `from`, and then on its `to` if it has one. */
TENDRIL_API tendril_status tendril_world_pulls(tendril_world* world, const char* id,
                                               const tendril_pull** pulls, size_t* count);
/* What `tendril inspect` prints. `only` is as in a view, or NULL. */
TENDRIL_API tendril_status tendril_world_inspect(tendril_world* world, const char* only,
                                                 const char** json);

/* Takes a point of the picture to the world, through the camera. */
TENDRIL_API tendril_status tendril_world_locate(tendril_world* world, const tendril_view* view,
                                                tendril_point* point);
/* The bytes of `tendril render -o -`. */
TENDRIL_API tendril_status tendril_world_pixels(tendril_world* world, const tendril_view* view,
                                                tendril_image* image);
TENDRIL_API tendril_status tendril_world_triangles(tendril_world* world, const tendril_view* view,
                                                   tendril_triangles* triangles);

#ifdef __cplusplus
}
#endif

#endif
