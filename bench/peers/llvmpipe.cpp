// Mesa's llvmpipe through OSMesa: meshes, and rectangles and images as quads. It draws no paths.
// Consecutive triangles that share their state go in one draw call. The frame is drawn into a
// framebuffer object, which spares OSMesa's copy to client memory; reading it back is not timed.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "backend.h"

namespace {

constexpr Colour kWhite{1, 1, 1, 1};

Matrix multiply(const Matrix& m, const double* n) {
  return {m[0] * n[0] + m[2] * n[1],        m[1] * n[0] + m[3] * n[1],
          m[0] * n[2] + m[2] * n[3],        m[1] * n[2] + m[3] * n[3],
          m[0] * n[4] + m[2] * n[5] + m[4], m[1] * n[4] + m[3] * n[5] + m[5]};
}

GLuint makeTexture(int width, int height, const void* pixels) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  return texture;
}

GLuint makeFramebuffer(int width, int height, int samples) {
  GLuint framebuffer;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  if (samples == 1) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           makeTexture(width, height, nullptr), 0);
  } else {
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw Unsupported("a framebuffer with " + std::to_string(samples) + " samples");
  return framebuffer;
}

// A minimal shader for each case is a little faster than fixed-function texturing.
GLuint makeProgram(const std::string& colour) {
  const std::string varyings = "varying vec2 uv; varying vec4 tint;";
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER, varyings +
                               "void main() { gl_Position = ftransform();"
                               " uv = gl_MultiTexCoord0.xy; tint = gl_Color; }");
  attach(GL_FRAGMENT_SHADER, varyings +
                                 "uniform sampler2D image; uniform vec4 fade;"
                                 "void main() { gl_FragColor = " +
                                 colour + "; }");
  glLinkProgram(program);
  return program;
}

void setEnabled(GLenum feature, bool enabled) { enabled ? glEnable(feature) : glDisable(feature); }

