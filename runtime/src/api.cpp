#ifdef _WIN32
#define TENDRIL_API __declspec(dllexport)
#else
#define TENDRIL_API __attribute__((visibility("default"), used))
#endif

#include <fmt/core.h>
#include <tendril.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>
#include <optional>

#include "runtime/src/triangles/triangles.h"
#include "sim/src/inspect/inspect.h"
#include "sim/src/kinds/registry.h"
#include "sim/src/pack/pack.h"
#include "sim/src/view/view.h"
#include "sim/src/world/world_state.h"
#include "support/src/text.h"
#include "support/src/version.h"
#include "support/src/words.h"

using namespace tendril;

namespace {

// What a scene's worlds keep alive.
struct Loaded {
  explicit Loaded(Scene unpacked) : scene(std::move(unpacked)) {}

  Scene scene;
  std::vector<std::string> ids = scene.object_ids();
  runtime::TextureTable textures;
};

}  // namespace

struct tendril_scene {
  std::shared_ptr<Loaded> loaded;
};

struct tendril_world {
  std::shared_ptr<Loaded> loaded;
  World world{loaded->scene};
  std::vector<Input> inputs;  // for the next step
  std::optional<Renderer> renderer;

  // What was last handed back.
  std::vector<tendril_event> events;
  std::vector<tendril_point> points;
  std::vector<tendril_pull> pulls;
  std::string json;
  Image image;
  runtime::Triangles triangles;
  std::vector<tendril_omission> left_out;
};

namespace {

// A fixed size, so that even a lack of memory can be told.
thread_local char message[2048];

tendril_status failed(tendril_status status, std::string_view why) {
  message[why.copy(message, sizeof message - 1)] = 0;
  return status;
}

template <typename Work>
tendril_status guarded(const Work& work) noexcept {
  try {
    work();
    return TENDRIL_OK;
  } catch (const InputError& error) {
    return failed(TENDRIL_BAD_INPUT,
                  error.place().line > 0 ? std::string_view(error.what()) : error.cause());
  } catch (const std::bad_alloc&) {
    return failed(TENDRIL_FAILED, "there is not enough memory");
  } catch (const std::exception& error) {
    return failed(TENDRIL_FAILED, error.what());
  }
}

template <typename T>
T* given(T* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(fmt::format("`{}` is NULL", name));
  return pointer;
}

template <typename T>
void hand_back(const std::vector<T>& all, const T** items, size_t* count) {
  *given(count, "count") = all.size();
  *given(items, "the place for the result") = all.data();
}

std::vector<std::string> ids_in(const char* list) {
  std::vector<std::string> ids;
  std::string_view rest = list != nullptr ? list : "";
  for (std::string id; !(id = take_word(rest, ",")).empty();) ids.push_back(id);
  return ids;
}

sim::View view_of(const tendril_view* view) {
  if (view == nullptr) return {};
  if (!std::isfinite(view->scale) || view->scale < 0)
    throw InputError(fmt::format("a scale of {} is not more than 0", view->scale));
  return {.scale = view->scale > 0 ? view->scale : 1, .only = ids_in(view->only)};
}

bool is_premultiplied(const tendril_view* view) {
  return view != nullptr && view->premultiplied != 0;
}

tendril_point plain(Point point) { return {point.x, point.y}; }

void set(tendril_world* world, const char* path, std::vector<double> numbers) {
  sim::WorldState::of(given(world, "world")->world).set({given(path, "path"), std::move(numbers)});
}

}  // namespace

const char* tendril_version(void) { return version().data(); }

const char* tendril_message(void) { return message; }

tendril_status tendril_scene_load(const void* pack, size_t size, tendril_scene** scene) {
  return guarded([&] {
    *given(scene, "scene") = nullptr;
    const std::string_view bytes(size > 0 ? static_cast<const char*>(given(pack, "pack")) : "",
                                 size);
    auto loaded = std::make_shared<Loaded>(sim::unpack(bytes, sim::all_kinds()));
    *scene = new tendril_scene{std::move(loaded)};
  });
}

void tendril_scene_free(tendril_scene* scene) { delete scene; }

tendril_status tendril_scene_size(const tendril_scene* scene, int32_t* width, int32_t* height) {
  return guarded([&] {
    const PixelSize size = given(scene, "scene")->loaded->scene.size();
    *given(width, "width") = size.width;
    *given(height, "height") = size.height;
  });
}

