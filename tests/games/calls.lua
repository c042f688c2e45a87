function love.errorhandler(message)
  print(message)
  os.exit(1)
end

local scene = require("tendril").load((love.filesystem.read("blends.tendril")))
local world = scene:world()
world:set("weight.color", "teal")
world:action("jump")
world:key("KeyA", true)
world:step(30)
assert(world:tick() == 30 and world:advance(0.05) == 3)
assert(math.abs(world:pulls("rope")[2].kg[2] + 2) < 0.1)
assert(world:inspect("weight"):find("#008080"))
world:pointer("down", world:locate({ 140, 60 }), 4)
world:step()
local event = world:events()[1]
assert(event.type == "grab" and event.object == "weight" and event.pointer == 4 and event.other == nil)
assert(select(2, pcall(world.set, world, "wieght.mass", 1)):find('did you mean "weight"'))

local canvas = love.graphics.newCanvas(scene.width, scene.height)
canvas:renderTo(function() assert(#world:draw() == 0) end)
local drawn, wanted, sum = canvas:newImageData():getString(), world:pixels():getString(), 0
for i = 1, #wanted do sum = sum + math.abs(drawn:byte(i) - wanted:byte(i)) end
assert(sum / #wanted < 1, sum / #wanted)

world:free()
assert(not pcall(world.step, world))
print("all is well")
love.event.quit()