class Llvmpipe final : public Backend {
 public:
  Llvmpipe(const Scene& scene, const Settings& settings) : scene_(scene) {
    const bool msaa = settings.variant == "msaa";
    if (!msaa && !settings.variant.empty()) throw Unsupported("the variant " + settings.variant);
    if (scene.uses(Op::BeginPath)) throw Unsupported("paths");

    // Zero workers means that the calling thread rasterizes.
    setenv("LP_NUM_THREADS", std::to_string(settings.threads == 1 ? 0 : settings.threads).c_str(),
           1);
    context_.reset(OSMesaCreateContextExt(OSMESA_BGRA, 0, 0, 0, nullptr));
    if (!context_ || !OSMesaMakeCurrent(context_.get(), &unusedWindow_, GL_UNSIGNED_BYTE, 1, 1))
      throw std::runtime_error("cannot create an OSMesa context");
    if (!std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
             .starts_with("llvmpipe"))
      throw std::runtime_error("this OSMesa does not use llvmpipe");

    for (const Image& image : scene.images)
      textures_.push_back(makeTexture(image.width, image.height, image.pixels.data()));
    untextured_ = makeProgram("tint");
    plain_ = makeProgram("texture2D(image, uv)");
    faded_ = makeProgram("texture2D(image, uv) * fade");
    tinted_ = makeProgram("texture2D(image, uv) * tint");
    fadeLocation_ = glGetUniformLocation(faded_, "fade");
    resolved_ = makeFramebuffer(scene.width, scene.height, 1);
    drawn_ = msaa ? makeFramebuffer(scene.width, scene.height, 4) : resolved_;
    glViewport(0, 0, scene.width, scene.height);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, scene.width, 0, scene.height, -1, 1);
    glDisable(GL_DITHER);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
  }

  void drawFrame() override {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    states_.assign(1, {});
    if (scene_.needsClear) clear({0, 0, 0, 0});
    for (const Command& command : scene_.commands) run(command);
    flush();
    if (drawn_ != resolved_) {
      const int w = scene_.width, h = scene_.height;
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
      glBlitFramebuffer(0, 0, w, h, 0, 0, w, h, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glFinish();
    if (const GLenum error = glGetError())
      throw std::runtime_error("GL error " + std::to_string(error));
  }

  Image snapshot() override {
    Image image{scene_.width, scene_.height, false,
                std::vector<uint32_t>(size_t(scene_.width) * scene_.height)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
    glReadPixels(0, 0, image.width, image.height, GL_BGRA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
  }

 private:
  struct State {
    Matrix transform = kIdentity;
    const Paint* fill = nullptr;
    float alpha = 1;
    bool additive = false;
  };

  struct Material {
    int image = -1;
    std::array<Mesh::Wrap, 2> wrap{};
    bool tinted = false, additive = false;
    float alpha = 1;
    bool operator==(const Material&) const = default;
  };

  struct Vertex {
    float x, y, u, v;
    Colour colour;  // premultiplied
  };

  void run(const Command& command) {
    const double* a = scene_.args(command);
    State& state = states_.back();
    switch (command.op) {
      case Op::Save:
        states_.push_back(state);
        break;
      case Op::Restore:
        if (states_.size() > 1) states_.pop_back();
        break;
      case Op::GlobalAlpha:
        state.alpha = a[0];
        break;
      case Op::Composite:
        state.additive = command.ref;
        break;
      case Op::Transform:
        state.transform = multiply(state.transform, a);
        break;
      case Op::SetTransform:
        std::copy_n(a, 6, state.transform.begin());
        break;
      case Op::FillStyle:
        state.fill = &scene_.paints[command.ref];
        break;
      case Op::FillRect:
        fillRect(a, &command == &scene_.commands[0] + 1 && !scene_.needsClear);
        break;
      case Op::DrawImage:
        use(command.ref, {}, false);
        addQuad(a, {0, 0, 1, 1}, kWhite);
        break;
      case Op::DrawMesh:
        addMesh(scene_.meshes[command.ref]);
        break;
      default:
        throw Unsupported("paths and strokes");
    }
  }

  static void clear(const Colour& colour) {
    glClearColor(colour[0], colour[1], colour[2], colour[3]);
    glClear(GL_COLOR_BUFFER_BIT);
  }

  void fillRect(const double* rect, bool isBackdrop) {
    const Paint* paint = states_.back().fill;
    if (!paint || paint->kind == Paint::Kind::Linear) throw Unsupported("this fill style");
    if (paint->kind == Paint::Kind::Solid) {
      if (isBackdrop) return clear(paint->colour);
      use(-1, {}, true);
      return addQuad(rect, {}, paint->colour);
    }
    const Matrix& m = paint->transform;
    if (m[1] != 0 || m[2] != 0) throw Unsupported("a rotated pattern");
    const Image& image = scene_.images[paint->image];
    const auto u = [&](double x) { return (x - m[4]) / (m[0] * image.width); };
    const auto v = [&](double y) { return (y - m[5]) / (m[3] * image.height); };
    use(paint->image, {Mesh::Wrap::Repeat, Mesh::Wrap::Repeat}, false);
    addQuad(rect, {u(rect[0]), v(rect[1]), u(rect[0] + rect[2]), v(rect[1] + rect[3])}, kWhite);
  }

  void addQuad(const double* rect, const std::array<double, 4>& uv, const Colour& colour) {
    for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) indices_.push_back(vertices_.size() + corner);
    for (const int row : {0, 1})
      for (const int column : {0, 1})
        addVertex(rect[0] + column * rect[2], rect[1] + row * rect[3], uv[2 * column],
                  uv[2 * row + 1], colour);
  }

  void addMesh(const Mesh& mesh) {
    use(mesh.image, mesh.wrap, !mesh.colours.empty());
    for (const uint32_t index : mesh.indices) indices_.push_back(vertices_.size() + index);
    for (size_t i = 0; i < mesh.positions.size() / 2; ++i) {
      Colour colour = kWhite;
      if (!mesh.colours.empty())
        for (size_t c = 0; c < 4; ++c) colour[c] = mesh.colours[4 * i + c] / 255;
      const auto uv = [&](size_t axis) {
        return mesh.uvs.empty() ? 0 : mesh.uvs[2 * i + axis] + mesh.uvOffset[axis];
      };
      addVertex(mesh.positions[2 * i], mesh.positions[2 * i + 1], uv(0), uv(1), colour);
    }
  }

  void addVertex(double x, double y, float u, float v, const Colour& colour) {
    const Matrix& m = states_.back().transform;
    const float alpha = colour[3] * states_.back().alpha;
    vertices_.push_back({float(m[0] * x + m[2] * y + m[4]),
                         float(m[1] * x + m[3] * y + m[5]),
                         u,
                         v,
                         {colour[0] * alpha, colour[1] * alpha, colour[2] * alpha, alpha}});
  }

  void use(int image, std::array<Mesh::Wrap, 2> wrap, bool tinted) {
    const Material next{image, wrap, tinted, states_.back().additive, states_.back().alpha};
    if (next != material_) flush();
    material_ = next;
  }

  void flush() {
    static constexpr GLint kWraps[]{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    if (indices_.empty()) return;
    const auto [image, wrap, tinted, additive, alpha] = material_;
    const GLuint program = image < 0 ? untextured_ : tinted ? tinted_ : alpha < 1 ? faded_ : plain_;
    glUseProgram(program);
    if (program == faded_) glUniform4f(fadeLocation_, alpha, alpha, alpha, alpha);
    if (image >= 0) {
      glBindTexture(GL_TEXTURE_2D, textures_[image]);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kWraps[int(wrap[0])]);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWraps[int(wrap[1])]);
    }
    setEnabled(GL_BLEND,
               additive || tinted || alpha < 1 || (image >= 0 && !scene_.images[image].opaque));
    glBlendFunc(GL_ONE, additive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    glVertexPointer(2, GL_FLOAT, sizeof(Vertex), &vertices_[0].x);
    glTexCoordPointer(2, GL_FLOAT, sizeof(Vertex), &vertices_[0].u);
    glColorPointer(4, GL_FLOAT, sizeof(Vertex), &vertices_[0].colour);
    glDrawRangeElements(GL_TRIANGLES, 0, vertices_.size() - 1, indices_.size(), GL_UNSIGNED_INT,
                        indices_.data());
    vertices_.clear();
    indices_.clear();
  }

  const Scene& scene_;
  uint32_t unusedWindow_ = 0;
  std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context_{nullptr,
                                                                            OSMesaDestroyContext};
  GLuint drawn_ = 0, resolved_ = 0;
  GLuint untextured_ = 0, plain_ = 0, faded_ = 0, tinted_ = 0;
  GLint fadeLocation_ = 0;
  std::vector<GLuint> textures_;
  std::vector<State> states_;
  Material material_;
  std::vector<Vertex> vertices_;
  std::vector<uint32_t> indices_;
};

}  // namespace

std::unique_ptr<Backend> makeLlvmpipe(const Scene& scene, const Settings& settings) {
  return std::make_unique<Llvmpipe>(scene, settings);
}
