-- Tendril in LÖVE 11, through its FFI. Put this and tendril.h beside main.lua, and the shared
-- library there too or where the system looks for it. The names are those of the npm package.

local ffi = require("ffi")

-- The header without its preprocessor's lines, which the FFI does not read.
local header = assert(love.filesystem.read(((...):gsub("%.", "/")) .. ".h"))
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", ""):gsub("TENDRIL_API", "")))

local file = ffi.os == "Windows" and "tendril.dll" or "libtendril.so"
local is_beside, C = pcall(ffi.load, love.filesystem.getSource() .. "/" .. file)
if not is_beside then C = ffi.load(file) end

local EVENTS = { [0] = "grab", "release", "cut", "contact", "trigger" }
local BLENDS = { [0] = "alpha", "add", "multiply", "screen" }
local PHASES = { down = 0, move = 1, up = 2, double = 3, cancel = 4 }
local MOST_TEXTURES = 512

local function check(status)
  if status ~= C.TENDRIL_OK then error(ffi.string(C.tendril_message()), 3) end
end

local function point_of(point) return { point.x, point.y } end

-- Calls a function that hands back an array and its length.
local function list_of(kind, read, call, ...)
  local arguments = { ... }
  local items, count = ffi.new("const " .. kind .. "*[1]"), ffi.new("size_t[1]")
  arguments[#arguments + 1], arguments[#arguments + 2] = items, count
  check(call(unpack(arguments)))
  local all = {}
  for i = 1, tonumber(count[0]) do all[i] = read(items[0][i - 1]) end
  return all
end

local function view_of(view, premultiplied)
  return ffi.new("tendril_view", view and view.scale or 1, view and view.only, premultiplied)
end

local World = {}
World.__index = World

function World:tick() return tonumber(C.tendril_world_tick(self.handle)) end

function World:set(path, value)
  if type(value) == "string" then return check(C.tendril_world_set_color(self.handle, path, value)) end
  local numbers = type(value) == "table" and value or { value }
  check(C.tendril_world_set(self.handle, path, ffi.new("double[?]", #numbers, numbers), #numbers))
end

function World:pointer(phase, at, pointer)
  at = at or { 0 / 0, 0 / 0 }
  check(C.tendril_world_pointer(self.handle, PHASES[phase] or -1, at[1], at[2], pointer or 0))
end

function World:action(name, value) check(C.tendril_world_action(self.handle, name, value or 1)) end

function World:key(code, down) check(C.tendril_world_key(self.handle, code, down and 1 or 0)) end

function World:step(ticks) check(C.tendril_world_step(self.handle, ticks or 1)) end

function World:advance(seconds)
  local due = math.min(self.ticks_due + seconds * 60, 15)
  local ticks = math.floor(due + 0.5)
  self.ticks_due = due - ticks
  self:step(ticks)
  return ticks
end

function World:events()
  return list_of("tendril_event", function(event)
    return {
      type = EVENTS[tonumber(event.type)],
      tick = tonumber(event.tick),
      object = ffi.string(event.object),
      other = event.other ~= nil and ffi.string(event.other) or nil,
      pointer = event.pointer >= 0 and event.pointer or nil,
      at = point_of(event.at),
      speed = event.speed,
    }
  end, C.tendril_world_events, self.handle)
end

function World:points(id) return list_of("tendril_point", point_of, C.tendril_world_points, self.handle, id) end

function World:pulls(id)
  local function read(pull) return { at = point_of(pull.at), kg = point_of(pull.kg) } end
  return list_of("tendril_pull", read, C.tendril_world_pulls, self.handle, id)
end

-- As JSON.
function World:inspect(only)
  local json = ffi.new("const char*[1]")
  check(C.tendril_world_inspect(self.handle, only, json))
  return ffi.string(json[0])
end

function World:locate(at, view)
  local point = ffi.new("tendril_point", at)
  check(C.tendril_world_locate(self.handle, view_of(view, 0), point))
  return point_of(point)
end

-- As an ImageData.
function World:pixels(view)
  local image = ffi.new("tendril_image")
  check(C.tendril_world_pixels(self.handle, view_of(view, 0), image))
  local bytes = ffi.string(image.data, 4 * image.width * image.height)
  return love.image.newImageData(image.width, image.height, "rgba8", bytes)
end

local function upload(mesh, bytes, size)
  local data = love.data.newByteData(size)
  ffi.copy(data:getFFIPointer(), bytes, size)
  mesh:setVertices(data)
  data:release()
end

local function stream(name, kind, size, count)
  return love.graphics.newMesh({ { name, kind, size } }, count, "triangles", "stream")
end

-- LÖVE's multiply ignores alpha, so what is clear must be made white.
local whitener
local function whitening()
  whitener = whitener or love.graphics.newShader([[
    vec4 effect(vec4 color, Image image, vec2 uv, vec2 at) {
      vec4 own = Texel(image, uv) * color;
      return own + (1.0 - own.a);
    }]])
  return whitener
end

-- Draws the triangles under the current transform, and returns what they left out.
function World:draw(view)
  local all = ffi.new("tendril_triangles")
  check(C.tendril_world_triangles(self.handle, view_of(view, 1), all))
  local left_out = {}
  for i = 0, all.left_out_count - 1 do
    left_out[i + 1] = { object = ffi.string(all.left_out[i].object), what = ffi.string(all.left_out[i].what) }
  end
  if all.index_count == 0 then return left_out end

  if not self.mesh or self.mesh:getVertexCount() < all.vertex_count then
    self.mesh = stream("VertexPosition", "float", 2, 2 * all.vertex_count)
    self.uvs = stream("VertexTexCoord", "float", 2, 2 * all.vertex_count)
    self.colors = stream("VertexColor", "byte", 4, 2 * all.vertex_count)
    self.mesh:attachAttribute("VertexTexCoord", self.uvs)
    self.mesh:attachAttribute("VertexColor", self.colors)
  end
  upload(self.mesh, all.positions, 8 * all.vertex_count)
  upload(self.uvs, all.uvs, 8 * all.vertex_count)
  upload(self.colors, all.colors, 4 * all.vertex_count)
  local indices = love.data.newByteData(4 * all.index_count)
  ffi.copy(indices:getFFIPointer(), all.indices, 4 * all.index_count)
  self.mesh:setVertexMap(indices, "uint32")
  indices:release()

  local shader = love.graphics.getShader()
  love.graphics.push("all")
  love.graphics.scale(1 / (view and view.scale or 1))
  for i = 0, all.batch_count - 1 do
    local batch = all.batches[i]
    self.mesh:setTexture(self.scene:texture(batch.texture))
    self.mesh:setDrawRange(batch.first + 1, batch.count)
    love.graphics.setBlendMode(BLENDS[tonumber(batch.blend)], "premultiplied")
    love.graphics.setShader(batch.blend == C.TENDRIL_BLEND_MULTIPLY and whitening() or shader)
    love.graphics.draw(self.mesh)
  end
  love.graphics.pop()
  return left_out
end

function World:free()
  if self.handle then C.tendril_world_free(ffi.gc(self.handle, nil)) end
  self.handle = nil
end

local Scene = {}
Scene.__index = Scene

function Scene:world()
  local made = ffi.new("tendril_world*[1]")
  check(C.tendril_world_new(self.handle, made))
  return setmetatable({ scene = self, handle = ffi.gc(made[0], C.tendril_world_free), ticks_due = 0 }, World)
end

-- As an Image.
function Scene:texture(index)
  if self.textures[index] then return self.textures[index] end
  -- A glow whose colour is animated asks for a new one in each frame.
  if self.texture_count == MOST_TEXTURES then self.textures, self.texture_count = {}, 0 end
  local about = ffi.new("tendril_texture")
  check(C.tendril_scene_texture(self.handle, index, about, nil, 0))
  local data = love.image.newImageData(about.width, about.height)
  check(C.tendril_scene_texture(self.handle, index, about, data:getFFIPointer(), data:getSize()))
  local image = love.graphics.newImage(data)
  image:setFilter(about.smooth ~= 0 and "linear" or "nearest")
  self.textures[index], self.texture_count = image, self.texture_count + 1
  return image
end

-- From the bytes that `tendril pack` wrote.
local function load(pack)
  local made, size = ffi.new("tendril_scene*[1]"), ffi.new("int32_t[2]")
  check(C.tendril_scene_load(pack, #pack, made))
  local handle = ffi.gc(made[0], C.tendril_scene_free)
  check(C.tendril_scene_size(handle, size, size + 1))
  return setmetatable({ handle = handle, width = size[0], height = size[1], textures = {}, texture_count = 0 }, Scene)
end

return { load = load }