const char* tendril_scene_object_id(const tendril_scene* scene, size_t index) {
  return scene != nullptr && index < scene->loaded->ids.size() ? scene->loaded->ids[index].c_str()
                                                               : nullptr;
}

tendril_status tendril_scene_texture(const tendril_scene* scene, uint32_t index,
                                     tendril_texture* texture, void* data, size_t size) {
  return guarded([&] {
    const runtime::TextureUse use = given(scene, "scene")->loaded->textures.find(index);
    *given(texture, "texture") = {use.axes[0].stored(), use.axes[1].stored(), use.smooth ? 1 : 0};
    if (data == nullptr) return;
    const Image image = use.image();
    const std::size_t needed = image.pixels().size_bytes();
    if (size < needed)
      throw InputError(fmt::format("texture {} needs {} bytes, not {}", index, needed, size));
    std::memcpy(data, image.pixels().data(), needed);
  });
}

tendril_status tendril_world_new(const tendril_scene* scene, tendril_world** world) {
  return guarded([&] {
    *given(world, "world") = nullptr;
    *world = new tendril_world{given(scene, "scene")->loaded};
  });
}

void tendril_world_free(tendril_world* world) { delete world; }

tendril_status tendril_world_set(tendril_world* world, const char* path, const double* numbers,
                                 size_t count) {
  return guarded([&] {
    if (count > 0) given(numbers, "numbers");
    set(world, path, {numbers, numbers + count});
  });
}

