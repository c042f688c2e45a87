-- usage: love . [FRAMES PICTURE.png]
--
-- A tentacle reaches for a hero that goes round and round, or to where the mouse is held down. Given
-- a number of frames it stops after them, prints where the two are, and saves the window.

local tendril = require("tendril")

local world, last_tick, picture

function love.load(arguments)
  last_tick, picture = tonumber(arguments[1]), arguments[2]
  local scene = tendril.load((love.filesystem.read("reach.tendril")))
  love.window.setMode(scene.width, scene.height)
  world = scene:world()
end

function love.update(seconds)
  local turn = (world:tick() + 1) / 70
  local hero = { 320 + 140 * math.cos(turn), 200 + 50 * math.sin(turn) }
  world:set("hero.at", love.mouse.isDown(1) and { love.mouse.getPosition() } or hero)
  if last_tick then world:step() else world:advance(seconds) end
end

function love.draw()
  world:draw()
  if world:tick() ~= last_tick then return end
  local arm = world:points("arm")
  print("hero", unpack(world:points("hero")[1]))
  print("tip", unpack(arm[#arm]))
  love.graphics.captureScreenshot(function(shot)
    local file = assert(io.open(picture, "wb"))
    file:write(shot:encode("png"):getString())
    file:close()
    love.event.quit()
  end)
end