tendril_status tendril_world_set_color(tendril_world* world, const char* path,
                                       const char* css_color) {
  return guarded([&] {
    const std::optional<Color> color = parse_color(given(css_color, "css_color"));
    if (!color)
      throw InputError(in_quotes(css_color) +
                       R"( is not a CSS colour such as "#ff8800" or orange)");
    const sim::SceneData& scene = sim::SceneData::of(given(world, "world")->loaded->scene);
    const sim::FieldType type = sim::SettingPath::find(scene, given(path, "path")).field->type;
    if (type != sim::FieldType::kColor && type != sim::FieldType::kColors)
      throw InputError(fmt::format("cannot set {}: it is not a colour", in_quotes(path)));
    set(world, path, {1.0 * color->r, 1.0 * color->g, 1.0 * color->b, 1.0 * color->a});
  });
}

tendril_status tendril_world_pointer(tendril_world* world, int32_t phase, double x, double y,
                                     int32_t pointer) {
  return guarded([&] {
    if (phase < TENDRIL_POINTER_DOWN || phase > TENDRIL_POINTER_CANCEL)
      throw InputError(fmt::format("there is no pointer phase {}", phase));
    const PointerInput input{static_cast<PointerInput::Phase>(phase), {x, y}, pointer};
    if (pointer < 0) throw InputError("pointers are numbered from 0");
    if (!input.lifts() && !is_finite(input.at_world_px))
      throw InputError("a pointer's place must be finite");
    given(world, "world")->inputs.emplace_back(input);
  });
}

tendril_status tendril_world_action(tendril_world* world, const char* name, double value) {
  return guarded([&] {
    const sim::Actions& actions = sim::actions_of(given(world, "world")->loaded->scene);
    const sim::Action* action = actions.find(given(name, "name"));
    if (action == nullptr) {
      std::vector<std::string> known;
      for (const sim::Action& other : actions.all()) known.push_back(other.name);
      throw InputError("there is no action " + in_quotes(name) + suggest(name, known, "actions"));
    }
    if (std::isnan(value) || value < 0 || value > 1)
      throw InputError(fmt::format("an action's value is from 0 to 1, not {}", value));
    world->inputs.emplace_back(ActionInput{action->name, value});
  });
}

tendril_status tendril_world_key(tendril_world* world, const char* code, int32_t down) {
  return guarded([&] {
    given(world, "world")->inputs.emplace_back(KeyInput{down != 0, given(code, "code")});
  });
}

tendril_status tendril_world_step(tendril_world* world, int32_t ticks) {
  return guarded([&] {
    if (ticks < 0) throw InputError("a world cannot step back");
    given(world, "world")->events.clear();
    const std::vector<std::string>& ids = world->loaded->ids;
    for (int32_t i = 0; i < ticks; ++i) {
      world->world.step(std::exchange(world->inputs, {}));
      const Pose pose = world->world.pose();
      for (const Event& event : pose.events()) {
        world->events.push_back({pose.tick(), plain(event.at_world_px), event.speed_px_per_s,
                                 static_cast<tendril_event_type>(event.type),
                                 event.pointer.value_or(-1), ids[event.object].c_str(),
                                 event.other ? ids[*event.other].c_str() : nullptr});
      }
    }
  });
}

int64_t tendril_world_tick(const tendril_world* world) {
  return world != nullptr ? world->world.tick() : 0;
}

tendril_status tendril_world_events(tendril_world* world, const tendril_event** events,
                                    size_t* count) {
  return guarded([&] { hand_back(given(world, "world")->events, events, count); });
}

tendril_status tendril_world_points(tendril_world* world, const char* id,
                                    const tendril_point** points, size_t* count) {
  return guarded([&] {
    given(world, "world")->points.clear();
    for (const Point point : world->world.pose().points(given(id, "id")))
      world->points.push_back(plain(point));
    hand_back(world->points, points, count);
  });
}

tendril_status tendril_world_pulls(tendril_world* world, const char* id, const tendril_pull** pulls,
                                   size_t* count) {
  return guarded([&] {
    given(world, "world")->pulls.clear();
    for (const auto& [at, kg] : world->world.pose().pulls(given(id, "id")))
      world->pulls.push_back({plain(at), plain(kg)});
    hand_back(world->pulls, pulls, count);
  });
}

tendril_status tendril_world_inspect(tendril_world* world, const char* only, const char** json) {
  return guarded([&] {
    std::string text = sim::inspect_json(given(world, "world")->world.pose(), ids_in(only));
    world->json = std::move(text);
    *given(json, "json") = world->json.c_str();
  });
}

tendril_status tendril_world_locate(tendril_world* world, const tendril_view* view,
                                    tendril_point* point) {
  return guarded([&] {
    const Transform to_picture =
        sim::world_to_picture(given(world, "world")->world.pose(), view_of(view));
    given(point, "point");
    *point = plain(to_picture.inverse().value_or(Transform{})({point->x, point->y}));
  });
}

tendril_status tendril_world_pixels(tendril_world* world, const tendril_view* view,
                                    tendril_image* image) {
  return guarded([&] {
    const DisplayList list = sim::draw_frame(given(world, "world")->world.pose(), view_of(view));
    if (!world->renderer) world->renderer.emplace(RenderOptions{.threads = 1});
    Image& made = world->image;
    if (made.size() != list.size()) made = Image(list.size());
    if (is_premultiplied(view)) {
      world->renderer->render(
          list, Surface{made.pixels().data(), made.size(), std::ptrdiff_t{4} * made.width()});
    } else {
      world->renderer->render(list, made);
    }
    *given(image, "image") = {made.width(), made.height(),
                              reinterpret_cast<const uint8_t*>(made.pixels().data())};
  });
}

tendril_status tendril_world_triangles(tendril_world* world, const tendril_view* view,
                                       tendril_triangles* triangles) {
  return guarded([&] {
    sim::View over_a_game = view_of(view);
    over_a_game.backdrop = Color{0, 0, 0, 0};
    const DisplayList list = sim::draw_frame(given(world, "world")->world.pose(), over_a_game);
    runtime::Triangles& made = world->triangles;
    runtime::make_triangles(list, is_premultiplied(view), world->loaded->textures, made);
    world->left_out.clear();
    for (const auto& [object, what] : made.left_out)
      world->left_out.push_back({object.c_str(), what.c_str()});
    const auto count = [](const auto& all) { return static_cast<uint32_t>(all.size()); };
    *given(triangles, "triangles") = {list.size().width,
                                      list.size().height,
                                      count(made.positions),
                                      count(made.indices),
                                      count(made.batches),
                                      count(made.left_out),
                                      reinterpret_cast<const float*>(made.positions.data()),
                                      reinterpret_cast<const float*>(made.uvs.data()),
                                      reinterpret_cast<const uint8_t*>(made.colors.data()),
                                      made.indices.data(),
                                      made.batches.data(),
                                      world->left_out.data()};
  });
}
